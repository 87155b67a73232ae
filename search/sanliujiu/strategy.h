// How many stones to hide: against given habits, and against players who do their best.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "search/sanliujiu/balance.h"
#include "search/sanliujiu/equilibrium.h"
#include "search/sanliujiu/stop_check.h"

namespace kiansom::sanliujiu {

// What one seat can do when the others keep their habits.
struct HabitReply {
  double win = 0;  // by its own habit
  // The best fixed habit found. Where there are guesses, it makes those that win the most throws.
  Hold fixed_hold;
  double fixed_win = 0;
  Plan first_plan;  // of the best reply, which depends on the position
  double best_win = 0;
};

struct StrategyQuery {
  Position start;
  Habits habits;
  double seconds = 120;  // for all of the work
  std::uint64_t seed = 1;
  std::size_t max_states = kDefaultMaxStates;
};

struct Strategy {
  Odds odds;  // by the habits
  Equilibrium equilibrium;
  std::vector<HabitReply> replies;  // by seat; empty when stopped or too large
  std::vector<Remedy> remedies;     // only from the start of the game

  // Set when the game's positions do not fit. The equilibrium is then neutral hiding, whose
  // exploitability by hiding is nil on any board, and its wins are simulated.
  std::optional<std::string> too_large;
  std::vector<Estimate> simulated_wins;
  Message too_large_words;  // `too_large`, for any language

  bool interrupted = false;  // by the time or a stop, so that replies or remedies may be missing
  // False when that came before any play was measured. The equilibrium is then just the habits.
  bool measured = true;
};

// A seat is taken to care only for finishing first. Throws InputError for a game that is too large
// and has no neutral hiding.
Strategy find_strategy(const Rules& rules, const StrategyQuery& query, const Control& control);

// Throws Stopped if `control` stops.
HabitReply reply_to_habits(const Graph& graph, const Habits& habits, int seat,
                           const Control& control = {});

}  // namespace kiansom::sanliujiu
