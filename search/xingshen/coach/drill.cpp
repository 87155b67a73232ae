#include "search/xingshen/coach/drill.h"

#include <algorithm>

#include "engine/common/error.h"
#include "engine/xingshen/moves.h"

namespace kiansom::xingshen {
namespace {

AnswerKind compared(const Variation& given, const Variation& due) {
  if (given.proven == Value::kWin) return AnswerKind::kAsGood;
  if (!given.proven || !due.proven) return AnswerKind::kUnproven;
  if (given.proven < due.proven) return AnswerKind::kWorse;
  if (given.proven != Value::kLoss) return AnswerKind::kAsGood;
  if (!given.winning_replies || !due.winning_replies) return AnswerKind::kUnproven;
  return given.winning_replies <= due.winning_replies ? AnswerKind::kAsGood : AnswerKind::kWorse;
}

}  // namespace

LineDrill::LineDrill(Game line, Game played) : line_(std::move(line)), played_(std::move(played)) {
  const std::size_t plies = played_.moves().size();
  if (plies > line_.moves().size() || !is_line_at(plies, played_.position()))
    throw bad_input("the game has left the line");
}

bool LineDrill::is_line_at(std::size_t plies, const Position& position) const {
  const SymmetryGroup group = line_.rules().symmetries();
  return canonical_key(position, group) == canonical_key(line_.position_after(plies), group);
}

std::vector<Move> LineDrill::due_moves() const {
  // Not the game's moves, which a draw rule may end in one orientation only.
  std::vector<Move> moves = legal_moves(played_.rules(), played_.position());
  std::erase_if(moves, [&](Move move) {
    return !is_line_at(played_.moves().size() + 1,
                       xingshen::play(played_.rules(), played_.position(), move));
  });
  return moves;
}

Move LineDrill::any_due_move(Random& random) const {
  const std::vector<Move> moves = due_moves();
  return moves.at(random.below(static_cast<int>(moves.size())));
}

DrillVerdict LineDrill::judge(Move answer, Analyser& analyser, const Control& control) const {
  const std::vector<Move> due = due_moves();
  if (std::ranges::count(due, answer) > 0) return {};
  const auto analysed = [&](Move move) {
    constexpr Limits kLimits{.seconds = 2, .depth = 2};  // the seconds are the solver's
    return analyser
        .analyse(played_, {.limits = kLimits, .control = control.part(), .only_moves = {move}})
        .lines.at(0);
  };
  DrillVerdict verdict{.given = analysed(answer), .due = analysed(due.at(0))};
  verdict.kind = compared(verdict.given, verdict.due);
  return verdict;
}

}  // namespace kiansom::xingshen
