// Play from which no seat gains by departing alone.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "search/common/control.h"
#include "search/sanliujiu/graph.h"
#include "search/sanliujiu/plans.h"

namespace kiansom::sanliujiu {

inline constexpr double kExploitabilityAim = 1e-4;
inline constexpr double kUnlimitedSeconds = 1e9;  // the clock cannot count to infinity

struct WeightedPlan {
  Plan plan;
  double weight = 0;
};

struct SeatPlay {
  Hold hold;                        // in the first position
  std::vector<WeightedPlan> plans;  // the same, with the guesses
  double win = 0;
  double best_reply_gain = 0;
};

struct JointPlay {
  std::vector<SeatPlay> seats;
  // The most that one seat adds to its chance of winning by a reply that depends on the position.
  double exploitability = 0;
};

struct Equilibrium {
  JointPlay steady;                  // steady_profile throughout, and choices at random
  JointPlay best;                    // the least exploitable play found
  std::uint64_t adapted_states = 0;  // where `best` hides or guesses otherwise than `steady`
  bool adapts_choices = false;
  bool cut_short = false;  // by the time limit or the stop flag
};

// Works back from the end of the game, solving each position's throw with the values of the
// positions that follow; with cycles, again and again until nothing changes. Exploitability is then
// measured by a separate pass, which `seconds` and the stop flag do not cut short.
Equilibrium find_equilibrium(const Graph& graph, double seconds, const Control& control);

// The same, but once `control` stops, measuring has less than half a second more. The result is the
// best play that was measured, if any was.
std::optional<Equilibrium> equilibrium_until_stopped(const Graph& graph, double seconds,
                                                     const Control& control);

}  // namespace kiansom::sanliujiu
