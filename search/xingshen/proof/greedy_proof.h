// A quick proof for the last few placements of a game that one side leads by several stones.
// The solver itself uses WideSearch; this stays for the programs that call it, and asks one too.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "search/xingshen/proof/wide_search.h"

namespace kiansom::xingshen {

template <Isa isa>
class GreedyProof {
 public:
  static constexpr int kMostEmpty = 5;

  GreedyProof(const Tablebase& tables, Side leader)
      : rules_(tables.rules()), leader_(leader), pool_(std::make_shared<WideSearchPool>(tables)) {}

  // `position` is a placing position with the trailer to move. False concludes nothing, so a table
  // that is missing is no error.
  bool leader_wins(const Position& position) {
    if (const std::optional<Value> final = final_value(rules_, position))
      return final == Value::kLoss;
    try {
      std::unique_ptr<WideSearch> search = pool_->take(leader_);
      const bool wins = !search->mover_succeeds(position, false);
      nodes += std::exchange(search->nodes, 0);
      pool_->give_back(leader_, std::move(search));
      return wins;
    } catch (const MissingTable&) {
      return false;
    }
  }

  std::uint64_t nodes = 0;

 private:
  const Rules& rules_;
  Side leader_;
  std::shared_ptr<WideSearchPool> pool_;  // shared, so that a GreedyProof can be copied
};

}  // namespace kiansom::xingshen
