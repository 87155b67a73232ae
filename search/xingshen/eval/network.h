#pragma once

#include <algorithm>
#include <filesystem>
#include <memory>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

#include "search/common/large_memory.h"
#include "search/xingshen/eval/weights.h"

namespace kiansom::xingshen {

// Weights laid out for the search. All of its arithmetic is in integers, so every processor gives
// the same scores.
class Network {
 public:
  explicit Network(const Weights& weights);

  // The built-in network of these rules, or of the nearest built-in rule set.
  static const Network& builtin(const Rules& rules);

  // Throws InputError.
  static std::shared_ptr<const Network> read(const std::filesystem::path& path);

  [[nodiscard]] SymmetryGroup group() const { return group_; }

  // For the side to move, and never decisive.
  [[gnu::always_inline]] [[nodiscard]] Score evaluate(const Position& position,
                                                      const Outlook& outlook) const {
    Sum sum{rows_.as<const Vector>()};
    features_.for_each(position, outlook, sum);
    const int learned = weighed_squares(sum.total, outputs_[Features::stage(position)]);
    return Weights::kStone * (position.own_material() - position.enemy_material()) +
           std::clamp(learned / (Weights::kRowUnit * Weights::kOutputUnit), -kLargestCorrection,
                      kLargestCorrection);
  }
  [[gnu::always_inline]] [[nodiscard]] Score evaluate(const Rules& rules,
                                                      const Position& position) const {
    return evaluate(position, Outlook(rules, position));
  }

 private:
  static constexpr Score kLargestCorrection = 1500;

  using Vector = std::int16_t __attribute__((vector_size(sizeof(Weights::Row))));
  using Half = std::int16_t __attribute__((vector_size(16)));

  struct Sum {
    const Vector* rows;
    Vector total{};
    [[gnu::always_inline]] void operator()(std::size_t row) { total += rows[row]; }
  };

  [[gnu::always_inline]] static int weighed_squares(const Vector& sums,
                                                    const Weights::Row& weights) {
#if defined(__SSE2__)
    // NOLINTBEGIN(portability-simd-intrinsics): no portable spelling gives a multiply-and-add
    const auto weigh = [&](Half half, int first) {
      const __m128i held =
          _mm_min_epi16(_mm_max_epi16(reinterpret_cast<__m128i>(half), _mm_setzero_si128()),
                        _mm_set1_epi16(Weights::kLargestSum));
      static_assert(Weights::kRowUnit << (4 + 5) == 1 << 16);
      return _mm_madd_epi16(_mm_mulhi_epu16(_mm_slli_epi16(held, 4), _mm_slli_epi16(held, 5)),
                            _mm_loadu_si128(reinterpret_cast<const __m128i*>(&weights[first])));
    };
    __m128i total =
        _mm_add_epi32(weigh(__builtin_shufflevector(sums, sums, 0, 1, 2, 3, 4, 5, 6, 7), 0),
                      weigh(__builtin_shufflevector(sums, sums, 8, 9, 10, 11, 12, 13, 14, 15), 8));
    total = _mm_add_epi32(total, _mm_shuffle_epi32(total, 0b01'00'11'10));
    return _mm_cvtsi128_si32(_mm_add_epi32(total, _mm_shuffle_epi32(total, 1)));
    // NOLINTEND(portability-simd-intrinsics)
#else
    int total = 0;
    for (int i = 0; i < Weights::kWidth; ++i) {
      const int held = std::clamp<int>(sums[i], 0, Weights::kLargestSum);
      total += held * held / Weights::kRowUnit * weights[i];
    }
    return total;
#endif
  }

  SymmetryGroup group_;
  const Features& features_;
  LargeMemory rows_;  // a Vector for each of Features::rows()
  std::array<Weights::Row, Features::kStages> outputs_;
};

// `network`, or the built-in one if it is null. Throws InputError if it cannot serve the rules.
const Network& network_for(const Rules& rules, const Network* network);

}  // namespace kiansom::xingshen
