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
  int claims = 1;  // the verdicts, this one too, that must hold together
  bool splits_bias = true;
};

struct Assessment {
  Odds odds;
  std::optional<Fairness> fairness;  // only from the start of the game
};

// Throws InputError, with the size, when an exact answer is required and does not fit. When stopped
// before an exact answer is known, it gives a small simulation.
Assessment assess(const Rules& rules, const OddsQuery& query, const Control& control);

// The verdict and the gap, without biases. The gap's interval allows for picking the best and the
// worst of all the seats, and for `claims` such intervals at once.
Fairness judge_fairness(const Odds& odds, int claims);
Fairness judge_fairness(const Odds& odds);

// Whether every seat wins each kind of throw equally often, all through the game.
bool throws_are_even(const Rules& rules, const ThrowLaw& law);
// Apart from rounding.
bool same_chances(const Chances& first, const Chances& second);

}  // namespace kiansom::sanliujiu
