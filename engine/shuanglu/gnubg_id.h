// GNU Backgammon's position IDs: 80 bits in base 64. For the side not on roll and then the side on
// roll, each place from point 1 to the bar is a 1 for every horse and then a 0. A match ID holds
// the dice, the score and the cube in 72 bits more.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "engine/shuanglu/rules.h"
#include "engine/shuanglu/situation.h"

namespace kiansom::shuanglu {

// Only backgammon has them.
inline bool has_gnubg_ids(const Rules& rules) {
  return rules.id == "backgammon" && rules.horses <= 15;
}

// Fourteen characters of base 64, perhaps followed by ":" and a match ID.
bool looks_like_gnubg_id(std::string_view text);

// The horses in play; those off are left for the caller to count.
Position parse_gnubg_id(std::string_view text);

// A position ID and perhaps a match ID, alone or each after its label among any other text; nothing
// when `text` has neither. The horses off are left for the caller to count.
std::optional<Situation> read_gnubg_ids(std::string_view text);

// From the numbers of any program's ID, in which 0 stands for no dice and for no match.
Situation situation_of_id(const Position& position, int colour, std::array<int, 2> dice,
                          const MatchState& for_white);

// For sides of at most fifteen horses.
std::string gnubg_id(const Position& position);

}  // namespace kiansom::shuanglu
