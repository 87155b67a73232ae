// Seeded experiments on the tables: that won positions get won, and the players' two sayings.
#pragma once

#include <cstdint>
#include <optional>

#include "search/common/control.h"
#include "search/common/statistics.h"
#include "search/xingshen/tables/tablebase.h"

namespace kiansom::xingshen {

// Positions are drawn evenly from the slices that the tables cover without a gap. A study that is
// stopped reports on the samples that it has.
struct StudyRequest {
  int samples = 1000;
  std::uint64_t seed = 1;
  Control control;
};

struct ConversionStudy {
  int games = 0;
  int won = 0;
  int longest_game = 0;  // in plies
};

// Plays won positions out under the draw rules, the loser always putting off the next capture.
ConversionStudy study_conversion(const Tablebase& tables, const StudyRequest& request);

struct RunningSomStudy {
  int positions = 0;
  int won = 0;
  std::optional<Position> counter_example;  // the lost one with the fewest stones
};

// Samples positions in which the side to move can run an īⁿ-oaiⁿ-som, and has no fewer stones.
RunningSomStudy study_running_soms(const Tablebase& tables, const StudyRequest& request);

inline constexpr int kStudyStrongDepth = 6;
inline constexpr int kStudyWeakDepth = 2;

// The score of a player that places with a strong search and slides with a weak one, against one
// that does the opposite. Each random opening of four plies is played with both colours.
MeanTally study_placing_against_sliding(const Rules& rules, const StudyRequest& request);

}  // namespace kiansom::xingshen
