#pragma once

#include <array>
#include <cstdint>

#include "engine/xingshen/board.h"

namespace kiansom::xingshen {

class LayerPlanes;

// Counts are of positions without symmetry. Table files store this as it is laid out here.
struct SliceSummary {
  std::uint64_t wins = 0;
  std::uint64_t losses = 0;
  std::uint64_t longest_win = 0;  // a distance
  BoardPair longest_example = 0;  // the mover's stones, and the other side's

  void add(const SliceSummary& part);
  bool operator==(const SliceSummary&) const = default;
};

// Indexed by the mover's stones.
using LayerSummary = std::array<SliceSummary, kStonesPerSide + 1>;

LayerSummary summarise(const LayerPlanes& planes);

}  // namespace kiansom::xingshen
