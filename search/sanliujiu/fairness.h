// The odds of a game by the method asked for, and what makes them uneven.
#pragma once

#include <optional>
#include <vector>

#include "search/common/verdict.h"
#include "search/sanliujiu/simulator.h"

namespace kiansom::sanliujiu {

using kiansom::kFairGap;
using kiansom::kUnfairGap;
using Verdict = GapVerdict;

// A seat's chance of winning, less an even share, in two parts that add up to it.
struct Bias {
  Estimate board;   // what remains when all seats win throws equally often
  Estimate groups;  // the rest: the number groups, as the habits bring them up
};

struct Fairness {
  Verdict verdict = Verdict::kUnclear;
  Estimate gap;
  int best_seat = 0;
  int worst_seat = 0;
  std::vector<Bias> biases;  // empty when stopped before they were known
};

enum class Method { kSimulation, kExact, kExactIfItFits };

struct OddsQuery {
  Position start;
  Habits habits;
  Method method = Method::kSimulation;
  Sample sample;
  std::size_t max_states = kDefaultMaxStates;
};

struct Assessment {
  Odds odds;
  std::optional<Fairness> fairness;  // only from the start of the game
};

// Throws InputError, with the size, when an exact answer is required and does not fit. When stopped
// before an exact answer is known, it gives a small simulation.
Assessment assess(const Rules& rules, const OddsQuery& query, const Control& control);

// The verdict and the gap, without biases.
Fairness judge_fairness(const Odds& odds);

}  // namespace kiansom::sanliujiu
