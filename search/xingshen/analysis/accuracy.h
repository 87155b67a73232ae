// The engines against the truth: how often a search without tables keeps a solved position's value.
#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "search/xingshen/analysis/studies.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::xingshen {

// With more empty points than this, a position is studied only if the book has its value.
inline constexpr int kMostEmptyInAccuracyStudy = 17;

struct PhaseAccuracy {
  int positions = 0;
  std::array<int, 2> kept{};  // by Engine

  PhaseAccuracy& operator+=(const PhaseAccuracy& more) {
    positions += more.positions;
    kept = {kept[0] + more.kept[0], kept[1] + more.kept[1]};
    return *this;
  }
};

struct AccuracyStudy {
  PhaseAccuracy placing;
  PhaseAccuracy sliding;
};

struct AccuracyByPly {
  std::map<int, PhaseAccuracy> placing;  // by the plies played
  PhaseAccuracy sliding;

  [[nodiscard]] AccuracyStudy by_phase() const;
};

// Takes one position from each of many close games, placing and sliding by turns, if some move
// there loses value. Each engine searches it afresh on one thread, once within each of `limits`.
// Placing positions start at ply 3 and need all the tables; with fewer, it takes only the sliding
// positions that they cover.
std::vector<AccuracyByPly> study_accuracy_by_ply(const Tablebase& tables,
                                                 std::span<const Limits> limits,
                                                 const StudyRequest& request);
AccuracyStudy study_accuracy(const Tablebase& tables, const Limits& limits,
                             const StudyRequest& request);

}  // namespace kiansom::xingshen
