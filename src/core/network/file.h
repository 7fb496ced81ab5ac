// The file that holds a network of any game. docs/network.md describes it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/export.h"

namespace pyboard {

inline constexpr std::size_t kMostNetworkBytes = 64'000'000;
// The file gives each layer's width, which is a multiple of the step.
inline constexpr std::size_t kWidthStep = 32, kMostWidth = 512;

struct Tensor {
  int rows = 0, columns = 0;
  std::vector<std::int16_t> values = {};  // row by row

  int at(int row, int column) const { return values[row * columns + column]; }
};

struct NetworkFile {
  std::string game;
  std::vector<Tensor> tensors = {};
};

PYBOARD_EXPORT std::string write_network(const NetworkFile& file);
// It checks that the file is whole, and gives the tensors of today's version. Its game checks those.
PYBOARD_EXPORT NetworkFile read_network(std::string_view bytes);

// Hands out a file's tensors in order, each only if it has the shape that is asked for.
class PYBOARD_EXPORT TensorReader {
 public:
  explicit TensorReader(const NetworkFile& file) : file_(file) {}

  const Tensor& take(int rows, int columns);
  // Its columns are the width of a layer.
  const Tensor& take_layer(int rows);
  // Of the tensor that was taken last.
  [[noreturn]] void refuse(const std::string& cause) const;
  void finish() const;

 private:
  const NetworkFile& file_;
  std::size_t taken_ = 0;
};

// The bytes of the files in networks/.
PYBOARD_EXPORT std::string_view built_in_chess5d_network();
PYBOARD_EXPORT std::string_view built_in_gype_network();

}  // namespace pyboard
