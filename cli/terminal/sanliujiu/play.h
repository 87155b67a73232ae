// `play` at the terminal.
#pragma once

#include <cstdint>

#include "cli/terminal/sanliujiu/situation.h"
#include "search/sanliujiu/match.h"

namespace kiansom::cli::sanliujiu {

// Without holds, the program hides as soundly as it can without looking at the board.
Match new_match(const Rules& rules, const Situation& situation, std::uint64_t seed);

// Prints the program's game against itself, pausing after each throw.
void watch_match(const Rules& rules, Match& match, std::uint64_t seed, double pause_seconds);

// Lets the person at standard input play `seat`. On leaving early it prints how to resume.
void play_match(const Rules& rules, Match& match, const Situation& situation, int seat,
                std::uint64_t seed);

}  // namespace kiansom::cli::sanliujiu
