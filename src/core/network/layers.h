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

// Sets each of kSize values to `make(first)`, a vector at a time.
template <std::size_t kSize, class Make>
PYBOARD_INLINE void fill(std::int16_t* values, Make make) {
  unrolled<kSize, kShorts>([&](std::size_t first)
                               PYBOARD_INLINE_LAMBDA { store_shorts(values + first, make(first)); });
}

template <std::size_t kSize>
PYBOARD_INLINE void clear(std::array<std::int16_t, kSize>& values) {
  fill<kSize>(values.data(), [](std::size_t /*first*/) { return Shorts{}; });
}

// Requires that no sum overflows before it is cut down to `most`.
template <std::size_t kSize>
PYBOARD_INLINE void add_up_to(std::int16_t most, std::int16_t* sums,
                              const std::array<std::int16_t, kSize>& more) {
  fill<kSize>(sums, [&](std::size_t first) PYBOARD_INLINE_LAMBDA {
    return lesser_shorts(load_shorts(sums + first) + load_shorts(&more[first]), all_shorts(most));
  });
}

// Counts as a layer takes them.
template <std::size_t kSize>
PYBOARD_INLINE void scale_tallies(const std::array<std::int16_t, kSize>& tallies, std::int16_t* values) {
  fill<kSize>(values, [&](std::size_t first) PYBOARD_INLINE_LAMBDA -> Shorts {
    return lesser_shorts(load_shorts(&tallies[first]), all_shorts(kMostTally)) * all_shorts(kTallyUnit);
  });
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

  PYBOARD_INLINE void prefetch(int row) const {
    for (int lane = 0; lane < kWidth; lane += 32) prefetch_line(&rows_[row][lane]);
  }

  template <int kSign>
  PYBOARD_INLINE void add(Values<kWidth>& sum, int row) const {
    fill<kWidth>(sum.data(), [&](std::size_t first) PYBOARD_INLINE_LAMBDA -> Shorts {
      const Shorts term = load_shorts(&rows_[row][first]);
      return kSign > 0 ? load_shorts(&sum[first]) + term : load_shorts(&sum[first]) - term;
    });
  }

  // Cut to the range of an activation.
  PYBOARD_INLINE Values<kWidth> activated_sum(std::span<const std::uint16_t> rows) const {
    std::array<Shorts, kWidth / kShorts> sums{};
    for (const std::uint16_t row : rows) {
      unrolled<kWidth, kShorts>([&](std::size_t first) PYBOARD_INLINE_LAMBDA {
        sums[first / kShorts] += load_shorts(&rows_[row][first]);
      });
    }
    Values<kWidth> values;
    fill<kWidth>(values.data(), [&](std::size_t first) PYBOARD_INLINE_LAMBDA {
      return lesser_shorts(greater_shorts(sums[first / kShorts], Shorts{}), all_shorts(kMostActivation));
    });
    return values;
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
    Sums<kOutputs> sums;
    weights_.multiply_add(inputs.data(), biases_.data(), sums.data());
    return sums;
  }

  // The last inputs, and their sums without the biases. It starts as zeros.
  struct Memory {
    alignas(32) Values<kInputs> inputs;
    alignas(32) Sums<kOutputs> sums;
  };

  // The same, for the price of the inputs that differ from the last ones.
  PYBOARD_INLINE Sums<kOutputs> apply(const Values<kInputs>& inputs, Memory& last) const {
    alignas(32) Values<kInputs> changes;
    fill<kInputs>(changes.data(), [&](std::size_t first) PYBOARD_INLINE_LAMBDA -> Shorts {
      const Shorts before = load_shorts(&last.inputs[first]);
      store_shorts(&last.inputs[first], load_shorts(&inputs[first]));
      return load_shorts(&inputs[first]) - before;
    });
    weights_.multiply_add(changes.data(), last.sums.data(), last.sums.data());
    Sums<kOutputs> sums;
    for (int lane = 0; lane < kOutputs; ++lane) sums[lane] = biases_[lane] + last.sums[lane];
    return sums;
  }

  PYBOARD_INLINE Sums<kOutputs> apply(const Values<kInputs>& inputs, const Values<kOutputs>& embedded,
                                      Memory& last) const {
    Sums<kOutputs> sums = apply(inputs, last);
    for (int lane = 0; lane < kOutputs; ++lane) sums[lane] += embedded[lane] * (1 << kWeightBits);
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

  using Memory = typename Dense<kInputs, kWidth, kMostInput>::Memory;
  PYBOARD_INLINE std::int64_t odds(const Values<kInputs>& inputs) const {
    return odds_from(hidden_.apply(inputs));
  }
  PYBOARD_INLINE std::int64_t odds(const Values<kInputs>& inputs, Memory& last) const {
    return odds_from(hidden_.apply(inputs, last));
  }

 private:
  PYBOARD_INLINE std::int64_t odds_from(const Sums<kWidth>& sums) const {
    const Values<kWidth> hidden = activate(sums);
    static_assert(std::int64_t{kWidth} * kMostActivation * -INT16_MIN <= INT32_MAX);
    std::int32_t sum = 0;
    for (int lane = 0; lane < kWidth; ++lane) sum += hidden[lane] * output_[lane];
    // The first lane also counts as it is, so that a lead never stops growing.
    return std::int64_t{sum} + sums[0];
  }

  Dense<kInputs, kWidth, kMostInput> hidden_;
  Values<kWidth> output_{};
};

}  // namespace pyboard::PYBOARD_PATH::network
