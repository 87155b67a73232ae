// What the app Sanmill exports. Its White moves first, and is our Black.
#pragma once

#include <string_view>

#include "engine/xingshen/game.h"

namespace kiansom::xingshen {

// In the app's Da San Qi, unlike the built-in one, a move takes a stone for each som that it makes.
// Any other rules come back as they are.
Rules as_sanmill_plays(const Rules& rules);

// Whether the text begins with a board as Sanmill writes it.
bool is_sanmill_fen(std::string_view text);

// A game that starts there. Throws InputError for a position that `rules` cannot have.
Game game_from_sanmill_fen(const Rules& rules, std::string_view fen);

}  // namespace kiansom::xingshen
