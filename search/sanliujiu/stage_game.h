// One throw as a game of its own.
#pragma once

#include <optional>
#include <span>

#include "search/sanliujiu/restricted_game.h"

namespace kiansom::sanliujiu {

// A profile in which no seat gains more than `tolerance` by playing otherwise, or failing that (or
// when stopped) the nearest one met. It starts from the plans of each of `starts` in turn, and adds
// best replies as they are needed.
Profile solve_throw(PlanBook& book, const Phase& phase, const Stakes& stakes,
                    std::span<const Profile* const> starts, double tolerance,
                    const Control& control = {});

// Stakes by which each seat cares only for its own steps.
Stakes own_steps_stakes(const Rules& rules);

// Hiding so that no seat alone can change who is likely to move, such as 1, 2 or 3 at random with
// the usual groups; or can, but never to move itself. That is an equilibrium on any board.
std::optional<Profile> neutral_profile(PlanBook& book, const Phase& phase);

// Sound play that ignores the board: neutral if possible, else an equilibrium for winning the
// throw, or the nearest to one that was met before a stop.
Profile steady_profile(PlanBook& book, const Phase& phase, const Control& control = {});

}  // namespace kiansom::sanliujiu
