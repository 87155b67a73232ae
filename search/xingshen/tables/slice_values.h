// A layer's values, sorted by slice: the step between a table and the value map.
#pragma once

#include <cstdint>
#include <vector>

#include "search/xingshen/tables/table_file.h"

namespace kiansom::xingshen {

struct SliceValues {
  int movers;  // the numbers of stones
  int others;
  SliceSummary summary;
  std::size_t groups_per_shape;
  // One word for each group of positions; bits past a shape's last position are zero.
  std::vector<std::uint32_t> wins;
  std::vector<std::uint32_t> draws;
};

// The playable slices, from the fewest movers up.
std::vector<SliceValues> values_by_slice(const TableFile& file, const LayerIndex& index,
                                         const BetweenBatches& between);

}  // namespace kiansom::xingshen
