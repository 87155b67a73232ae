// A play that is made one step at a time, as on a real board.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/shuanglu/turn.h"

namespace kiansom::shuanglu {

// One order in which the steps of a legal play can be made.
struct Way {
  Play play;
  // Those of the throw, in the order of their use; any that are not used come last.
  std::array<std::uint8_t, kMaxSteps> numbers{};
};

// Every way of playing `thrown` that begins with the steps `made`, whose hits need not be marked.
// None if they lead to no legal play; one without steps if the throw cannot be used.
std::vector<Way> ways_to_play(const Rules& rules, const Position& position, const Throw& thrown,
                              std::span<const Step> made = {});

}  // namespace kiansom::shuanglu
