// Ranking every play of a throw.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "search/common/control.h"
#include "search/common/statistics.h"
#include "search/shuanglu/race_solver.h"
#include "search/shuanglu/strategies.h"

namespace kiansom::shuanglu {

struct HintPlan {
  int depth = 1;            // of the search, for the promising plays
  std::uint64_t games = 0;  // then play out the best few this often, with the luck taken out
  std::uint64_t seed = 0;
  std::optional<MatchState> match;  // to play for, as in Aim
};

// A play's worth to the side that makes it, and how that was found.
struct Advice {
  Play play;
  Worth worth;
  int depth = 0;
  std::uint64_t games = 0;
  double equity_error = 0;  // the standard error, when it was played out
  Estimate sampled_equity;  // these too: two figures of `worth`, with their intervals
  Estimate sampled_win;
};

// Best first. Unless `control` stops it, the first has had the closest look that the plan allows.
std::vector<Advice> advise(const Judge& judge, const Position& position, const Throw& thrown,
                           const HintPlan& plan, const Control& control);

// The same from `solver`; `seat` is as in RaceSolver::worth.
std::vector<Advice> advise(const Rules& rules, const RaceSolver& solver, const Position& position,
                           const Throw& thrown, int seat = 0);

}  // namespace kiansom::shuanglu
