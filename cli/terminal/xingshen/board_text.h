// The board in a terminal.
#pragma once

#include <string>
#include <vector>

#include "cli/terminal/xingshen/heat_map.h"
#include "engine/xingshen/game.h"

namespace kiansom::cli {

// With coordinates, and `notes` down its right side.
std::string board_text(const xingshen::Position& position, const std::vector<std::string>& notes,
                       const HeatMap& heat = {});

// "Black to place", or the result.
std::string turn_text(const xingshen::Game& game);

// The board with the rules, the stones, the last move and the turn beside it.
std::string game_text(const xingshen::Game& game, const HeatMap& heat = {});

}  // namespace kiansom::cli
