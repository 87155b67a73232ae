// The engines against the truth: how often a search without tables keeps a solved position's value.
#pragma once

#include <array>

#include "search/xingshen/analysis/studies.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::xingshen {

// Earlier positions take too long to prove by the thousand.
inline constexpr int kMostEmptyInAccuracyStudy = 16;

struct PhaseAccuracy {
  int positions = 0;
  std::array<int, 2> kept{};  // by Engine
};

struct AccuracyStudy {
  PhaseAccuracy placing;
  PhaseAccuracy sliding;
};

// Takes one position from each of many close games of self-play, placing and sliding by turns, if
// some move there loses value. Each engine searches it afresh on one thread. Placing positions
// need all the tables; with fewer, it takes only the sliding positions that they cover.
AccuracyStudy study_accuracy(const Tablebase& tables, const Limits& limits,
                             const StudyRequest& request);

}  // namespace kiansom::xingshen
