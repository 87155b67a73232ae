#pragma once

#include "search/xingshen/tables/batches.h"
#include "search/xingshen/tables/layer_planes.h"
#include "search/xingshen/tables/tablebase.h"

namespace kiansom::xingshen {

// Fills in all that captures decide, from the smaller layers: the moving hero's wins by a capture,
// and the waiting hero's `escapes`. After this the layer needs no other.
void seed_captures(const Rules& rules, const Tablebase& smaller, const LayerPlanes& planes,
                   const BetweenBatches& between);

}  // namespace kiansom::xingshen
