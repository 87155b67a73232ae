// Grading the throws and plays of a record. Equities are those of each game's Aim.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/shuanglu/transcript.h"
#include "search/common/control.h"
#include "search/shuanglu/strategies.h"

namespace kiansom::shuanglu {

enum class Grade : std::uint8_t { kForced, kGood, kError, kBlunder };

// The least losses that earn those grades, where a plain win is worth 1.
inline constexpr double kErrorLoss = 0.02;
inline constexpr double kBlunderLoss = 0.08;

struct GradedTurn {
  std::size_t game = 0;  // indexes into the transcript
  std::size_t entry = 0;
  double luck = 0;  // how much better the throw was than the average one, by the evaluator alone
  Grade grade = Grade::kForced;
  Play best;
  double loss = 0;  // against that
};

struct SideReview {
  int throws = 0;
  int choices = 0;  // throws with more than one play
  int errors = 0;   // blunders included
  int blunders = 0;
  double loss = 0;
  double luck = 0;

  [[nodiscard]] double error_rate() const { return choices > 0 ? loss / choices : 0; }
};

struct Review {
  std::vector<GradedTurn> turns;    // in order; after a stop, those that were finished
  std::array<SideReview, 2> sides;  // by colour
  bool interrupted = false;
};

// The best play is that of `advise` at this depth, and the one that was made is searched as deeply.
Review review_transcript(const Judge& judge, const Transcript& transcript, int depth,
                         const Control& control);

}  // namespace kiansom::shuanglu
