#include "network/upgrade.h"

#include <algorithm>

namespace pyboard {

namespace {

Tensor filled_tensor(int rows, int columns, std::int16_t value = 0) {
  return {rows, columns,
          std::vector(static_cast<std::size_t>(rows) * static_cast<std::size_t>(columns), value)};
}

std::vector<std::int16_t>::iterator row_in(Tensor& tensor, int row) {
  return tensor.values.begin() + std::ptrdiff_t{row} * tensor.columns;
}

void insert_rows(Tensor& tensor, int before, const Tensor& more) {
  tensor.values.insert(row_in(tensor, before), more.values.begin(), more.values.end());
  tensor.rows += more.rows;
}

void upgrade_chess5d(std::vector<Tensor>& tensors) {
  constexpr int kOldTallies = 96, kMoreTallies = 32, kMarks = 3200, kSurroundings = 48;
  if (tensors.size() != 6 || tensors[1].rows != kOldTallies + 1) return;
  const int width = tensors[1].columns;
  insert_rows(tensors[1], kOldTallies, filled_tensor(kMoreTallies, width));
  tensors.push_back(filled_tensor(kMarks, width));
  tensors.push_back(filled_tensor(kSurroundings + 1, tensors[2].columns));
}

// A head took the sum of the other seats, which is the same as each of them with the same weights.
void upgrade_gype(std::vector<Tensor>& tensors) {
  constexpr int kOldRows = 14805, kMoreRows = 7735, kLowestFloor = -3577;
  if (tensors.size() != 7 || tensors[0].rows != kOldRows) return;
  const int width = tensors[0].columns;
  insert_rows(tensors[0], 0, filled_tensor(kMoreRows, width));
  for (const std::size_t more_seats : {1U, 2U}) {
    Tensor& head = tensors[1 + 2 * more_seats];
    if (head.rows != 2 * width + 1) return;
    const Tensor others{width, head.columns, {row_in(head, width), row_in(head, 2 * width)}};
    for (std::size_t seat = 0; seat < more_seats; ++seat) insert_rows(head, width, others);
  }
  tensors.push_back(filled_tensor(1, width, kLowestFloor));
}

}  // namespace

void upgrade_from_version_1(NetworkFile& file) {
  const auto is_too_wide = [](const Tensor& tensor) {
    return static_cast<std::size_t>(tensor.columns) > kMostWidth;
  };
  if (std::ranges::any_of(file.tensors, is_too_wide)) return;
  if (file.game == "chess5d") upgrade_chess5d(file.tensors);
  if (file.game == "gype") upgrade_gype(file.tensors);
}

}  // namespace pyboard
