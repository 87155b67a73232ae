// Pictures of a game.
#pragma once

#include <string>

#include "cli/app/common/voice.h"
#include "engine/sanliujiu/position.h"

namespace kiansom::cli::sanliujiu {

using namespace kiansom::sanliujiu;

// The board and the pieces alone, in a square.
std::string board_svg(const Rules& rules, const Position& position, const Voice& say);

// A page to print, in the proportions of A4: the board, each seat's route and a key.
std::string sheet_svg(const Rules& rules, const Position& position, const Voice& say);

}  // namespace kiansom::cli::sanliujiu
