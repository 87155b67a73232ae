#include "search/shuanglu/deep_network.h"

#include <bit>

#ifdef __x86_64__
#include <immintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace kiansom::shuanglu {
namespace {

using SignedLanes [[gnu::vector_size(32), gnu::aligned(2), gnu::may_alias]] = std::int16_t;
// Unsigned, so that sums wrap around.
using SumLanes [[gnu::vector_size(32), gnu::aligned(4), gnu::may_alias]] = std::uint32_t;

// The three operations that the compiler's vectors lack.
template <Isa isa>
struct LaneOps {
#ifdef __wasm_simd128__
  static __v128_u* halves(void* whole) { return static_cast<__v128_u*>(whole); }
  static const __v128_u* halves(const void* whole) { return static_cast<const __v128_u*>(whole); }

  static void add_fraction(ShortLanes& sum, const ShortLanes& a, const ShortLanes& b) {
    for (const int half : {0, 1}) {
      const v128_t product = wasm_i16x8_q15mulr_sat(halves(&a)[half], halves(&b)[half]);
      halves(&sum)[half] = wasm_i16x8_add(halves(&sum)[half], product);
    }
  }
  static void add_pairs(SumLanes& sum, const ShortLanes& weights, std::uint32_t pair) {
    for (const int half : {0, 1}) {
      const v128_t product = wasm_i32x4_dot_i16x8(halves(&weights)[half], wasm_u32x4_splat(pair));
      halves(&sum)[half] = wasm_i32x4_add(halves(&sum)[half], product);
    }
  }
  static unsigned active_pairs(const ShortLanes& units) {
    return wasm_i32x4_bitmask(wasm_i32x4_gt(halves(&units)[0], v128_t{})) |
           wasm_i32x4_bitmask(wasm_i32x4_gt(halves(&units)[1], v128_t{})) << 4;
  }
#else
  static int signed_lane(std::uint32_t bits) { return static_cast<std::int16_t>(bits); }

  // Adds a * b / 2^15, rounded.
  static void add_fraction(ShortLanes& sum, const ShortLanes& a, const ShortLanes& b) {
    for (int lane = 0; lane < kShortLanes; ++lane) {
      const int product = (signed_lane(a[lane]) * signed_lane(b[lane]) + (1 << 14)) >> 15;
      sum[lane] = static_cast<std::uint16_t>(sum[lane] + product);
    }
  }
  // Adds to each sum its two weights times the two units of `pair`.
  static void add_pairs(SumLanes& sum, const ShortLanes& weights, std::uint32_t pair) {
    for (int lane = 0; lane < kFloatLanes; ++lane) {
      sum[lane] += static_cast<std::uint32_t>(signed_lane(weights[2 * lane]) * signed_lane(pair)) +
                   signed_lane(weights[2 * lane + 1]) * signed_lane(pair >> 16);
    }
  }
  // A bit for each pair of units that is not at rest.
  static unsigned active_pairs(const ShortLanes& units) {
    unsigned active = 0;
    for (int lane = 0; lane < kShortLanes; ++lane) active |= (units[lane] != 0 ? 1 : 0) << lane / 2;
    return active;
  }
#endif
};

#ifdef __x86_64__
template <>
struct LaneOps<Isa::kAvx2> {
  KIANSOM_AVX2 static void add_fraction(ShortLanes& sum, const ShortLanes& a, const ShortLanes& b) {
    sum += ShortLanes(_mm256_mulhrs_epi16(__m256i(a), __m256i(b)));
  }
  KIANSOM_AVX2 static void add_pairs(SumLanes& sum, const ShortLanes& weights, std::uint32_t pair) {
    sum += SumLanes(_mm256_madd_epi16(__m256i(weights), __m256i(SumLanes{} + pair)));
  }
  KIANSOM_AVX2 static unsigned active_pairs(const ShortLanes& units) {
    return _mm256_movemask_ps(__m256(IntLanes(units) > 0));
  }
};
#endif

// The measures that are not zero, as factors of their rows.
class ScaledRows {
 public:
  struct Entry {
    int row;
    std::uint16_t factor;
  };

