// The values that the book and the solver have for a placing position and its moves.
#pragma once

#include <optional>
#include <vector>

#include "engine/xingshen/game.h"
#include "search/xingshen/analysis/practical_play.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::xingshen {

class MoveProofs {
 public:
  MoveProofs(const Game& game, const std::vector<Move>& moves);

  // Asks `value_of` about whatever is still open.
  void consult(Source source, const ValueOf& value_of);
  // The positions after the moves that are still open.
  [[nodiscard]] std::vector<Position> open_positions() const;
  [[nodiscard]] bool any() const { return open_positions().size() < moves_.size(); }
  [[nodiscard]] bool all_lose() const;

  // Finds the easiest of the wins and the toughest of the losses, if all their rivals are known.
  void weigh(const KnownMoves& known);

  // The moves that may still be the best.
  [[nodiscard]] std::vector<Move> contenders() const;
  // Puts proofs in the place of estimates. The estimates still order moves that are otherwise
  // equal.
  void apply(Analysis& analysis, int lines) const;

 private:
  struct ProvenMove {
    Move move;
    Position next;
    std::optional<Value> value;
    Source source = Source::kSearch;
    std::optional<double> ease;
    double merit = 0;  // in practice, among moves of one value
  };

  [[nodiscard]] const ProvenMove& proof_of(Move move) const;

  Position position_;
  std::optional<Value> root_;
  std::vector<ProvenMove> moves_;
};

}  // namespace kiansom::xingshen
