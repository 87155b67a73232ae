// Positions and throws as text. Every parser throws an InputError that names the cause.
#pragma once

#include <string>
#include <string_view>

#include "engine/shuanglu/rules.h"
#include "engine/shuanglu/situation.h"

namespace kiansom::shuanglu {

// "bar:1,24:2,13:5 / 8:3,6:5": the side on roll, then the other; horses not listed are borne off.
// A side may add "turned" once it has formed, and "stakes:N" for what it has won along the way.
// For backgammon, an XGID and the IDs of GNU Backgammon are read too.
Position parse_position(const Rules& rules, std::string_view text);
// The same, with the dice and the score that such an ID gives.
Situation parse_situation(const Rules& rules, std::string_view text);
std::string position_text(const Position& position);

// One side's horses, and nothing else.
Side parse_layout(std::string_view text);

// Refuses a position that the game does not allow.
void check_position(const Rules& rules, const Position& position);

// "bar", "off" or a point's number.
int parse_place(std::string_view text);
std::string place_text(int place);

// "3,1", "3-1", "3 1" or "31"; refuses a throw that `dice` cannot show.
Throw parse_throw(const Dice& dice, std::string_view text);
std::string throw_text(const Throw& thrown);

}  // namespace kiansom::shuanglu
