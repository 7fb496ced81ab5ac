// Every compiler intrinsic of the project, each beside its portable twin.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "base/aligned_vector.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif
#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

#ifdef __GNUC__
#define PYBOARD_INLINE [[gnu::always_inline]] inline
#define PYBOARD_INLINE_LAMBDA __attribute__((always_inline))
#define PYBOARD_NOINLINE [[gnu::noinline]]
#else
#define PYBOARD_INLINE inline
#define PYBOARD_INLINE_LAMBDA
#define PYBOARD_NOINLINE
#endif

namespace pyboard {

PYBOARD_INLINE void prefetch_line([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

// Calls `visit(first)` for each stretch of kStep, in straight code. A loop would keep its vectors on the
// stack, or become a call of `memset`.
template <std::size_t kSize, std::size_t kStep, class Visit>
PYBOARD_INLINE void unrolled(Visit visit) {
  static_assert(kSize % kStep == 0);
  [&]<std::size_t... kIndices>(std::index_sequence<kIndices...>)
      PYBOARD_INLINE_LAMBDA { (visit(kIndices * kStep), ...); }(std::make_index_sequence<kSize / kStep>());
}

// As many floats as every CPU's vector registers hold.
#ifdef __GNUC__
using FloatVector = float __attribute__((vector_size(16)));
#else
using FloatVector = float;
#endif

}  // namespace pyboard

#ifdef PYBOARD_HAS_V3
namespace pyboard {

inline bool cpu_runs_v3() {
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
         __builtin_cpu_supports("fma");
}

// AMD's families 15h and 17h (up to Zen 2) have PEXT, but far too slowly to use.
inline bool has_slow_pext() { return __builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h"); }

}  // namespace pyboard
#endif

#ifdef PYBOARD_PATH
namespace pyboard::PYBOARD_PATH {

// One multiplication moves several bits to their places in the top byte, where they do not get in each
// other's way.
struct Gathering {
  std::array<std::uint64_t, 8> masks{}, factors{};
  std::size_t count = 0;
};

constexpr Gathering plan_gathering(std::uint64_t mask) {
  const auto is_clean = [mask](std::uint64_t part, std::uint64_t factor) {
    for (std::uint64_t bits = part; bits != 0; bits = (bits - 1) & part) {
      std::uint64_t wanted = 0;
      for (std::uint64_t rest = bits; rest != 0; rest &= rest - 1)
        wanted |= 1U << std::popcount(mask & ~rest & (rest - 1));
      if (bits * factor >> 56 != wanted) return false;
    }
    return true;
  };
  Gathering plan;
  for (int place = 56; place < 56 + std::popcount(mask); ++place) {
    std::uint64_t rest = mask;
    for (int passed = 56; passed < place; ++passed) rest &= rest - 1;
    const std::uint64_t one = rest & ~(rest - 1);
    const std::uint64_t factor = std::uint64_t{1} << (place - std::countr_zero(one));
    std::size_t part = 0;
    while (!is_clean(plan.masks[part] | one, plan.factors[part] | factor)) ++part;
    plan.masks[part] |= one;
    plan.factors[part] |= factor;
    plan.count = std::max(plan.count, part + 1);
  }
  return plan;
}

// The bits of `word` under kMask, packed at the low end. There may be eight, in the low 56 places.
template <std::uint64_t kMask>
PYBOARD_INLINE std::uint64_t gather_bits(std::uint64_t word) {
  static_assert(std::popcount(kMask) <= 8 && kMask >> 56 == 0);
#ifdef __BMI2__
  return _pext_u64(word, kMask);
#else
  constexpr Gathering kPlan = plan_gathering(kMask);
  return [&]<std::size_t... kParts>(std::index_sequence<kParts...>) PYBOARD_INLINE_LAMBDA {
    return (((word & std::get<kParts>(kPlan.masks)) * std::get<kParts>(kPlan.factors)) | ...) >> 56;
  }(std::make_index_sequence<kPlan.count>());
#endif
}

// Both return true when the exact result does not fit.
PYBOARD_INLINE bool add_overflows(std::uint64_t a, std::uint64_t b, std::uint64_t& sum) {
  sum = a + b;
  return sum < a;
}

PYBOARD_INLINE bool multiply_overflows(std::uint64_t a, std::uint64_t b, std::uint64_t& product) {
#ifdef __GNUC__
  return __builtin_mul_overflow(a, b, &product);
#else
  product = a * b;
  return a != 0 && product / a != b;
#endif
}

// Four 64-bit words that are worked on at once.
class Quad {
 public:
  using Counts = std::array<unsigned, 4>;
  Quad() = default;

#ifdef __AVX2__
  Quad(std::uint64_t a, std::uint64_t b, std::uint64_t c, std::uint64_t d)
      : lanes_(_mm256_setr_epi64x(signed_word(a), signed_word(b), signed_word(c), signed_word(d))) {}
  explicit Quad(std::uint64_t all) : lanes_(_mm256_set1_epi64x(signed_word(all))) {}
  static Quad load(const std::uint64_t* from) {
    return Quad(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(from)));
  }
  void store(std::uint64_t* to) const { _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), lanes_); }

  Quad operator&(Quad other) const { return Quad(_mm256_and_si256(lanes_, other.lanes_)); }
  Quad operator|(Quad other) const { return Quad(_mm256_or_si256(lanes_, other.lanes_)); }
  // Each word by a count of its own.
  Quad up(Counts by) const {
    return Quad(_mm256_sllv_epi64(lanes_, _mm256_setr_epi64x(by[0], by[1], by[2], by[3])));
  }
  Quad down(Counts by) const {
    return Quad(_mm256_srlv_epi64(lanes_, _mm256_setr_epi64x(by[0], by[1], by[2], by[3])));
  }
  Quad operator^(Quad other) const { return Quad(_mm256_xor_si256(lanes_, other.lanes_)); }
  Quad operator+(Quad other) const { return Quad(_mm256_add_epi64(lanes_, other.lanes_)); }
  Quad operator<<(int count) const { return Quad(_mm256_sllv_epi64(lanes_, _mm256_set1_epi64x(count))); }
  Quad operator>>(int count) const { return Quad(_mm256_srlv_epi64(lanes_, _mm256_set1_epi64x(count))); }
  // AVX2 multiplies only halves of words.
  Quad operator*(std::uint64_t factor) const {
    const auto by_halves = [](Quad a, std::uint64_t b) {
      return Quad(_mm256_mul_epu32(a.lanes_, Quad(b).lanes_));
    };
    return by_halves(*this, factor) +
           ((by_halves(*this >> 32, factor) + by_halves(*this, factor >> 32)) << 32);
  }
  std::uint64_t sum() const {
    const __m128i pair = _mm_add_epi64(_mm256_castsi256_si128(lanes_), _mm256_extracti128_si256(lanes_, 1));
    return static_cast<std::uint64_t>(_mm_cvtsi128_si64(_mm_add_epi64(pair, _mm_unpackhi_epi64(pair, pair))));
  }
  std::uint64_t united() const {
    const __m128i pair = _mm_or_si128(_mm256_castsi256_si128(lanes_), _mm256_extracti128_si256(lanes_, 1));
    return static_cast<std::uint64_t>(_mm_cvtsi128_si64(_mm_or_si128(pair, _mm_unpackhi_epi64(pair, pair))));
  }
  bool any() const { return _mm256_testz_si256(lanes_, lanes_) == 0; }
  // Bit i is set where word i is not zero.
  unsigned nonzero_words() const {
    const __m256i zeros = _mm256_cmpeq_epi64(lanes_, _mm256_setzero_si256());
    return static_cast<unsigned>(_mm256_movemask_pd(_mm256_castsi256_pd(zeros))) ^ 15U;
  }

 private:
  explicit Quad(__m256i lanes) : lanes_(lanes) {}
  static long long signed_word(std::uint64_t word) { return static_cast<long long>(word); }
  __m256i lanes_;
#elif defined(__wasm_simd128__)
  Quad(std::uint64_t a, std::uint64_t b, std::uint64_t c, std::uint64_t d)
      : low_(wasm_u64x2_make(a, b)), high_(wasm_u64x2_make(c, d)) {}
  explicit Quad(std::uint64_t all) : low_(wasm_u64x2_splat(all)), high_(low_) {}
  static Quad load(const std::uint64_t* from) { return {wasm_v128_load(from), wasm_v128_load(from + 2)}; }
  void store(std::uint64_t* to) const {
    wasm_v128_store(to, low_);
    wasm_v128_store(to + 2, high_);
  }

  Quad operator&(Quad other) const {
    return {wasm_v128_and(low_, other.low_), wasm_v128_and(high_, other.high_)};
  }
  Quad operator|(Quad other) const {
    return {wasm_v128_or(low_, other.low_), wasm_v128_or(high_, other.high_)};
  }
  Quad operator^(Quad other) const {
    return {wasm_v128_xor(low_, other.low_), wasm_v128_xor(high_, other.high_)};
  }
  Quad operator+(Quad other) const {
    return {wasm_i64x2_add(low_, other.low_), wasm_i64x2_add(high_, other.high_)};
  }
  Quad operator<<(int count) const { return {wasm_i64x2_shl(low_, count), wasm_i64x2_shl(high_, count)}; }
  Quad operator>>(int count) const { return {wasm_u64x2_shr(low_, count), wasm_u64x2_shr(high_, count)}; }
  // A shift has one count for both words, so each word comes from a shift of its own.
  Quad up(Counts by) const {
    return {halves(wasm_i64x2_shl(low_, by[0]), wasm_i64x2_shl(low_, by[1])),
            halves(wasm_i64x2_shl(high_, by[2]), wasm_i64x2_shl(high_, by[3]))};
  }
  Quad down(Counts by) const {
    return {halves(wasm_u64x2_shr(low_, by[0]), wasm_u64x2_shr(low_, by[1])),
            halves(wasm_u64x2_shr(high_, by[2]), wasm_u64x2_shr(high_, by[3]))};
  }
  Quad operator*(std::uint64_t factor) const {
    return {wasm_i64x2_mul(low_, wasm_u64x2_splat(factor)), wasm_i64x2_mul(high_, wasm_u64x2_splat(factor))};
  }
  std::uint64_t sum() const {
    const v128_t pair = wasm_i64x2_add(low_, high_);
    return wasm_u64x2_extract_lane(pair, 0) + wasm_u64x2_extract_lane(pair, 1);
  }
  std::uint64_t united() const {
    const v128_t pair = wasm_v128_or(low_, high_);
    return wasm_u64x2_extract_lane(pair, 0) | wasm_u64x2_extract_lane(pair, 1);
  }
  bool any() const { return wasm_v128_any_true(wasm_v128_or(low_, high_)); }
  unsigned nonzero_words() const {
    const v128_t zero = wasm_i64x2_splat(0);
    const v128_t zeros =
        wasm_i32x4_shuffle(wasm_i64x2_eq(low_, zero), wasm_i64x2_eq(high_, zero), 0, 2, 4, 6);
    return wasm_i32x4_bitmask(zeros) ^ 15U;
  }

 private:
  Quad(v128_t low, v128_t high) : low_(low), high_(high) {}
  static v128_t halves(v128_t first, v128_t second) { return wasm_i64x2_shuffle(first, second, 0, 3); }
  v128_t low_, high_;
#else
  Quad(std::uint64_t a, std::uint64_t b, std::uint64_t c, std::uint64_t d) : w_{a, b, c, d} {}
  explicit Quad(std::uint64_t all) : w_{all, all, all, all} {}
  static Quad load(const std::uint64_t* from) { return {from[0], from[1], from[2], from[3]}; }
  void store(std::uint64_t* to) const {
    for (std::size_t i = 0; i < 4; ++i) to[i] = w_[i];
  }

  Quad operator&(Quad o) const {
    return {w_[0] & o.w_[0], w_[1] & o.w_[1], w_[2] & o.w_[2], w_[3] & o.w_[3]};
  }
  Quad operator|(Quad o) const {
    return {w_[0] | o.w_[0], w_[1] | o.w_[1], w_[2] | o.w_[2], w_[3] | o.w_[3]};
  }
  Quad up(Counts by) const { return {w_[0] << by[0], w_[1] << by[1], w_[2] << by[2], w_[3] << by[3]}; }
  Quad down(Counts by) const { return {w_[0] >> by[0], w_[1] >> by[1], w_[2] >> by[2], w_[3] >> by[3]}; }
  Quad operator^(Quad o) const {
    return {w_[0] ^ o.w_[0], w_[1] ^ o.w_[1], w_[2] ^ o.w_[2], w_[3] ^ o.w_[3]};
  }
  Quad operator+(Quad o) const {
    return {w_[0] + o.w_[0], w_[1] + o.w_[1], w_[2] + o.w_[2], w_[3] + o.w_[3]};
  }
  Quad operator<<(int n) const { return {w_[0] << n, w_[1] << n, w_[2] << n, w_[3] << n}; }
  Quad operator>>(int n) const { return {w_[0] >> n, w_[1] >> n, w_[2] >> n, w_[3] >> n}; }
  Quad operator*(std::uint64_t n) const { return {w_[0] * n, w_[1] * n, w_[2] * n, w_[3] * n}; }
  std::uint64_t sum() const { return w_[0] + w_[1] + w_[2] + w_[3]; }
  std::uint64_t united() const { return w_[0] | w_[1] | w_[2] | w_[3]; }
  bool any() const { return (w_[0] | w_[1] | w_[2] | w_[3]) != 0; }
  unsigned nonzero_words() const {
    return (w_[0] != 0 ? 1U : 0U) | (w_[1] != 0 ? 2U : 0U) | (w_[2] != 0 ? 4U : 0U) | (w_[3] != 0 ? 8U : 0U);
  }

 private:
  std::array<std::uint64_t, 4> w_;
#endif
};

// As many 16-bit numbers as one vector register holds.
#if defined(__GNUC__) && defined(__AVX2__)
using Shorts = std::int16_t __attribute__((vector_size(32)));
#elif defined(__GNUC__)
using Shorts = std::int16_t __attribute__((vector_size(16)));
#else
using Shorts = std::int16_t;
#endif
inline constexpr std::size_t kShorts = sizeof(Shorts) / sizeof(std::int16_t);

PYBOARD_INLINE Shorts load_shorts(const std::int16_t* from) {
  Shorts shorts;
  std::memcpy(&shorts, from, sizeof(shorts));
  return shorts;
}
PYBOARD_INLINE void store_shorts(std::int16_t* to, Shorts shorts) {
  std::memcpy(to, &shorts, sizeof(shorts));
}
PYBOARD_INLINE Shorts all_shorts(std::int16_t value) { return Shorts{} + value; }
PYBOARD_INLINE Shorts lesser_shorts(Shorts a, Shorts b) { return a < b ? a : b; }
PYBOARD_INLINE Shorts greater_shorts(Shorts a, Shorts b) { return a > b ? a : b; }

// A network's weights, in the order that this path's vector instructions want. The inputs are a multiple of
// 16, and the outputs one of 32.
class Matrix {
 public:
  Matrix(std::size_t inputs, std::size_t outputs)
      : inputs_(inputs), outputs_(outputs), weights_(inputs * outputs) {}

#if defined(__AVX2__) || defined(__wasm_simd128__)
  void set(std::size_t input, std::size_t output, std::int16_t weight) {
    weights_[2 * (input / 2 * outputs_ + output) + input % 2] = weight;
  }

