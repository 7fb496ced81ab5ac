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

// The values of one layer, and their sums before the activation, in units of a value times a weight. A layer
// uses only as many as it is wide.
struct alignas(64) Values : std::array<std::int16_t, kMostWidth> {};
struct alignas(64) Sums : std::array<std::int32_t, kMostWidth> {};

// Sets each of kSize values to `make(first)`, a vector at a time.
template <std::size_t kSize, class Make>
PYBOARD_INLINE void fill(std::int16_t* values, Make make) {
  unrolled<kSize, kShorts>([&](std::size_t first)
                               PYBOARD_INLINE_LAMBDA { store_shorts(values + first, make(first)); });
}

// The same for a layer's width.
template <class Make>
PYBOARD_INLINE void fill(std::int16_t* values, std::size_t width, Make make) {
  std::size_t step = 0;
  do {
    fill<kWidthStep>(values + step,
                     [&](std::size_t first) PYBOARD_INLINE_LAMBDA { return make(step + first); });
  } while ((step += kWidthStep) < width);
}

// Calls `visit(lane)` for a layer's width, in stretches that compilers turn into vectors.
template <class Visit>
PYBOARD_INLINE void for_each_lane(std::size_t width, Visit visit) {
  std::size_t step = 0;
  do {
    for (std::size_t lane = step; lane != step + kWidthStep; ++lane) visit(lane);
  } while ((step += kWidthStep) < width);
}

// `embedded` joins after the shift, where it cannot overflow.
PYBOARD_INLINE std::int16_t activated(std::int32_t sum, int embedded = 0) {
  return static_cast<std::int16_t>(std::min(std::max((sum >> kWeightBits) + embedded, 0), kMostActivation));
}

PYBOARD_INLINE Shorts activated_shorts(Shorts values) {
  return lesser_shorts(greater_shorts(values, Shorts{}), all_shorts(kMostActivation));
}

// A sum before its activation, cut so that two of them can be added in 16 bits.
PYBOARD_INLINE std::int16_t half_range(std::int32_t sum) {
  return static_cast<std::int16_t>(std::min(std::max(sum >> kWeightBits, INT16_MIN / 2), INT16_MAX / 2));
}

template <std::size_t kSize>
PYBOARD_INLINE void clear(std::array<std::int16_t, kSize>& values) {
  fill<kSize>(values.data(), [](std::size_t /*first*/) { return Shorts{}; });
}

// Requires that the sum does not overflow before it is cut down to `most`.
PYBOARD_INLINE Shorts sum_up_to(std::int16_t most, const std::int16_t* some, const std::int16_t* more) {
  return lesser_shorts(load_shorts(some) + load_shorts(more), all_shorts(most));
}

// Counts as a layer takes them.
template <std::size_t kSize>
PYBOARD_INLINE void scale_tallies(const std::array<std::int16_t, kSize>& tallies, std::int16_t* values) {
  fill<kSize>(values, [&](std::size_t first) PYBOARD_INLINE_LAMBDA -> Shorts {
    return lesser_shorts(load_shorts(&tallies[first]), all_shorts(kMostTally)) * all_shorts(kTallyUnit);
  });
}

// A row for each thing that a position may have.
class Embedding {
 public:
  // A sum may hold `most_terms` rows.
  Embedding(const Tensor& tensor, int most_terms, const TensorReader& reader) {
    const auto is_too_large = [&](int entry) { return std::abs(entry) > INT16_MAX / most_terms; };
    if (std::ranges::any_of(tensor.values, is_too_large)) reader.refuse("could overflow its accumulator");
    width_ = static_cast<std::size_t>(tensor.columns);
    rows_.assign(tensor.values.begin(), tensor.values.end());
  }
  Embedding(TensorReader& reader, int rows, int most_terms)
      : Embedding(reader.take_layer(rows), most_terms, reader) {}

  std::size_t width() const { return width_; }

  PYBOARD_INLINE const std::int16_t* prefetched(int number) const {
    const std::int16_t* row = &rows_[static_cast<std::size_t>(number) * width_];
    // The processor fetches a longer row's further lines by itself.
    prefetch_line(row);
    prefetch_line(row + width_ - kWidthStep);
    return row;
  }

  // Takes the rows before `first_new` from `sum`, and adds the others.
  PYBOARD_INLINE void update(std::int16_t* sum, std::span<const std::int16_t* const> rows,
                             std::size_t first_new) const {
    for (std::size_t step = 0, width = width_; step < width; step += kWidthStep) {
      Stretch stretch;
      for_each_vector([&](std::size_t first) { stretch[first / kShorts] = load_shorts(sum + step + first); });
      for (const std::int16_t* row : rows.first(first_new))
        for_each_vector(
            [&](std::size_t first) { stretch[first / kShorts] -= load_shorts(row + step + first); });
      for (const std::int16_t* row : rows.subspan(first_new))
        for_each_vector(
            [&](std::size_t first) { stretch[first / kShorts] += load_shorts(row + step + first); });
      fill<kWidthStep>(sum + step, [&](std::size_t first) { return stretch[first / kShorts]; });
    }
  }

