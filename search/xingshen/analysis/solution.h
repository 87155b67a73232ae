#pragma once

#include <cstdint>
#include <optional>

#include "search/xingshen/proof/solver.h"

namespace kiansom::xingshen {

struct SolveRequest {
  Limits limits;
  SolverOptions solver;
  bool use_book = true;
  Control control;
};

struct Solution {
  std::optional<Value> value;  // none when the limits came first
  std::optional<Move> best;    // keeps the value
  std::uint64_t nodes = 0;
  double seconds = 0;
};

// Proves a position of any phase, ignoring the draw rules. Where a table is missing it looks
// briefly for a forced win that needs none, and failing that throws the TableError.
Solution solve(const Tablebase& tables, const Position& position, const SolveRequest& request);

}  // namespace kiansom::xingshen
