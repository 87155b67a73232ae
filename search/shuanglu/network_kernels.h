// The network's forward pass, in plain C++, with AVX2, and for WebAssembly.
#pragma once

#include <bit>
#include <span>

#include "engine/common/cpu.h"
#include "search/shuanglu/network.h"

#ifdef __x86_64__
#include <immintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace kiansom::shuanglu {

using SecondSums = std::array<std::int32_t, kNarrow>;

inline Accumulator accumulate(const Network& network, std::span<const Row> rows) {
  constexpr int kBlock = 8;  // vectors that fit in registers
  Accumulator total;
  for (int first = 0; first < kWide / kShortLanes; first += kBlock) {
    ShortLanes block[kBlock] = {};
    for (const Row row : rows) {
      for (int r = 0; r < kBlock; ++r) block[r] += lanes(network.first[row].sums)[first + r];
    }
    for (int r = 0; r < kBlock; ++r) lanes(total.sums)[first + r] = block[r];
  }
  return total;
}

#ifdef __wasm_simd128__
inline SecondSums second_layer_by_pairs(const Network& network,
                                        std::array<std::int16_t, kWide>& units) {
  constexpr int kPairsAtOnce = 32;
  std::array<v128_t, kNarrow / 4> sums{};
  for (int first = 0; first < kWide / 2; first += kPairsAtOnce) {
    std::int16_t* pairs = &units[2 * first];
    std::uint32_t active = 0;
    for (int pair = 0; pair < kPairsAtOnce; pair += 4) {
      const v128_t rectified = wasm_i16x8_max(wasm_v128_load(pairs + 2 * pair), v128_t{});
      wasm_v128_store(pairs + 2 * pair, rectified);
      active |= wasm_i32x4_bitmask(wasm_i32x4_gt(rectified, v128_t{})) << pair;
    }
    for (; active != 0; active &= active - 1) {
      const int pair = std::countr_zero(active);
      const v128_t inputs = wasm_v128_load32_splat(pairs + 2 * pair);
      for (std::size_t r = 0; r < sums.size(); ++r) {
        const v128_t weights = wasm_v128_load(&network.second[first + pair][8 * r]);
        sums[r] = wasm_i32x4_add(sums[r], wasm_i32x4_dot_i16x8(inputs, weights));
      }
    }
  }
  return std::bit_cast<SecondSums>(sums);
}
#endif

// Both integer layers for `base` with `changes` made. Most wide units are at rest, and are skipped.
template <Isa isa>
SecondSums integer_layers(const Network& network, const Accumulator& base,
                          std::span<const RowChange> changes) {
  std::array<std::int16_t, kWide> units = base.sums;
  for (const auto& [added, removed] : changes) {
    for (int r = 0; r < kWide / kShortLanes; ++r) {
      lanes(units)[r] +=
          lanes(network.first[added].sums)[r] - lanes(network.first[removed].sums)[r];
    }
  }
#ifdef __wasm_simd128__
  return second_layer_by_pairs(network, units);
#else
  std::array<std::uint8_t, kWide> active{};
  int count = 0;
  for (int i = 0; i < kWide; ++i) {
    active[count] = static_cast<std::uint8_t>(i);
    count += static_cast<int>(units[i] > 0);
  }
  std::array<std::uint32_t, kNarrow> sums{};  // unsigned, to wrap as the vector code does
  for (const int i : std::span(active).first(count)) {
    const auto& weights = network.second[i / 2];
    for (int j = 0; j < kNarrow; ++j) sums[j] += units[i] * weights[2 * j + i % 2];
  }
  return std::bit_cast<SecondSums>(sums);
#endif
}

#ifdef __x86_64__
template <>
KIANSOM_AVX2 inline SecondSums integer_layers<Isa::kAvx2>(const Network& network,
                                                          const Accumulator& base,
                                                          std::span<const RowChange> changes) {
  constexpr int kBlock = 8;  // registers, which hold 64 pairs of units
  constexpr int kPairsPerRegister = 8;
  constexpr int kSumRegisters = kNarrow / 8;
  const auto vectors = [](const auto& values) {
    return reinterpret_cast<const __m256i*>(values.data());
  };
  const __m256i zero = _mm256_setzero_si256();

  alignas(32) std::array<std::int32_t, kWide / 2> pairs;
  std::array<std::uint64_t, kWide / 128> active{};
  for (std::size_t block = 0; block < active.size(); ++block) {
    const std::size_t first = block * kBlock;
    __m256i units[kBlock];
    for (int r = 0; r < kBlock; ++r) units[r] = vectors(base.sums)[first + r];
    for (const auto& [added, removed] : changes) {
      for (int r = 0; r < kBlock; ++r) {
        units[r] = _mm256_add_epi16(units[r], vectors(network.first[added].sums)[first + r]);
        units[r] = _mm256_sub_epi16(units[r], vectors(network.first[removed].sums)[first + r]);
      }
    }
    for (int r = 0; r < kBlock; ++r) {
      const __m256i rectified = _mm256_max_epi16(units[r], zero);
      _mm256_store_si256(reinterpret_cast<__m256i*>(pairs.data()) + first + r, rectified);
      const int mask = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(rectified, zero)));
      active[block] |= static_cast<std::uint64_t>(mask) << (kPairsPerRegister * r);
    }
  }

  __m256i sums[kSumRegisters] = {zero, zero, zero, zero};
  for (std::size_t block = 0; block < active.size(); ++block) {
    for (std::uint64_t left = active[block]; left != 0; left &= left - 1) {
      const std::size_t pair = 64 * block + std::countr_zero(left);
      const __m256i inputs = _mm256_set1_epi32(pairs[pair]);
      for (int r = 0; r < kSumRegisters; ++r) {
        const __m256i products = _mm256_madd_epi16(inputs, vectors(network.second[pair])[r]);
        sums[r] = _mm256_add_epi32(sums[r], products);
      }
    }
  }
  SecondSums result;
  for (int r = 0; r < kSumRegisters; ++r) {
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(result.data()) + r, sums[r]);
  }
  return result;
}
#endif

template <Isa isa>
Outputs run_network(const Network& network, const Accumulator& base,
                    std::span<const RowChange> changes) {
  const SecondSums sums = integer_layers<isa>(network, base, changes);
  std::array<float, kNarrow> units;
  for (int r = 0; r < kNarrow / kFloatLanes; ++r) {
    const FloatLanes sum =
        __builtin_convertvector(lanes(sums)[r], FloatLanes) * (1 / (kFirstScale * kSecondScale)) +
        lanes(network.second_bias)[r];
    lanes(units)[r] = sum > 0 ? sum : kLeak * sum;
  }
  return network.last.apply(units);
}

}  // namespace kiansom::shuanglu