  PYBOARD_INLINE void multiply_add(const std::int16_t* inputs, const std::int32_t* start,
                                   std::int32_t* sums) const {
    const std::size_t outputs = outputs_;
    std::size_t first = 0;
    for (; first + 64 <= outputs; first += 64) multiply_part<64>(inputs, first, start + first, sums + first);
    if (first < outputs) multiply_part<32>(inputs, first, start + first, sums + first);
  }
#else
  void set(std::size_t input, std::size_t output, std::int16_t weight) {
    weights_[output * inputs_ + input] = weight;
  }

  // Compilers know the inner loop as a dot product, which SSE2 and NEON both have.
  PYBOARD_INLINE void multiply_add(const std::int16_t* inputs, const std::int32_t* start,
                                   std::int32_t* sums) const {
    const std::size_t count = inputs_ / 16 * 16;
    for (std::size_t output = 0; output < outputs_; output += 4) {
      const std::int16_t* rows = &weights_[output * count];
      std::array<std::int32_t, 4> four{};
      for (std::size_t input = 0; input < count; ++input) {
        for (std::size_t row = 0; row < 4; ++row) four[row] += inputs[input] * rows[row * count + input];
      }
      for (std::size_t row = 0; row < 4; ++row) sums[output + row] = start[output + row] + four[row];
    }
  }
#endif

