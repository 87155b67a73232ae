// Simulated games and matches between two strategies. Every result is for the first strategy, and
// depends on the seed but not on the threads. A stop drops the games in progress and all after
// them, so it may leave no trial at all.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "search/common/control.h"
#include "search/common/statistics.h"
#include "search/shuanglu/aim.h"
#include "search/shuanglu/game.h"

namespace kiansom::shuanglu {

struct Contest {
  Start start;
  // Play on until a side leads with the target or more. Who starts each later game is drawn by lot.
  std::optional<MatchState> match;
  // Play each set of dice twice, with the strategies changing seats. Otherwise the first strategy
  // is always on roll at the start.
  bool paired = false;
  // Measures luck and takes it out of single games; may be null.
  const Evaluator* luck_judge = nullptr;

  std::uint64_t trials = 0;         // games or matches; rounded up to whole pairs
  std::optional<double> precision;  // stop once the 95% margin of `win` is this small
  std::uint64_t seed = 0;
  Aim aim;  // of the side on roll, in single games
};

struct ContestResult {
  std::uint64_t trials = 0;
  Estimate win;
  Estimate loss;
  Estimate equity;  // net stakes a trial
  // These are plain counts, with the luck left in.
  std::uint64_t voids = 0;
  std::uint64_t cut_short = 0;  // those of the voids that were stopped, and not blocked
  std::uint64_t sweeps_won = 0;
  std::uint64_t sweeps_lost = 0;
  Estimate throws;  // a trial
  bool interrupted = false;
  double seconds = 0;
  Worth mean;           // with the chances of sweeps, and the luck taken out as from `win`
  Estimate void_share;  // what `win` and `loss` leave
  Estimate edge;        // `win` less `loss`
};

// An equity as the other side sees it.
inline Estimate negated(const Estimate& equity) {
  return {-equity.value, equity.standard_error, -equity.high, -equity.low};
}

ContestResult run_contest(const Rules& rules, const Strategy& first, const Strategy& second,
                          const Contest& contest, const Control& control);

// What one game or match costs, in the units of Strategy::effort.
double trial_effort(const Rules& rules, const Strategy& first, const Strategy& second,
                    const Contest& contest);

// A number of games that takes a few seconds.
std::uint64_t quick_games(const Strategy& first, const Strategy& second);

}  // namespace kiansom::shuanglu
