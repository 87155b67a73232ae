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
    return evaluate_with(position, [&]() -> const Outlook& { return outlook; });
  }
  // Quicker while placing, which needs no Outlook.
  [[gnu::always_inline]] [[nodiscard]] Score evaluate(const Rules& rules,
                                                      const Position& position) const {
    return evaluate_with(position, [&] { return Outlook(rules, position); });
  }
  // For the side that makes the move, and decisive only if that ends the game.
  [[gnu::always_inline]] [[nodiscard]] Score evaluate(const Rules& rules, const Position& position,
                                                      Move move) const {
    const Position next = play(rules, position, move);
    const std::optional<Value> final = final_value(rules, next);
    return seen_from(position, next, final ? final_score(*final, 1) : evaluate(rules, next));
  }

 private:
  friend class MoveScorer;

  // What a point does to the patterns that it lies in, in bytes of rows. The ends of the lists
  // that are not needed do nothing.
  static constexpr int kPlacesOfACorner = 13;
  static constexpr int kPlacesOfAMidpoint = 7;
  struct Reach {
    std::uint32_t place = 0;
    std::uint32_t by_enemy_stone = 0;  // on the empty point
    std::uint32_t by_cover = 0;        // on a stone of the side to move
  };

  static constexpr Score kLargestCorrection = 1500;

  static constexpr int kLanes = 16;  // one AVX2 register
  static constexpr int kVectors = Weights::kWidth / kLanes;
  using Vector = std::int16_t __attribute__((vector_size(2 * kLanes)));

  struct Sum {
    const char* rows;          // picked by their offsets in bytes
    Vector total[kVectors]{};  // NOLINT(*-c-arrays): a template would drop the vector attribute

    [[gnu::always_inline]] [[nodiscard]] const Vector* row(std::size_t offset) const {
      return reinterpret_cast<const Vector*>(rows + offset);
    }
    [[gnu::always_inline]] void operator()(std::size_t offset) {
#pragma GCC unroll 4
      for (int i = 0; i < kVectors; ++i) total[i] += row(offset)[i];
    }
    [[gnu::always_inline]] void replace(std::uint32_t old_offset, std::uint32_t offset) {
#pragma GCC unroll 4
      for (int i = 0; i < kVectors; ++i) total[i] += row(offset)[i] - row(old_offset)[i];
    }
  };

  template <typename GetOutlook>
  [[gnu::always_inline]] [[nodiscard]] Score evaluate_with(const Position& position,
                                                           GetOutlook outlook) const {
    constexpr std::uint32_t kStride = sizeof(Weights::Row);
    Sum broad{rows_.as<const char>()};
    Sum narrow{rows_.as<const char>()};
    if (position.phase == Phase::kSlide) {
      features_.for_each_sliding<kStride>(position, outlook(), broad);
    } else {
      features_.for_each_broad<kStride>(position, broad);
      features_.for_each_narrow<kStride>(position, narrow);
      if (has_retired_rows_) [[unlikely]]
        Features::for_each_retired<kStride>(position, outlook(), broad);
    }
    return score_of(broad, narrow, Features::stage(position),
                    position.own_material() - position.enemy_material());
  }

  [[gnu::always_inline]] [[nodiscard]] Score score_of(const Sum& a, const Sum& b, int stage,
                                                      int lead) const {
    const auto learned =
        static_cast<Score>(weighed_squares(a, b, outputs_[stage]) /
                           (std::int64_t{Weights::kRowUnit} * Weights::kOutputUnit));
    return Weights::kStone * lead + std::clamp(learned, -kLargestCorrection, kLargestCorrection);
  }

  void find_reaches();

  [[gnu::always_inline]] static std::int64_t weighed_squares(const Sum& a, const Sum& b,
                                                             const Weights::Row& weights) {
#if defined(__SSE2__)
    // NOLINTBEGIN(portability-simd-intrinsics): no portable spelling gives a multiply-and-add
    const auto half = [](const Vector& whole, int high) {
      return reinterpret_cast<__m128i>(
          high == 0 ? __builtin_shufflevector(whole, whole, 0, 1, 2, 3, 4, 5, 6, 7)
                    : __builtin_shufflevector(whole, whole, 8, 9, 10, 11, 12, 13, 14, 15));
    };
    __m128i total = _mm_setzero_si128();
#pragma GCC unroll 8
    for (int i = 0; i < 2 * kVectors; ++i) {
      const __m128i sum = _mm_adds_epi16(half(a.total[i / 2], i % 2), half(b.total[i / 2], i % 2));
      const __m128i held = _mm_min_epi16(_mm_max_epi16(sum, _mm_setzero_si128()),
                                         _mm_set1_epi16(Weights::kLargestSum));
      static_assert(Weights::kRowUnit << (4 + 5) == 1 << 16);
      const __m128i squares = _mm_mulhi_epu16(_mm_slli_epi16(held, 4), _mm_slli_epi16(held, 5));
      total = _mm_add_epi32(
          total,
          _mm_madd_epi16(squares, _mm_loadu_si128(reinterpret_cast<const __m128i*>(&weights) + i)));
    }
    // The last addition could overflow 32 bits.
    total = _mm_add_epi32(total, _mm_shuffle_epi32(total, 0b01'00'11'10));
    return std::int64_t{_mm_cvtsi128_si32(total)} + _mm_cvtsi128_si32(_mm_shuffle_epi32(total, 1));
    // NOLINTEND(portability-simd-intrinsics)
#else
    std::int64_t total = 0;
    for (int i = 0; i < Weights::kWidth; ++i) {
      const int sum = a.total[i / kLanes][i % kLanes] + b.total[i / kLanes][i % kLanes];
      const std::int64_t held = std::clamp(sum, 0, Weights::kLargestSum);
      total += held * held / Weights::kRowUnit * weights[i];
    }
    return total;
#endif
  }

  SymmetryGroup group_;
  const Features& features_;
  LargeMemory rows_;  // a Weights::Row for each of Features::rows()
  std::array<Weights::Row, Features::kStages> outputs_;
  bool has_retired_rows_;
  bool is_incremental_;  // while placing: its rows are patterns, and all fit one sum of 16 bits
  std::array<std::array<Reach, kPlacesOfACorner>, kPoints> reaches_{};
};

// `network`, or the built-in one if it is null. Throws InputError if it cannot serve the rules.
const Network& network_for(const Rules& rules, const Network* network);

}  // namespace kiansom::xingshen
