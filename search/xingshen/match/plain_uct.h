#pragma once

#include "engine/xingshen/game.h"
#include "search/common/random.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::xingshen {

// A baseline that knows only the rules: UCB1 in the tree, and random playouts to the end of the
// game. It takes its limits as MCTS does, and gives the most visited move.
Move plain_uct_move(const Game& game, const Limits& limits, Random& random, const Control& control);

}  // namespace kiansom::xingshen
