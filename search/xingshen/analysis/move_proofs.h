// The values that the book and the solver have for a placing position and its moves.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/xingshen/game.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::xingshen {

class MoveProofs {
 public:
  MoveProofs(const Game& game, const std::vector<Move>& moves);

  // Asks `value_of` about whatever is still open.
  void consult(Source source, const std::function<std::optional<Value>(const Position&)>& value_of);
  // The positions after the moves that are still open.
  [[nodiscard]] std::vector<Position> open_positions() const;
  [[nodiscard]] bool any() const { return open_positions().size() < moves_.size(); }

  // The moves that may still be the best.
  [[nodiscard]] std::vector<Move> contenders() const;
  // Puts proofs in the place of estimates. The estimates still order moves of the same value.
  void apply(Analysis& analysis, int lines) const;

 private:
  struct ProvenMove {
    Move move;
    Position next;
    std::optional<Value> value;
    Source source = Source::kSearch;
  };

  Position position_;
  std::optional<Value> root_;
  std::vector<ProvenMove> moves_;
};

}  // namespace kiansom::xingshen
