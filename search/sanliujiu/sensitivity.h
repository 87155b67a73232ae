// Whether a game's verdict is a finding, or only follows from our assumptions or from symmetry.
#pragma once

#include <span>
#include <vector>

#include "engine/sanliujiu/game_file.h"
#include "search/sanliujiu/fairness.h"

namespace kiansom::sanliujiu {

// Whether the game stays the same when every player moves on one seat, which proves it fair.
bool is_symmetric(const Rules& rules, const ThrowLaw& law);

struct Sensitivity {
  Odds odds;
  std::vector<Odds> readings;  // in order; fewer than were asked for if stopped
  Robustness robustness;
};

// The odds from the start under every reading, each by the method of `query`. A seat that hides at
// random does so under any reading; any other keeps its weights.
Sensitivity measure_readings(const Rules& rules, std::span<const OtherReading> readings,
                             const OddsQuery& query, const Control& control);

// The same question on a small budget, for a game whose `gap` is known. It stops at the first
// reading that overturns the verdict, and leaves open those that it has not settled. With
// kExactIfItFits the last few get the whole effort of `query`.
Robustness screen_readings(const Rules& rules, const Estimate& gap,
                           std::span<const OtherReading> readings, const OddsQuery& query,
                           const Control& control);

}  // namespace kiansom::sanliujiu
