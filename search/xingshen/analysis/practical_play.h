// What the proofs say beyond a move's value: how far its line is proven, and how hard the move is
// to meet or to follow up.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/xingshen/rules.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::xingshen {

class Book;

using ValueOf = std::function<std::optional<Value>(const Position&)>;

// Questions about moves, answered from the values of positions and with no search.
class KnownMoves {
 public:
  KnownMoves(const Rules& rules, ValueOf value_of)
      : rules_(rules), value_of_(std::move(value_of)) {}
  // What a book alone proves. It must outlive this, as the rules must.
  KnownMoves(const Rules& rules, const Book& book);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  // For the side to move.
  [[nodiscard]] std::optional<Value> value(const Position& position) const;
  // For the side that plays it.
  [[nodiscard]] std::optional<Value> value(const Position& position, Move move) const;
  // Nothing unless every move is known.
  [[nodiscard]] std::optional<std::vector<Move>> winning_moves(const Position& position) const;
  // The enemy's. Nothing, too, if the mover is to move again.
  [[nodiscard]] std::optional<std::vector<Move>> winning_replies(const Position& position,
                                                                 Move move) const;
  // As Variation::ease.
  [[nodiscard]] std::optional<double> ease(const Position& position, Move move) const;

  // Fills in what a proven line lacks. Where the engine's line leaves the proof and the proof goes
  // on, the line follows the proof instead.
  void complete(const Position& position, Variation& line) const;

 private:
  void follow_proof(Position position, Variation& line) const;
  [[nodiscard]] std::optional<Move> keeping_move(const Position& position, Value kept,
                                                 std::optional<Move> preferred) const;

  const Rules& rules_;
  ValueOf value_of_;
};

}  // namespace kiansom::xingshen
