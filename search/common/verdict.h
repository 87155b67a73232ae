// Whether a game is fair, and whether that verdict outlives another reading of its record. A gap is
// the best side's chance of winning less the worst side's.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/common/message.h"
#include "search/common/statistics.h"

namespace kiansom {

inline constexpr double kFairGap = 0.01;
inline constexpr double kUnfairGap = 0.05;

enum class GapVerdict { kFair, kSlightlyUnfair, kUnfair, kUnclear };

constexpr GapVerdict verdict_at(double gap) {
  if (gap <= kFairGap) return GapVerdict::kFair;
  return gap <= kUnfairGap ? GapVerdict::kSlightlyUnfair : GapVerdict::kUnfair;
}

// Unclear unless the whole interval agrees.
constexpr GapVerdict judge_gap(const Estimate& gap) {
  return verdict_at(gap.low) == verdict_at(gap.high) ? verdict_at(gap.low) : GapVerdict::kUnclear;
}

// What takes the place of kZ95 when so many intervals must all hold at once (Bonferroni).
inline double simultaneous_z(int claims) {
  double low = kZ95;
  double high = 10;
  while (claims > 1 && high - low > 1e-9) {
    const double z = (low + high) / 2;
    (std::erfc(z / std::sqrt(2.0)) * claims > 0.05 ? low : high) = z;
  }
  return low;
}

struct ReadingGap {
  std::string name;
  Message about;  // a sentence: what this reading takes the rule to be
  Estimate gap;
};

enum class Survival : std::uint8_t { kSurvives, kOverturned, kOpen };

// A game's gap, beside its gap under each other reading.
struct Robustness {
  Estimate gap;
  bool by_symmetry = false;  // no side differs from another, so the gap is 0 on any such board
  std::vector<ReadingGap> readings;

  [[nodiscard]] Survival survival_under(const ReadingGap& reading) const {
    const GapVerdict verdict = judge_gap(gap);
    if (verdict == GapVerdict::kUnclear) return Survival::kOpen;
    if (judge_gap(reading.gap) == verdict) return Survival::kSurvives;
    return verdict < verdict_at(reading.gap.low) || verdict > verdict_at(reading.gap.high)
               ? Survival::kOverturned
               : Survival::kOpen;
  }

  // Those that move the gap most come first.
  [[nodiscard]] std::vector<ReadingGap> readings_with(Survival survival) const {
    std::vector<ReadingGap> found = readings;
    std::erase_if(found, [&](const ReadingGap& each) { return survival_under(each) != survival; });
    std::ranges::stable_sort(
        found, {}, [&](const ReadingGap& each) { return -std::abs(each.gap.value - gap.value); });
    return found;
  }

  [[nodiscard]] Survival survival() const {
    if (!readings_with(Survival::kOverturned).empty()) return Survival::kOverturned;
    return readings_with(Survival::kOpen).empty() ? Survival::kSurvives : Survival::kOpen;
  }
};

}  // namespace kiansom