 private:
#ifdef __AVX2__
  // Its sums stay in registers. It takes two inputs at a time, and only those that are not both zero.
  template <std::size_t kOutputs>
  PYBOARD_INLINE void multiply_part(const std::int16_t* inputs, std::size_t first_output,
                                    const std::int32_t* start, std::int32_t* sums) const {
    const auto load = [](const auto* from) PYBOARD_INLINE_LAMBDA {
      return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from));
    };
    __m256i lanes[kOutputs / 8];  // NOLINT(modernize-avoid-c-arrays): std::array drops the alignment
    unrolled<kOutputs, 8>([&](std::size_t first)
                              PYBOARD_INLINE_LAMBDA { lanes[first / 8] = load(start + first); });
    for (std::size_t block = 0; block < inputs_; block += 128) {
      std::uint64_t idle = ~std::uint64_t{0};
      for (std::size_t end = std::min(block + 128, inputs_); end > block; end -= 16) {
        const __m256i zeros = _mm256_cmpeq_epi32(load(inputs + end - 16), _mm256_setzero_si256());
        idle = idle << 8 | static_cast<unsigned>(_mm256_movemask_ps(_mm256_castsi256_ps(zeros)));
      }
      const std::int16_t* rows = &weights_[block * outputs_ + 2 * first_output];
      for (std::uint64_t live = ~idle; live != 0; live &= live - 1) {
        const std::size_t input = 2 * static_cast<std::size_t>(std::countr_zero(live));
        const __m256i both = _mm256_broadcastd_epi32(_mm_loadu_si32(inputs + block + input));
        const std::int16_t* row = rows + input * outputs_;
        unrolled<kOutputs, 8>([&](std::size_t first) PYBOARD_INLINE_LAMBDA {
          lanes[first / 8] =
              _mm256_add_epi32(lanes[first / 8], _mm256_madd_epi16(both, load(row + 2 * first)));
        });
      }
    }
    unrolled<kOutputs, 8>([&](std::size_t first) PYBOARD_INLINE_LAMBDA {
      _mm256_storeu_si256(reinterpret_cast<__m256i*>(sums + first), lanes[first / 8]);
    });
  }
