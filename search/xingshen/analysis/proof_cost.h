// Rough costs, to decide whether a proof is worth trying and to tell a user what it would take.
// They are those of docs/performance.md, for close positions; lopsided ones are far cheaper.
#pragma once

#include <cstdint>

#include "engine/xingshen/rules.h"

namespace kiansom::xingshen {

struct ProofCost {
  std::uint64_t nodes = 0;
  double seconds = 0;
};
// For `every_move`, or else for the position's value and one move that keeps it.
ProofCost usual_proof_cost(const Position& position, bool every_move, int threads);

struct TableCost {
  std::uint64_t bytes = 0;
  double seconds = 0;
};
// For all the tables and their value map.
TableCost usual_table_cost(const Rules& rules, int threads);

}  // namespace kiansom::xingshen
