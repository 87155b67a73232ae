// Where to draw each cell of a game.
#pragma once

#include <set>
#include <utility>
#include <vector>

#include "engine/sanliujiu/rules.h"

namespace kiansom::cli::sanliujiu {

using namespace kiansom::sanliujiu;

// The pairs of cells that some route steps between, the lower first.
std::set<std::pair<CellId, CellId>> board_edges(const Rules& rules);

// By cell. Those that the game's drawing leaves out are placed so that distances on the page follow
// distances along the routes.
std::vector<Point> cell_points(const Rules& rules);

}  // namespace kiansom::cli::sanliujiu