#elif defined(__wasm_simd128__)
  // As with AVX2, in registers of half the width.
  template <std::size_t kOutputs>
  PYBOARD_INLINE void multiply_part(const std::int16_t* inputs, std::size_t first_output,
                                    const std::int32_t* start, std::int32_t* sums) const {
    std::array<v128_t, kOutputs / 4> lanes;
    for (std::size_t lane = 0; lane < kOutputs / 4; ++lane) lanes[lane] = wasm_v128_load(start + 4 * lane);
    for (std::size_t block = 0; block < inputs_; block += 128) {
      std::uint64_t live = 0;
      for (std::size_t end = std::min(block + 128, inputs_); end > block; end -= 8)
        live = live << 4 |
               wasm_i32x4_bitmask(wasm_i32x4_ne(wasm_v128_load(inputs + end - 8), wasm_i32x4_splat(0)));
      const std::int16_t* rows = &weights_[block * outputs_ + 2 * first_output];
      for (; live != 0; live &= live - 1) {
        const std::size_t input = 2 * static_cast<std::size_t>(std::countr_zero(live));
        const v128_t both = wasm_v128_load32_splat(inputs + block + input);
        const std::int16_t* row = rows + input * outputs_;
        for (std::size_t lane = 0; lane < kOutputs / 4; ++lane)
          lanes[lane] =
              wasm_i32x4_add(lanes[lane], wasm_i32x4_dot_i16x8(both, wasm_v128_load(row + 8 * lane)));
      }
    }
    for (std::size_t lane = 0; lane < kOutputs / 4; ++lane) wasm_v128_store(sums + 4 * lane, lanes[lane]);
  }
#endif

  std::size_t inputs_, outputs_;
  AlignedVector<std::int16_t> weights_;
};

}  // namespace pyboard::PYBOARD_PATH
#endif
