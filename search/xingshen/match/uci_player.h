#pragma once

#include <memory>

#include "search/xingshen/match/player.h"

namespace kiansom::xingshen {

// Starts the program. Throws InputError if it cannot be run, or lacks an option that it is given.
std::unique_ptr<Player> make_uci_player(const PlayerSpec& spec);

}  // namespace kiansom::xingshen
