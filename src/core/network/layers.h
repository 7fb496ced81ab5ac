// The layers of a network, in integers, so that every machine gives the same score. Each refuses weights with
// which some input could overflow it.
#pragma once

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <span>
#include <utility>

#include "base/intrinsics.h"
#include "network/file.h"

namespace pyboard::PYBOARD_PATH::network {

// 1.0 is 256 in an activation, a bias or an embedding, and 1024 in a weight.
inline constexpr int kActivationBits = 8, kWeightBits = 10;
inline constexpr int kMostActivation = 1023;
// A tally of 8 is 1.0.
inline constexpr int kTallyUnit = 32, kMostTally = 63;

template <int kSize>
using Values = std::array<std::int16_t, kSize>;
// Before their activation, in units of a value times a weight.
template <int kSize>
using Sums = std::array<std::int32_t, kSize>;

template <std::size_t kSize>
PYBOARD_INLINE std::array<std::int16_t, kSize> activate(const std::array<std::int32_t, kSize>& sums) {
  std::array<std::int16_t, kSize> values;
  for (std::size_t i = 0; i < kSize; ++i)
    values[i] = static_cast<std::int16_t>(std::min(std::max(sums[i] >> kWeightBits, 0), kMostActivation));
  return values;
}

// Counts as a layer takes them.
template <std::size_t kSize>
PYBOARD_INLINE void scale_tallies(const std::array<std::int16_t, kSize>& tallies, std::int16_t* values) {
  for (std::size_t i = 0; i < kSize; ++i)
    values[i] = static_cast<std::int16_t>(std::min<std::int16_t>(tallies[i], kMostTally) * kTallyUnit);
}

// A row for each thing that a position may have. A sum may hold kMostTerms of them.
template <int kRows, int kMostTerms, int kWidth>
class Embedding {
 public:
  explicit Embedding(TensorReader& reader) {
    constexpr int kMostEntry = INT16_MAX / kMostTerms;
    const Tensor& tensor = reader.take(kRows, kWidth);
    for (int row = 0; row < tensor.rows; ++row) {
      for (int lane = 0; lane < kWidth; ++lane) {
        if (std::abs(tensor.at(row, lane)) > kMostEntry) reader.refuse("could overflow its accumulator");
        rows_[row][lane] = static_cast<std::int16_t>(tensor.at(row, lane));
      }
    }
  }

  template <int kSign>
  PYBOARD_INLINE void add(Values<kWidth>& sum, int row) const {
    for (int lane = 0; lane < kWidth; ++lane)
      sum[lane] = static_cast<std::int16_t>(sum[lane] + kSign * rows_[row][lane]);
  }

  // The lanes are spelled out, since GCC would fuse two loops into one that it cannot vectorise.
  PYBOARD_INLINE Values<kWidth> sum_of(std::span<const std::uint16_t> rows) const {
    return [&]<std::size_t... kLanes>(std::index_sequence<kLanes...>) {
      Values<kWidth> sum{};
      for (const std::uint16_t row : rows)
        ((sum[kLanes] = static_cast<std::int16_t>(sum[kLanes] + rows_[row][kLanes])), ...);
      return sum;
    }(std::make_index_sequence<kWidth>());
  }

 private:
  alignas(64) std::array<Values<kWidth>, kRows> rows_;
};

// No input may be negative, or more than kMostInput.
template <int kInputs, int kOutputs, int kMostInput>
class Dense {
 public:
  // Its tensor has a row for each input, and then one of biases.
  explicit Dense(TensorReader& reader) {
    // For the bias and an embedding's sum.
    constexpr std::int64_t kRoom = INT32_MAX - (std::int64_t{2} << (15 + kWeightBits));
    const Tensor& tensor = reader.take(kInputs + 1, kOutputs);
    for (int output = 0; output < kOutputs; ++output) {
      std::int64_t most = 0;
      for (int input = 0; input < kInputs; ++input) {
        weights_.set(input, output, static_cast<std::int16_t>(tensor.at(input, output)));
        most += std::int64_t{kMostInput} * std::abs(tensor.at(input, output));
      }
      if (most > kRoom) reader.refuse("could overflow its accumulator");
      biases_[output] = tensor.at(kInputs, output) * (1 << kWeightBits);
    }
  }

  PYBOARD_INLINE Sums<kOutputs> apply(const Values<kInputs>& inputs) const {
    Sums<kOutputs> sums = biases_;
    weights_.multiply_add(inputs.data(), sums.data());
    return sums;
  }

  PYBOARD_INLINE Sums<kOutputs> apply(const Values<kInputs>& inputs, const Values<kOutputs>& embedded) const {
    Sums<kOutputs> sums;
    for (int lane = 0; lane < kOutputs; ++lane)
      sums[lane] = biases_[lane] + embedded[lane] * (1 << kWeightBits);
    weights_.multiply_add(inputs.data(), sums.data());
    return sums;
  }

 private:
  Matrix<kInputs, kOutputs> weights_;
  Sums<kOutputs> biases_;
};

// The last two layers. They give a logarithm of odds, in which 1.0 is 2 to the kOddsBits.
inline constexpr int kOddsBits = kActivationBits + kWeightBits;
template <int kInputs, int kWidth, int kMostInput>
class Head {
 public:
  explicit Head(TensorReader& reader) : hidden_(reader) {
    std::ranges::copy(reader.take(1, kWidth).values, output_.begin());
  }

  PYBOARD_INLINE std::int64_t odds(const Values<kInputs>& inputs) const {
    const Sums<kWidth> sums = hidden_.apply(inputs);
    const Values<kWidth> hidden = activate(sums);
    static_assert(std::int64_t{kWidth} * kMostActivation * -INT16_MIN <= INT32_MAX);
    std::int32_t sum = 0;
    for (int lane = 0; lane < kWidth; ++lane) sum += hidden[lane] * output_[lane];
    // The first lane also counts as it is, so that a lead never stops growing.
    return std::int64_t{sum} + sums[0];
  }

 private:
  Dense<kInputs, kWidth, kMostInput> hidden_;
  Values<kWidth> output_{};
};

}  // namespace pyboard::PYBOARD_PATH::network
