#pragma once

#include "engine/xingshen/rules.h"
#include "search/xingshen/tables/batches.h"
#include "search/xingshen/tables/layer_planes.h"

namespace kiansom::xingshen {

// Retrograde analysis of a layer whose captures are seeded. Round d finds the wins and then the
// losses at distance d; what is left when a round finds nothing is drawn.
void solve_layer(const Rules& rules, const LayerPlanes& planes, const BetweenBatches& between);

}  // namespace kiansom::xingshen
