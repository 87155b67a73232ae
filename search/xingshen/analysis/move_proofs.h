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

  // Finds how easy each win is and how many replies beat each loss. Either counts only if it is
  // known for all such moves.
  void weigh(const KnownMoves& known);
  // How many lines the engine must score for apply() to find the best one.
  [[nodiscard]] int lines_for_the_best() const;

  // The moves that may still be the best.
  [[nodiscard]] std::vector<Move> contenders() const;
  // Puts proofs in the place of estimates. Of the moves of one value that give nothing away, the
  // easiest win or the toughest defence comes first; the estimates order the rest.
  void apply(Analysis& analysis, int lines) const;

 private:
  struct ProvenMove {
    Move move;
    Position next;
    std::optional<Value> value;
    Source source = Source::kSearch;
    std::optional<double> merit;  // a win's ease, or minus a loss's winning replies
  };

  [[nodiscard]] const ProvenMove& proof_of(Move move) const;

  Position position_;
  std::optional<Value> root_;
  std::vector<ProvenMove> moves_;
};

}  // namespace kiansom::xingshen
