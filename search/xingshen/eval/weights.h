// The learned numbers of the evaluation.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "search/xingshen/eval/features.h"
#include "search/xingshen/eval/score.h"

namespace kiansom::xingshen {

// The rows that a position's features pick are added up. Each sum is held between zero and
// kLargestSum and squared, and the stage's output row weighs the squares. That gives a correction
// to the count of stones.
struct Weights {
  static constexpr int kWidth = 32;  // one cache line
  using Row = std::array<std::int16_t, kWidth>;

  // What stands for 1 in a feature's row, and for one point of score in an output row.
  static constexpr int kRowUnit = 128;
  static constexpr int kOutputUnit = 16;
  // Within these, no sum can overflow.
  static constexpr int kLargestInRow = 1500;
  static constexpr int kLargestSum = 2047;
  static constexpr int kLargestOutput = 4000;

  // The fixed part of a stone's worth, which keeps lopsided positions in order. With the learned
  // part, a stone in a level game comes to about 100.
  static constexpr Score kStone = 50;

  SymmetryGroup group = SymmetryGroup::kFull;
  std::vector<Row> rows;  // one for each of Features::distinct_rows()
  std::array<Row, Features::kStages> outputs{};

  bool operator==(const Weights&) const = default;
};

}  // namespace kiansom::xingshen
