// A game told throw by throw.
#pragma once

#include <cstdint>
#include <string>

#include "cli/app/common/json.h"
#include "search/sanliujiu/match.h"

namespace kiansom::cli::sanliujiu {

using namespace kiansom::sanliujiu;

// "1+3+0 = 4: seat 1 moves to gate; seat 2 is sent home".
std::string throw_text(const Rules& rules, const PlayedThrow& played);
Json throw_json(const Rules& rules, const PlayedThrow& played);

// A line for each seat, with a bar for its progress.
std::string progress_text(const Rules& rules, const Position& position);

// The winner, the ranks or titles, and the forfeit, which `seed` decides.
std::string result_text(const Rules& rules, const Position& position, std::uint64_t seed);

// The throws of a match so far and, if it is over, its result.
Json match_json(const Rules& rules, const Match& match, std::uint64_t seed);

}  // namespace kiansom::cli::sanliujiu
