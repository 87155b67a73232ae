// The options that the commands of 三六九 share, and what they mean.
#pragma once

#include <cstddef>
#include <vector>

#include "cli/terminal/common/arguments.h"
#include "cli/terminal/sanliujiu/odds_report.h"

namespace kiansom::cli::sanliujiu {

Option hold_option();
Option max_states_option();
// `others`, with the options that pick a game and a position, and --json.
std::vector<Option> game_options(std::vector<Option> others);
// `others`, with the options that say how odds are found.
std::vector<Option> method_options(std::vector<Option> others);

Rules chosen_game(const Arguments& arguments);
Situation situation_from(const Arguments& arguments);
std::size_t max_states_from(const Arguments& arguments);
// --games or --precision asks for a simulation, and --exact for a solution.
OddsRequest odds_request(const Arguments& arguments, Method usual_method);

}  // namespace kiansom::cli::sanliujiu
