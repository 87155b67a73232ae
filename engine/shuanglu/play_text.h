// Plays as text.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/shuanglu/turn.h"

namespace kiansom::shuanglu {

// "13/8", whether or not it hits.
std::string step_text(Step step);
// "13/8 24/23*": one step for each die, in an order that can be played. "pass" has no steps.
std::string play_text(const Play& play);

// The one of the `legal` plays from `position` that `text` means. Steps may come in any order, and
// be joined ("13/8" for 13/10 10/8), chained ("13/10*/8") or repeated ("8/5(2)"); stars are
// optional. The bar may be 25 and off 0, and dice that cannot be used "pass", "cannot move" or
// nothing. Throws an InputError that says why when there is none, or more than one.
const Play& parse_play(const Position& position, std::span<const Play> legal,
                       std::string_view text);

// "31: 8/5 6/5" has both parts, and "65:" an empty play. Without a colon it is all play.
struct WrittenTurn {
  std::optional<std::string> dice;
  std::string play;
};
WrittenTurn split_turn(std::string_view text);

}  // namespace kiansom::shuanglu
