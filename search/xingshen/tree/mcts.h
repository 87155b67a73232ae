#pragma once

#include <cstddef>
#include <vector>

#include "engine/xingshen/game.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::xingshen {

class MctsTree;
class Tablebase;

// Monte Carlo tree search over `moves`, which must not be empty, in a tree of at most `bytes`.
// The evaluation gives each move its prior and its first value; wins and losses are backed up as
// proofs. A node is a playout. `tables` may be null.
Analysis search_mcts(const Game& game, const std::vector<Move>& moves,
                     const AnalysisRequest& request, std::size_t bytes, const Tablebase* tables);
// The same, in the memory of an earlier search.
Analysis search_mcts(const Game& game, const std::vector<Move>& moves,
                     const AnalysisRequest& request, MctsTree& tree, const Tablebase* tables);

}  // namespace kiansom::xingshen
