// A second route to a proof, for checking the first. It has none of the solver's shortcuts: no
// vectors, value map, margins, whole-slice bounds, symmetry, shared memory or book. It makes each
// move with the ordinary generator, and reads each ending from the tables themselves.
#pragma once

#include <optional>
#include <unordered_map>

#include "search/xingshen/eval/network.h"
#include "search/xingshen/tables/tablebase.h"
#include "search/xingshen/tree/search_budget.h"
#include "search/xingshen/tree/transposition_table.h"

namespace kiansom::xingshen {

class PlainProof {
 public:
  // The network only orders the moves.
  PlainProof(const Tablebase& tables, const Network& network, Side hero, SearchBudget& budget,
             std::size_t memory_bytes);

  // Nothing if the budget ran out.
  std::optional<bool> hero_wins(const Position& position);

 private:
  std::optional<bool> search(const Position& position);
  [[nodiscard]] Value ending(const Position& position) const;
  std::vector<std::pair<Score, Position>> children_in_order(const Position& position);

  const Tablebase& tables_;
  const Network& network_;
  Side hero_;
  SearchBudget& budget_;
  std::uint64_t unspent_ = 0;  // nodes; the budget reads the clock, so it hears of many at once
  std::size_t most_answers_;
  std::unordered_map<PositionKey, bool> answers_;
  TranspositionTable guesses_;
};

}  // namespace kiansom::xingshen
