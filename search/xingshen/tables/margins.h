// Works out the margins of a value map: for each set of a side's stones, the enemies that it beats
// wherever they stand. They settle most of a proof's boards with one small read.
#pragma once

#include <cstdint>
#include <vector>

#include "search/xingshen/tables/slice_values.h"

namespace kiansom::xingshen {

class MarginFinder {
 public:
  explicit MarginFinder(SymmetryGroup group);

  // A slice that is never added gives no margin.
  void add(const LayerIndex& index, const SliceValues& values);

  // The words of the file.
  [[nodiscard]] std::vector<std::uint32_t> finish() &&;

 private:
  SymmetryGroup group_;
  // Both have a bit for each role and number of enemy stones.
  std::array<std::uint32_t, kPoints + 1> examined_{};  // by the hero's number of stones
  std::vector<std::uint32_t> not_always_won_;          // by its set of stones
};

}  // namespace kiansom::xingshen
