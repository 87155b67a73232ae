// Strength from pairs of games. The two games of an opening are not independent, so the pair is
// the unit of every error and test.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "search/common/statistics.h"

namespace kiansom {

// How many pairs gave the first player 0, 1/2, 1, 3/2 and 2 points.
using PairCounts = std::array<std::uint64_t, 5>;

// The first player's share of the points.
Estimate score_of(const PairCounts& pairs);

// Nothing for a score of 0 or 1, which no finite difference gives.
std::optional<double> elo_of(double score);

// Tests a difference of `elo0` against one of `elo1`, wrongly 5% of the time either way.
struct SequentialTest {
  enum class Verdict : std::uint8_t { kUndecided, kElo0, kElo1 };
  static constexpr double kBound = 2.9444389791664403;  // log(0.95 / 0.05)

  double elo0 = 0;
  double elo1 = 10;

  [[nodiscard]] double log_likelihood_ratio(const PairCounts& pairs) const;
  [[nodiscard]] Verdict verdict(const PairCounts& pairs) const;
};

}  // namespace kiansom
