// A review in words.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/analysis/advice.h"
#include "search/xingshen/coach/review.h"

namespace kiansom::xingshen {
namespace {

constexpr std::string_view kReviewLead = "[review]";
constexpr std::size_t kMostPliesTold = 8;

Message stones_text(Score score) { return Standing{score}.words(); }

Message omission_words(Move move, Move best) {
  if (move.is_uncalled()) return phrase("The capture was not called.");
  if (count(best.taken()) <= count(move.taken())) return {};
  return move.taken() == 0 ? phrase("It misses a capture.") : phrase("It takes too little.");
}

// What a move costs within one proven value is an estimate too.
Message basis_words(const MoveReview& review) {
  return review.proven && review.after.proven != review.before.proven ? term("basis", "proven")
                                                                      : term("basis", "estimated");
}

// Proof is compared with proof, and estimate with estimate.
Message change_words(const MoveReview& review) {
  const auto& [before, after] = std::tie(review.before, review.after);
  const bool has_estimates = before.estimate && after.estimate;
  if (before.proven.has_value() == after.proven.has_value() &&
      (before.proven != after.proven || !has_estimates)) {
    return phrase("{before} becomes {after}", before.words(), after.words());
  }
  if (!before.estimate || !after.estimate) {
    return before.proven ? phrase("this move is estimated at {after}", after.words())
                         : phrase("the best move is estimated at {before}", before.words());
  }
  const Message fall = phrase("the estimate falls from {before} to {after}",
                              stones_text(*before.estimate), stones_text(*after.estimate));
  return review.proven ? phrase("it is {value} either way, but {fall}", after.words(), fall) : fall;
}

Message doubt_words(const MoveReview& review) {
  if (review.proven) return {};
  if (review.before.proven) {
    return phrase("The position was {value}; whether this move keeps it is not proven.",
                  review.before.words());
  }
  return review.after.proven
             ? phrase("This move is {value}; whether another was better is not proven.",
                      review.after.words())
             : Message();
}

// What the better move does well. That it is no cure is beside the point.
Message merits_words(const Game& game, const Variation& best) {
  std::vector<Message> merits;
  bool suffers = false;
  for (const Idea& idea : ideas_of(game.rules(), game.position(), best)) {
    suffers = idea.kind == IdeaKind::kRefutation;
    if (!suffers) merits.push_back(idea.words);
  }
  if (!merits.empty()) return clauses(merits);
  if (!suffers) return explanation(game, best);
  return best.proven == Value::kWin ? phrase("it gives up a stone, and still wins")
                                    : phrase("it holds out better");
}

Message risk_words(const MoveReview& review) {
  constexpr long kLeastPercentTold = 20;
  const long percent = std::min(std::lround(review.risk * 20) * 5, 95L);
  return review.proven || percent < kLeastPercentTold
             ? Message()
             : phrase("The risk that it changes the result is about {percent}%.", percent);
}

Message replies_words(const MoveReview& review) {
  const std::optional<int> fewest = review.best.winning_replies;
  const std::optional<int> left = review.played.winning_replies;
  if (!fewest || !left || *left <= *fewest) return {};
  return phrase("It leaves {replies} winning replies, where {move} leaves {fewest}.", *left,
                move_text(review.best.move()), *fewest);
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
  if (review.refutation.size() > kMostPliesTold) review.refutation.resize(kMostPliesTold);
  Message why = omission_words(move, review.best.move());
  const auto told = std::ranges::find(review.ideas, IdeaKind::kRefutation, &Idea::kind);
  const std::optional<Idea> idea = told != review.ideas.end()
                                       ? *told
                                       : forced_loss(game.rules(), game.position(), review.played);
  if (idea) {
    review.refutation = idea->line;
    why = sentences({why, phrase("It {allows}.", idea->words)});
  } else if (final_value(game.rules(), play(game.rules(), game.position(), move))) {
    why = sentences({why, phrase("It ends the game.")});
  } else if (why.empty() && !review.refutation.empty()) {
    why = phrase("It loses nothing at once; the search expects {move}.",
                 move_text(review.refutation.front()));
  }
  review.why_words = why;
  review.better_words = merits_words(game, review.best);
  review.why = review.why_words.english();
  review.better = review.better_words.english();
}

Message error_words(const MoveReview& review) {
  const std::array headings = {term("grade", "Forced"),  term("grade", "Best"),
                               term("grade", "Good"),    term("grade", "Inaccuracy"),
                               term("grade", "Mistake"), term("grade", "Blunder")};
  return sentences(
      {phrase("{grade} ({basis}): {change}.", headings.at(static_cast<std::size_t>(review.grade)),
              basis_words(review), change_words(review)),
       doubt_words(review), risk_words(review), unless_rewritten(review.why_words, review.why),
       replies_words(review),
       phrase("Better was {move}: {reasons}.", move_text(review.best.move()),
              unless_rewritten(review.better_words, review.better))});
}

Message verdict_words(const MoveReview& review) {
  if (is_error(review.grade)) return error_words(review);
  std::vector<Message> reasons;
  reasons.reserve(review.ideas.size());
  for (const Idea& idea : review.ideas) reasons.push_back(idea.words);
  return sentences({review.proven
                        ? phrase("Grade: {grade} (proven).", grade_words(review.grade))
                        : phrase("Grade: {grade} (estimated).", grade_words(review.grade)),
                    doubt_words(review),
                    reasons.empty() ? Message() : phrase("Why: {reasons}.", clauses(reasons))});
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
  for (std::size_t ply = review.first_judged; ply < review.moves.size(); ++ply) {
    const MoveReview& move = review.moves[ply];
    write(ply + 1, grade_mark(move.grade), is_error(move.grade) ? error_words(move) : Message());
  }
  record.set_tag("Annotator", "Kiansom");
  return record;
}

}  // namespace kiansom::xingshen
