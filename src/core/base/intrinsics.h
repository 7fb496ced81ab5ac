// Every compiler intrinsic of the project, each beside its portable twin.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#ifdef __AVX2__
#include <immintrin.h>
#endif
#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

#ifdef __GNUC__
#define PYBOARD_INLINE [[gnu::always_inline]] inline
#define PYBOARD_NOINLINE [[gnu::noinline]]
#else
#define PYBOARD_INLINE inline
#define PYBOARD_NOINLINE
#endif

namespace pyboard {

PYBOARD_INLINE void prefetch_line([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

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

// The bits of `word` under kMask, packed at the low end.
template <std::uint64_t kMask>
PYBOARD_INLINE std::uint64_t gather_bits(std::uint64_t word) {
#ifdef __BMI2__
  return _pext_u64(word, kMask);
#else
  if constexpr (kMask == 0) {
    return 0;
  } else {
    return ((word >> std::countr_zero(kMask)) & 1) | (gather_bits<kMask&(kMask - 1)>(word) << 1);
  }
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
  Quad() = default;
  using Words = std::array<std::uint64_t, 4>;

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
  Quad operator<<(Quad counts) const { return Quad(_mm256_sllv_epi64(lanes_, counts.lanes_)); }
  Quad operator>>(Quad counts) const { return Quad(_mm256_srlv_epi64(lanes_, counts.lanes_)); }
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
  Quad operator<<(Quad n) const {
    return {w_[0] << n.w_[0], w_[1] << n.w_[1], w_[2] << n.w_[2], w_[3] << n.w_[3]};
  }
  Quad operator>>(Quad n) const {
    return {w_[0] >> n.w_[0], w_[1] >> n.w_[1], w_[2] >> n.w_[2], w_[3] >> n.w_[3]};
  }
  bool any() const { return (w_[0] | w_[1] | w_[2] | w_[3]) != 0; }
  unsigned nonzero_words() const {
    return (w_[0] != 0 ? 1U : 0U) | (w_[1] != 0 ? 2U : 0U) | (w_[2] != 0 ? 4U : 0U) | (w_[3] != 0 ? 8U : 0U);
  }

 private:
  Words w_;
#endif
};

// A network's weights, in the order that this path's vector instructions want.
template <int kInputs, int kOutputs>
class Matrix {
 public:
#ifdef __AVX2__
  void set(int input, int output, std::int16_t weight) { pairs_[input / 2][2 * output + input % 2] = weight; }

  // Two inputs at a time, and only those that are not both zero.
  PYBOARD_INLINE void multiply_add(const std::int16_t* inputs, std::int32_t* sums) const {
    static_assert(kInputs % 16 == 0 && kOutputs % 8 == 0);
    const auto load = [](const auto* from) {
      return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from));
    };
    __m256i lanes[kOutputs / 8];  // NOLINT(modernize-avoid-c-arrays): std::array drops the alignment
    for (int first = 0; first < kOutputs; first += 8) lanes[first / 8] = load(sums + first);
    for (int block = 0; block < kInputs; block += 128) {
      std::uint64_t live = 0;
      for (int first = 0; first < 128 && block + first < kInputs; first += 16) {
        const __m256i positive = _mm256_cmpgt_epi32(load(inputs + block + first), _mm256_setzero_si256());
        live |= static_cast<std::uint64_t>(_mm256_movemask_ps(_mm256_castsi256_ps(positive))) << first / 2;
      }
      for (; live != 0; live &= live - 1) {
        const std::ptrdiff_t pair = block / 2 + std::countr_zero(live);
        const __m256i both = _mm256_broadcastd_epi32(_mm_loadu_si32(inputs + 2 * pair));
        for (int first = 0; first < kOutputs; first += 8) {
          lanes[first / 8] =
              _mm256_add_epi32(lanes[first / 8], _mm256_madd_epi16(both, load(&pairs_[pair][2 * first])));
        }
      }
    }
    for (int first = 0; first < kOutputs; first += 8)
      _mm256_storeu_si256(reinterpret_cast<__m256i*>(sums + first), lanes[first / 8]);
  }

 private:
  alignas(64) std::array<std::array<std::int16_t, std::size_t{2} * kOutputs>, kInputs / 2> pairs_;
#elif defined(__wasm_simd128__)
  void set(int input, int output, std::int16_t weight) { pairs_[input / 2][2 * output + input % 2] = weight; }

  // As with AVX2, in registers of half the width.
  PYBOARD_INLINE void multiply_add(const std::int16_t* inputs, std::int32_t* sums) const {
    std::array<v128_t, kOutputs / 4> lanes;
    for (int lane = 0; lane < kOutputs / 4; ++lane) lanes[lane] = wasm_v128_load(sums + 4 * lane);
    for (int block = 0; block < kInputs; block += 128) {
      std::uint64_t live = 0;
      for (int first = 0; first < 128 && block + first < kInputs; first += 8) {
        const v128_t positive = wasm_i32x4_gt(wasm_v128_load(inputs + block + first), wasm_i32x4_splat(0));
        live |= std::uint64_t{wasm_i32x4_bitmask(positive)} << first / 2;
      }
      for (; live != 0; live &= live - 1) {
        const int pair = block / 2 + std::countr_zero(live);
        const v128_t both = wasm_v128_load32_splat(inputs + 2 * pair);
        for (int lane = 0; lane < kOutputs / 4; ++lane)
          lanes[lane] = wasm_i32x4_add(lanes[lane],
                                       wasm_i32x4_dot_i16x8(both, wasm_v128_load(&pairs_[pair][8 * lane])));
      }
    }
    for (int lane = 0; lane < kOutputs / 4; ++lane) wasm_v128_store(sums + 4 * lane, lanes[lane]);
  }

 private:
  alignas(64) std::array<std::array<std::int16_t, std::size_t{2} * kOutputs>, kInputs / 2> pairs_;
#else
  void set(int input, int output, std::int16_t weight) { rows_[output][input] = weight; }

  // Compilers know this loop as a dot product, which SSE2 and NEON both have.
  PYBOARD_INLINE void multiply_add(const std::int16_t* inputs, std::int32_t* sums) const {
    for (int output = 0; output < kOutputs; ++output) {
      std::int32_t sum = 0;
      for (int input = 0; input < kInputs; ++input) sum += inputs[input] * rows_[output][input];
      sums[output] += sum;
    }
  }

 private:
  alignas(64) std::array<std::array<std::int16_t, kInputs>, kOutputs> rows_;
#endif
};

}  // namespace pyboard::PYBOARD_PATH
#endif
