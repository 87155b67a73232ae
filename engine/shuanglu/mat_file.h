// The .mat files in which backgammon programs exchange matches. White has the left column.
//
//    5 point match
//
//    Game 1
//    Ann : 0                        Bo : 0
//     1)                             41: 13/9 24/23
//     2) 31: 8/5 6/5                  Doubles => 2
//     3)  Drops                       Wins 1 point
#pragma once

#include <string>
#include <string_view>

#include "engine/shuanglu/transcript.h"

namespace kiansom::shuanglu {

// Whether it has the line "N point match".
bool is_mat(std::string_view text);

// The value of a line such as `; [Variation "Backgammon"]`.
std::optional<std::string> mat_tag(std::string_view text, std::string_view name);

// Replays every turn, and throws an InputError that names the line of an illegal one.
Transcript read_mat(const Rules& rules, std::string_view text, std::string_view origin);

// Throws an InputError unless the games are of backgammon, from its layout.
std::string mat_text(const Rules& rules, const MatchRecord& match);
// The reverse, to play on. It refuses a file that has more in it than mat_text would keep.
MatchRecord parse_own_mat(const Rules& rules, std::string_view text, std::string_view origin);

}  // namespace kiansom::shuanglu