  // Each vector of `values` gets `finish(its part of the rows' sum, its first lane)`.
  template <std::size_t kCount, class Finish>
  PYBOARD_INLINE void sum(const std::array<std::uint16_t, kCount>& numbers, std::int16_t* values,
                          Finish finish) const {
    for (std::size_t step = 0, width = width_; step < width; step += kWidthStep) {
      Stretch stretch{};
      const std::int16_t* rows = &rows_[step];
      for (const std::size_t number : numbers) {
        for_each_vector([&](std::size_t first) PYBOARD_INLINE_LAMBDA {
          stretch[first / kShorts] += load_shorts(rows + number * width + first);
        });
      }
      fill<kWidthStep>(values + step, [&](std::size_t first) PYBOARD_INLINE_LAMBDA {
        return finish(stretch[first / kShorts], step + first);
      });
    }
  }

 private:
  using Stretch = std::array<Shorts, kWidthStep / kShorts>;
  template <class Visit>
  PYBOARD_INLINE static void for_each_vector(Visit visit) {
    unrolled<kWidthStep, kShorts>(visit);
  }

  std::size_t width_ = 0;
  AlignedVector<std::int16_t> rows_;
};

class Dense {
 public:
  // `tensor` has a row for each input, and then one of biases. No input may be negative, or more than
  // `most_input`.
  Dense(const Tensor& tensor, int most_input, const TensorReader& reader)
      : inputs_(static_cast<std::size_t>(tensor.rows - 1)),
        weights_(inputs_, static_cast<std::size_t>(tensor.columns)) {
    // For the bias. The files of every release must fit, so this room cannot grow.
    constexpr std::int64_t kRoom = INT32_MAX - (std::int64_t{2} << (15 + kWeightBits));
    for (int output = 0; output < tensor.columns; ++output) {
      std::int64_t most = 0;
      for (int input = 0; input < tensor.rows - 1; ++input) {
        weights_.set(static_cast<std::size_t>(input), static_cast<std::size_t>(output),
                     static_cast<std::int16_t>(tensor.at(input, output)));
        most += std::int64_t{most_input} * std::abs(tensor.at(input, output));
      }
      if (most > kRoom) reader.refuse("could overflow its accumulator");
      biases_.push_back(tensor.at(tensor.rows - 1, output) * (1 << kWeightBits));
    }
  }
  Dense(TensorReader& reader, std::size_t inputs, int most_input)
      : Dense(reader.take_layer(static_cast<int>(inputs) + 1), most_input, reader) {}

  std::size_t width() const { return biases_.size(); }

  PYBOARD_INLINE void apply(const std::int16_t* inputs, Sums& sums) const {
    weights_.multiply_add(inputs, biases_.data(), sums.data());
  }

  // The last inputs, and their sums.
  struct Memory {
    AlignedVector<std::int16_t> inputs;
    AlignedVector<std::int32_t> sums;
  };
  void reset(Memory& memory) const {
    memory.inputs.assign(inputs_, 0);
    memory.sums = biases_;
  }

  // Brings `last` up to date, for the price of the inputs that differ. It overwrites `inputs`.
  PYBOARD_INLINE void update(std::int16_t* inputs, Memory& last) const {
    std::int16_t* before = last.inputs.data();
    for (std::size_t step = 0, count = inputs_; step < count; step += 16) {
      fill<16>(inputs + step, [&](std::size_t first) PYBOARD_INLINE_LAMBDA -> Shorts {
        const Shorts now = load_shorts(inputs + step + first);
        const Shorts change = now - load_shorts(before + step + first);
        store_shorts(before + step + first, now);
        return change;
      });
    }
    weights_.multiply_add(inputs, last.sums.data(), last.sums.data());
  }

 private:
  std::size_t inputs_;
  Matrix weights_;
  AlignedVector<std::int32_t> biases_;
};

// The last two layers. They give a logarithm of odds, in which 1.0 is 2 to the kOddsBits.
inline constexpr int kOddsBits = kActivationBits + kWeightBits;
class Head {
 public:
  Head(TensorReader& reader, std::size_t inputs, int most_input) : hidden_(reader, inputs, most_input) {
    const Tensor& tensor = reader.take(1, static_cast<int>(hidden_.width()));
    output_.assign(tensor.values.begin(), tensor.values.end());
  }

  void reset(Dense::Memory& memory) const { hidden_.reset(memory); }

  PYBOARD_INLINE std::int64_t odds(const std::int16_t* inputs) const {
    Sums sums;
    hidden_.apply(inputs, sums);
    return odds_from(sums.data());
  }
  // It overwrites `inputs`.
  PYBOARD_INLINE std::int64_t odds(std::int16_t* inputs, Dense::Memory& last) const {
    hidden_.update(inputs, last);
    return odds_from(last.sums.data());
  }

 private:
  PYBOARD_INLINE std::int64_t odds_from(const std::int32_t* sums) const {
    // The first lane also counts as it is, so that a lead never stops growing.
    std::int64_t total = sums[0];
    for (std::size_t step = 0; step < output_.size(); step += kWidthStep) {
      static_assert(std::int64_t{kWidthStep} * kMostActivation * -INT16_MIN <= INT32_MAX);
      std::array<std::int16_t, kWidthStep> hidden;
      for (std::size_t lane = 0; lane < kWidthStep; ++lane) hidden[lane] = activated(sums[step + lane]);
      std::int32_t sum = 0;
      for (std::size_t lane = 0; lane < kWidthStep; ++lane) sum += hidden[lane] * output_[step + lane];
      total += sum;
    }
    return total;
  }

  Dense hidden_;
  AlignedVector<std::int16_t> output_;
};

}  // namespace pyboard::PYBOARD_PATH::network
