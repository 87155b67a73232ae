// The board in a terminal.
#pragma once

#include <string>

#include "cli/app/common/voice.h"
#include "cli/app/xingshen/heat_map.h"
#include "engine/xingshen/game.h"

namespace kiansom::cli {

// "行參, standard rules".
Message game_title(const xingshen::Game& game);
// "9 on the board, 3 in hand".
Message stones_words(const xingshen::Position& position, xingshen::Side side);

// The board with the rules, the stones, the last move and the turn beside it.
std::string game_text(const xingshen::Game& game, const Voice& say, const HeatMap& heat = {});
// The position as it may be typed.
std::string position_line(const xingshen::Game& game, const Voice& say);
// The legal moves, and what each takes.
std::string legal_moves_text(const xingshen::Game& game, const Voice& say);

}  // namespace kiansom::cli