  explicit ScaledRows(const Measures& measures) {
    for (int index = 0; index < kMeasures; ++index) {
      const auto factor = static_cast<std::uint16_t>(measures[index] * kDeepFactorScale);
      entries_[count_] = {kRows + index, factor};
      count_ += static_cast<std::size_t>(factor != 0);
    }
  }
  [[nodiscard]] std::span<const Entry> list() const { return {entries_.data(), count_}; }

 private:
  std::array<Entry, kMeasures> entries_;
  std::size_t count_ = 0;
};

template <Isa isa>
Outputs run_deep(const DeepNetwork& network, const DeepInputs& inputs) {
  using Ops = LaneOps<isa>;
  constexpr int kBlock = 8;  // vectors that fit in registers; they hold 64 pairs of units
  constexpr int kSumVectors = kDeepNarrow / kFloatLanes;
  constexpr auto kMostSum = static_cast<std::int16_t>(kDeepLimit * kDeepSumScale);
  constexpr auto kToFactor = static_cast<std::uint16_t>(kDeepFactorScale / kDeepSumScale);

  const ScaledRows scaled(inputs.measures);
  alignas(64) std::array<std::uint32_t, kDeepWide / 2> pairs;
  std::array<std::uint64_t, kDeepWide / kShortLanes / kBlock> active{};
  for (std::size_t block = 0; block < active.size(); ++block) {
    const std::size_t first = block * kBlock;
    ShortLanes sums[kBlock] = {};
    for (const Row row : inputs.active.rows()) {
      for (int r = 0; r < kBlock; ++r) sums[r] += lanes(network.first[row])[first + r];
    }
    for (const auto& [row, factor] : scaled.list()) {
      const ShortLanes factors = ShortLanes{} + factor;
#pragma GCC unroll 8
      for (int r = 0; r < kBlock; ++r) {
        Ops::add_fraction(sums[r], lanes(network.first[row])[first + r], factors);
      }
    }
#pragma GCC unroll 8
    for (int r = 0; r < kBlock; ++r) {
      const auto sum = SignedLanes(sums[r]);
      const SignedLanes above = sum > 0 ? sum : 0;
      const ShortLanes factor = ShortLanes(above < kMostSum ? above : kMostSum) * kToFactor;
      ShortLanes units = {};
      Ops::add_fraction(units, factor, factor);
      reinterpret_cast<ShortLanes*>(pairs.data())[first + r] = units;
      active[block] |= std::uint64_t{Ops::active_pairs(units)} << (kShortLanes / 2 * r);
    }
  }

  SumLanes sums[kSumVectors] = {};
  for (std::size_t block = 0; block < active.size(); ++block) {
    for (std::uint64_t left = active[block]; left != 0; left &= left - 1) {
      const std::size_t pair = 64 * block + std::countr_zero(left);
#pragma GCC unroll 8
      for (int r = 0; r < kSumVectors; ++r) {
        Ops::add_pairs(sums[r], lanes(network.second[pair])[r], pairs[pair]);
      }
    }
  }
  std::array<float, kDeepNarrow> units;
#pragma GCC unroll 8
  for (int r = 0; r < kSumVectors; ++r) {
    lanes(units)[r] = __builtin_convertvector(IntLanes(sums[r]), FloatLanes) *
                          (1 / (kDeepUnitScale * kDeepSecondScale)) +
                      lanes(network.second_bias)[r];
  }
  for (float& unit : units) unit = above_zero(unit) * above_zero(unit);
  return network.last.apply(units);
}

}  // namespace

Outputs DeepNetwork::outputs(const Rules& rules, const Position& position, Isa isa) const {
  return run_for(isa, [&](auto chosen) {
    return run_deep<chosen.value>(*this, {rules, position});
  });
}

}  // namespace kiansom::shuanglu
