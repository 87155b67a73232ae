#pragma once

#include <vector>

#include "engine/xingshen/game.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::xingshen {

class Tablebase;
class TranspositionTable;

// Iterative deepening over `moves`, which must not be empty, on the request's threads. With one
// thread and no limit of time, the result depends only on the arguments. `tables` may be null.
Analysis search_alphabeta(const Game& game, const std::vector<Move>& moves,
                          const AnalysisRequest& request, TranspositionTable& table,
                          const Tablebase* tables);

}  // namespace kiansom::xingshen
