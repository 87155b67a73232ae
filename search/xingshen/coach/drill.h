// Practising one line by its positions, so that it may be played in any orientation.
#pragma once

#include <optional>
#include <vector>

#include "search/common/random.h"
#include "search/xingshen/analysis/analyser.h"

namespace kiansom::xingshen {

enum class AnswerKind : std::uint8_t { kRight, kAsGood, kWorse, kUnproven };

struct DrillVerdict {
  AnswerKind kind = AnswerKind::kRight;
  Variation given;  // unless it is right, both are analysed
  Variation due;

  // A move that is proven as good is no slip.
  [[nodiscard]] bool is_slip() const {
    return kind == AnswerKind::kWorse || kind == AnswerKind::kUnproven;
  }
};

class LineDrill {
 public:
  // `played` is the game so far. Throws InputError unless it has reached a position of `line`.
  LineDrill(Game line, Game played);

  [[nodiscard]] const Game& game() const { return played_; }
  [[nodiscard]] bool done() const { return played_.moves().size() == line_.moves().size(); }
  // The line's next move and its twins; the drill must not be done.
  [[nodiscard]] std::vector<Move> due_moves() const;
  [[nodiscard]] Move any_due_move(Random& random) const;

  [[nodiscard]] DrillVerdict judge(Move answer, Analyser& analyser, const Control& control) const;
  // `move` must be due.
  void play(Move move) { played_.play(move); }

 private:
  [[nodiscard]] bool is_line_at(std::size_t plies, const Position& position) const;

  Game line_;
  Game played_;
};

}  // namespace kiansom::xingshen
