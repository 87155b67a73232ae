#pragma once

#include "search/xingshen/tree/analysis.h"

namespace kiansom::xingshen {

// How hard an engine looked at each move that it scored.
struct SearchEffort {
  Engine engine = Engine::kAlphaBeta;
  double nodes = 1;
};

// The probability that a move from `position` with this estimate wins with best play.
double win_chance(const Position& position, Score estimate, SearchEffort effort);

}  // namespace kiansom::xingshen
