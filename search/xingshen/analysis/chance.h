// What an estimate says about the result of best play. scripts/fit-chance.py fits it.
#pragma once

#include "engine/xingshen/rules.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::xingshen {

struct Chances {
  double win = 0;
  double loss = 0;
};

// For a move from `position` that `engine` gives this estimate.
Chances chances_of(const Rules& rules, const Position& position, Score estimate, Engine engine);

}  // namespace kiansom::xingshen
