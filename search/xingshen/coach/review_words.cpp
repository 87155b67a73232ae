// A review in words.
#include <fmt/core.h>

#include <array>

#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/analysis/advice.h"
#include "search/xingshen/coach/review.h"

namespace kiansom::xingshen {
namespace {

constexpr std::string_view kReviewLead = "[review]";
constexpr std::size_t kMostPliesTold = 8;

// What the mover's opponent does in `line`, which starts at `position`: above all, its first
// capture.
Message refutation_words(const Rules& rules, Position position, Side mover,
                         std::span<const Move> line) {
  if (line.empty()) return phrase("It ends the game.");
  for (std::size_t ply = 0; ply < line.size(); position = play(rules, position, line[ply++])) {
    if (position.side == mover || line[ply].taken() == 0) continue;
    const std::string move = move_text(line[ply]);
    const Message captures = captures_words(rules, position, line[ply]);
    if (line.size() == 1) return phrase("It allows {move} ({captures}).", move, captures);
    return ply == 0 ? phrase("It allows {move} ({captures}), in the line {line}.", move, captures,
                             moves_text(line))
                    : phrase("It leads to {move} ({captures}), in the line {line}.", move, captures,
                             moves_text(line));
  }
  return phrase("It is met by {line}.", moves_text(line));
}

Message omission_words(Move move, Move best) {
  if (move.is_uncalled()) return phrase("The capture was not called.");
  if (count(best.taken()) <= count(move.taken())) return {};
  return move.taken() == 0 ? phrase("It misses a capture.") : phrase("It takes too little.");
}

Message basis_words(const MoveReview& review) {
  return review.proven ? term("basis", "proven") : term("basis", "estimated");
}

// A caller may have written the English field itself.
Message unless_rewritten(const Message& words, const std::string& english) {
  return words.english() == english ? words : verbatim(english);
}

}  // namespace

std::string_view grade_name(MoveGrade grade) {
  constexpr std::array kNames = {"forced", "best", "good", "inaccuracy", "mistake", "blunder"};
  return kNames.at(static_cast<std::size_t>(grade));
}

Message grade_words(MoveGrade grade) {
  const std::array words = {term("grade", "forced"),  term("grade", "best"),
                            term("grade", "good"),    term("grade", "inaccuracy"),
                            term("grade", "mistake"), term("grade", "blunder")};
  return words.at(static_cast<std::size_t>(grade));
}

std::string_view grade_mark(MoveGrade grade) {
  constexpr std::array kMarks = {"", "", "", "?!", "?", "??"};
  return kMarks.at(static_cast<std::size_t>(grade));
}

Message Standing::words() const {
  if (!proven) return verbatim(fmt::format("{:+.2f}", score / 100.0));
  if (proven == Value::kDraw) return phrase("a proven draw");
  return proven == Value::kWin ? phrase("a proven win") : phrase("a proven loss");
}

void detail::explain_error(const Game& game, Move move, MoveReview& review) {
  const Rules& rules = game.rules();
  const Position& position = game.position();
  if (review.refutation.size() > kMostPliesTold) review.refutation.resize(kMostPliesTold);
  review.why_words = sentences(
      {omission_words(move, review.best.move()),
       refutation_words(rules, play(rules, position, move), position.side, review.refutation)});
  review.better_words = explanation(game, review.best);
  review.why = review.why_words.english();
  review.better = review.better_words.english();
}

Message error_words(const MoveReview& review) {
  const std::array headings = {term("grade", "Forced"),  term("grade", "Best"),
                               term("grade", "Good"),    term("grade", "Inaccuracy"),
                               term("grade", "Mistake"), term("grade", "Blunder")};
  return sentences({phrase("{grade} ({basis}): {before} becomes {after}.",
                           headings.at(static_cast<std::size_t>(review.grade)), basis_words(review),
                           review.before.words(), review.after.words()),
                    unless_rewritten(review.why_words, review.why),
                    phrase("Better was {move}: {reasons}.", move_text(review.best.move()),
                           unless_rewritten(review.better_words, review.better))});
}

Message deciding_words(const Record& record, const Review& review) {
  if (!review.deciding_move) return phrase("No single move decided the game.");
  const std::size_t ply = *review.deciding_move;
  const Game& game = record.game();
  const Message side = side_words(game.position_after(ply).side);
  const std::string move =
      fmt::format("{} {}{}", move_numbers(game)[ply], move_text(game.moves()[ply]),
                  grade_mark(review.moves[ply].grade));
  const Message basis = basis_words(review.moves[ply]);
  return record.over()
             ? phrase("The game was decided by {side}'s {move} ({basis}).", side, move, basis)
             : phrase("The game has been decided so far by {side}'s {move} ({basis}).", side, move,
                      basis);
}

std::string error_text(const MoveReview& review) { return error_words(review).english(); }

std::string deciding_text(const Record& record, const Review& review) {
  return deciding_words(record, review).english();
}

Record annotated(Record record, const Review& review) {
  return annotated(std::move(record), review, &Message::english);
}

Record annotated(Record record, const Review& review,
                 const std::function<std::string(const Message&)>& say) {
  const auto write = [&](std::size_t plies, std::string_view mark, const Message& text) {
    const Annotation old = record.annotation(plies);
    const std::size_t reviewed_at = old.comment.find(kReviewLead);
    record.set_comment(plies, old.comment.substr(0, reviewed_at));
    if (old.mark.empty() || reviewed_at != std::string::npos) record.set_mark(plies, mark);
    if (!text.empty()) record.add_comment(plies, fmt::format("{} {}", kReviewLead, say(text)));
  };
  write(0, "", deciding_words(record, review));
  for (std::size_t ply = 0; ply < review.moves.size(); ++ply) {
    const MoveReview& move = review.moves[ply];
    write(ply + 1, grade_mark(move.grade), is_error(move.grade) ? error_words(move) : Message());
  }
  record.set_tag("Annotator", "Kiansom");
  return record;
}

}  // namespace kiansom::xingshen
