// A review in words.
#include <fmt/format.h>

#include <array>

#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/analysis/advice.h"
#include "search/xingshen/coach/review.h"

namespace kiansom::xingshen {
namespace {

constexpr std::string_view kReviewLead = "[review]";
constexpr std::size_t kMostPliesTold = 8;

// The first capture that the mover's opponent makes in `line`, which starts at `position`.
std::optional<std::string> capture_allowed(const Rules& rules, Position position, Side mover,
                                           std::span<const Move> line) {
  for (std::size_t ply = 0; ply < line.size(); ++ply) {
    if (position.side != mover && line[ply].taken() != 0) {
      return fmt::format("It {} {} ({})", ply == 0 ? "allows" : "leads to", move_text(line[ply]),
                         captures_text(rules, position, line[ply]));
    }
    position = play(rules, position, line[ply]);
  }
  return std::nullopt;
}

}  // namespace

std::string_view grade_name(MoveGrade grade) {
  constexpr std::array kNames = {"forced", "best", "good", "inaccuracy", "mistake", "blunder"};
  return kNames.at(static_cast<std::size_t>(grade));
}

std::string_view grade_mark(MoveGrade grade) {
  constexpr std::array kMarks = {"", "", "", "?!", "?", "??"};
  return kMarks.at(static_cast<std::size_t>(grade));
}

std::string Standing::text() const {
  return proven ? fmt::format("a proven {}", value_name(*proven))
                : fmt::format("{:+.2f}", score / 100.0);
}

void detail::explain_error(const Game& game, Move move, MoveReview& review) {
  const Rules& rules = game.rules();
  const Position& position = game.position();
  if (review.refutation.size() > kMostPliesTold) review.refutation.resize(kMostPliesTold);
  std::vector<std::string> sentences;
  if (move.is_uncalled()) {
    sentences.emplace_back("The capture was not called");
  } else if (count(review.best.move().taken()) > count(move.taken())) {
    sentences.emplace_back(move.taken() == 0 ? "It misses a capture" : "It takes too little");
  }
  const std::optional<std::string> allowed =
      capture_allowed(rules, play(rules, position, move), position.side, review.refutation);
  if (review.refutation.empty()) {
    sentences.emplace_back("It ends the game");
  } else if (allowed && review.refutation.size() == 1) {
    sentences.push_back(*allowed);
  } else {
    sentences.push_back(fmt::format("{} {}", allowed ? *allowed + ", in the line" : "It is met by",
                                    moves_text(review.refutation)));
  }
  review.why = fmt::format("{}.", fmt::join(sentences, ". "));
  review.better = explain(game, review.best);
}

std::string error_text(const MoveReview& review) {
  std::string grade(grade_name(review.grade));
  grade[0] = static_cast<char>(grade[0] - 'a' + 'A');
  return fmt::format("{} ({}): {} becomes {}. {} Better was {}: {}.", grade,
                     review.proven ? "proven" : "estimated", review.before.text(),
                     review.after.text(), review.why, move_text(review.best.move()), review.better);
}

std::string deciding_text(const Record& record, const Review& review) {
  if (!review.deciding_move) return "No single move decided the game.";
  const std::size_t ply = *review.deciding_move;
  const Game& game = record.game();
  return fmt::format("The game {} by {}'s {} {}{} ({}).",
                     record.over() ? "was decided" : "has been decided so far",
                     side_name(game.position_after(ply).side), move_numbers(game)[ply],
                     move_text(game.moves()[ply]), grade_mark(review.moves[ply].grade),
                     review.moves[ply].proven ? "proven" : "estimated");
}

Record annotated(Record record, const Review& review) {
  const auto write = [&](std::size_t plies, std::string_view mark, const std::string& text) {
    const Annotation old = record.annotation(plies);
    const std::size_t reviewed_at = old.comment.find(kReviewLead);
    record.set_comment(plies, old.comment.substr(0, reviewed_at));
    if (old.mark.empty() || reviewed_at != std::string::npos) record.set_mark(plies, mark);
    if (!text.empty()) record.add_comment(plies, fmt::format("{} {}", kReviewLead, text));
  };
  write(0, "", deciding_text(record, review));
  for (std::size_t ply = 0; ply < review.moves.size(); ++ply) {
    const MoveReview& move = review.moves[ply];
    write(ply + 1, grade_mark(move.grade), is_error(move.grade) ? error_text(move) : "");
  }
  record.set_tag("Annotator", "Kiansom");
  return record;
}

}  // namespace kiansom::xingshen
