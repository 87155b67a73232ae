// A layer's values, sorted by slice: the step between a table and the value map.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "search/xingshen/tables/table_file.h"

namespace kiansom::xingshen {

// One word for each group of positions; bits past a shape's last position are zero.
struct SliceValues {
  std::vector<std::uint32_t> wins;
  std::vector<std::uint32_t> draws;
};

// Indexed by the mover's stones, and empty where those are not playable.
std::array<SliceValues, kStonesPerSide + 1> values_by_slice(const TableFile& file,
                                                            const LayerIndex& index,
                                                            const BetweenBatches& between);

}  // namespace kiansom::xingshen
