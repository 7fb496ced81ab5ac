#include "learning/row_sums.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "base/error.h"
#include "base/intrinsics.h"
#include "network/file.h"

namespace pyboard {

namespace {

// So many floats stay in registers.
class FloatStretch {
 public:
  PYBOARD_INLINE void add(const float* from) {
    unrolled<kWidthStep, kFloats>(
        [&](std::size_t first) PYBOARD_INLINE_LAMBDA { vectors_[first / kFloats] += load(from + first); });
  }
  PYBOARD_INLINE void add_to(float* to) const {
    unrolled<kWidthStep, kFloats>([&](std::size_t first) PYBOARD_INLINE_LAMBDA {
      const FloatVector sum = load(to + first) + vectors_[first / kFloats];
      std::memcpy(to + first, &sum, sizeof(sum));
    });
  }

 private:
  static constexpr std::size_t kFloats = sizeof(FloatVector) / sizeof(float);

  PYBOARD_INLINE static FloatVector load(const float* from) {
    FloatVector vector;
    std::memcpy(&vector, from, sizeof(vector));
    return vector;
  }

  std::array<FloatVector, kWidthStep / kFloats> vectors_{};
};

// Calls `visit(rows, first, lane)` for each stretch of each bag, with its place in the sums and in a row.
template <class Visit>
void for_each_stretch(const Bags& bags, std::size_t width, std::size_t table_size, std::size_t sums_size,
                      Visit visit) {
  if (width == 0 || width % kWidthStep != 0 || sums_size / width * bags.size != bags.rows.size())
    throw Error(Fault::kArgument, "the bags do not fit their sums");
  for (std::size_t bag = 0; bag < sums_size / width; ++bag) {
    std::span<const std::uint16_t> rows = bags.rows.subspan(bag * bags.size, bags.size);
    const auto end =
        std::ranges::find_if(rows, [most = table_size / width](std::size_t row) { return row - 1 >= most; });
    if (end != rows.end() && *end != 0) throw Error(Fault::kArgument, "a bag has a row that the table lacks");
    rows = {rows.begin(), end};
    for (std::size_t lane = 0; lane < width; lane += kWidthStep) visit(rows, bag * width + lane, lane);
  }
}

}  // namespace

void sum_rows(const Bags& bags, std::size_t width, std::span<const float> table, std::span<float> sums) {
  std::ranges::fill(sums, 0);
  for_each_stretch(bags, width, table.size(), sums.size(),
                   [=](auto rows, std::size_t first, std::size_t lane) {
                     FloatStretch sum;
                     for (const std::size_t row : rows) sum.add(&table[(row - 1) * width + lane]);
                     sum.add_to(&sums[first]);
                   });
}

void spread_sums(const Bags& bags, std::size_t width, std::span<const float> sums, std::span<float> table) {
  std::ranges::fill(table, 0);
  for_each_stretch(bags, width, table.size(), sums.size(),
                   [=](auto rows, std::size_t first, std::size_t lane) {
                     FloatStretch sum;
                     sum.add(&sums[first]);
                     for (const std::size_t row : rows) sum.add_to(&table[(row - 1) * width + lane]);
                   });
}

}  // namespace pyboard
