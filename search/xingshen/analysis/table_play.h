// Perfect play from the endgame tables.
#pragma once

#include <optional>
#include <vector>

#include "engine/xingshen/game.h"
#include "search/xingshen/tables/tablebase.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::xingshen {

// The best `lines` of `moves`, or nothing unless the tables cover the position after each. A
// winner heads for the next capture by the shortest way, so it always makes progress; a loser
// puts that capture off; and a draw leaves the other side as many losing replies as it can.
// Before all that, both sides heed what the draw rules would do in this game.
std::optional<Analysis> analyse_with_tables(const Tablebase& tables, const Game& game,
                                            const std::vector<Move>& moves, int lines);

// The first choice of analyse_with_tables, for a position that the tables cover.
Move perfect_move(const Tablebase& tables, const Game& game);

}  // namespace kiansom::xingshen
