#include "search/xingshen/coach/review.h"

#include <algorithm>
#include <cmath>

#include "engine/xingshen/moves.h"

namespace kiansom::xingshen {
namespace {

// Falls in Standing::advantage. From a level game they are about 0.25, 0.5 and 0.8 stones.
constexpr double kInaccuracyFall = 0.1;
constexpr double kMistakeFall = 0.2;
constexpr double kBlunderFall = 0.3;
constexpr double kClearLead = 0.45;

double fall_of(const MoveReview& move) { return move.before.advantage() - move.after.advantage(); }

MoveGrade grade_of(const Game& game, Move move, const MoveReview& review) {
  if (game.legal_moves().size() == 1 && !move.is_uncalled()) return MoveGrade::kForced;
  const std::vector<Move>& twins = review.best.twins;
  if (move == review.best.move() || std::ranges::find(twins, move) != twins.end()) {
    return MoveGrade::kBest;
  }
  if (review.proven) {
    return review.after.proven < review.before.proven ? MoveGrade::kBlunder : MoveGrade::kGood;
  }
  const double fall = fall_of(review);
  return fall >= kBlunderFall      ? MoveGrade::kBlunder
         : fall >= kMistakeFall    ? MoveGrade::kMistake
         : fall >= kInaccuracyFall ? MoveGrade::kInaccuracy
                                   : MoveGrade::kGood;
}

using Search = std::function<Analysis(const Game&)>;

// How the mover stands by `analysis`, which is of the position after `move`.
Standing standing_after(const Game& game, Move move, const Analysis& analysis) {
  const Standing next{analysis.score, analysis.proven};
  const bool moves_again = play(game.rules(), game.position(), move).side == game.position().side;
  return moves_again ? next : next.reversed();
}

// `game` ends just before `move`.
MoveReview judge_move(const Game& game, Move move, const Analysis& before, const Analysis& after,
                      const Search& search) {
  MoveReview review{.before = {before.score, before.proven},
                    .after = standing_after(game, move, after),
                    .best = before.lines.front()};
  if (!after.lines.empty()) review.refutation = after.lines.front().pv;
  // A search flatters the side to move, so the better move must show its worth on equal terms.
  if (!before.proven && is_error(grade_of(game, move, review))) {
    Game other_way = game;
    other_way.play(review.best.move());
    const Standing rival = standing_after(game, review.best.move(), search(other_way));
    // That one move draws or loses proves nothing about the position.
    if (!is_decisive(rival.score)) review.before.score = std::min(before.score, rival.score);
  }
  // A proof on one side of a move can settle the other.
  if (review.before.proven == Value::kLoss && !review.after.proven) review.after = review.before;
  if (review.after.proven == Value::kWin && !review.before.proven) review.before = review.after;
  review.proven = review.before.proven && review.after.proven;
  review.grade = grade_of(game, move, review);
  if (is_error(review.grade)) detail::explain_error(game, move, review);
  return review;
}

// In a game that ends level: the last error that gave up a clear lead.
std::optional<std::size_t> last_lead_given_up(const Review& review) {
  for (std::size_t ply = review.moves.size(); ply-- > 0;) {
    const MoveReview& move = review.moves[ply];
    if (is_error(move.grade) && move.before.advantage() >= kClearLead &&
        move.after.advantage() < kClearLead) {
      return ply;
    }
  }
  return std::nullopt;
}

// The loser's last error before the winner's lead became clear for good.
std::optional<std::size_t> find_deciding_move(const Record& record, const Review& review) {
  const double last = review.for_black.back().advantage();
  if (record.outcome() == Outcome::kDraw) return last_lead_given_up(review);
  const Side leader = last > 0 ? Side::kBlack : Side::kWhite;
  if (std::abs(last) < kClearLead || record.outcome() == win_for(other(leader)))
    return std::nullopt;
  std::size_t clear_from = review.moves.size();
  while (clear_from > 0 &&
         review.for_black[clear_from - 1].advantage() * (last > 0 ? 1 : -1) >= kClearLead) {
    --clear_from;
  }
  for (std::size_t ply = clear_from; ply-- > 0;) {
    if (record.game().position_after(ply).side != leader && is_error(review.moves[ply].grade)) {
      return ply;
    }
  }
  return std::nullopt;
}

}  // namespace

double Standing::advantage() const {
  constexpr double kScale = 250;
  return proven ? static_cast<int>(*proven) : std::tanh(score / kScale);
}

Standing Standing::reversed() const {
  return {-score, proven ? std::optional(-*proven) : std::nullopt};
}

Review review_game(Analyser& analyser, const Record& record, const AnalysisRequest& request) {
  Game game = record.game();
  const std::size_t plies = game.moves().size();
  Review review{.moves = std::vector<MoveReview>(plies),
                .for_black = std::vector<Standing>(plies + 1)};
  const Search search = [&](const Game& it) { return analyser.analyse(it, request); };
  const auto look = [&] {
    Analysis analysis = search(game);
    const Standing standing{analysis.score, analysis.proven};
    review.for_black[game.moves().size()] =
        game.position().side == Side::kBlack ? standing : standing.reversed();
    if (review.remarks.empty() && !analysis.remarks.empty()) {  // the rest would repeat it
      review.notes = {analysis.notes.front()};
      review.remarks = {analysis.remarks.front()};
    }
    request.control.report(phrase("reviewing"), static_cast<double>(plies - game.moves().size()),
                           static_cast<double>(plies));
    return analysis;
  };
  // Backwards, so that each search knows from the last how the game went on.
  Analysis after = look();
  for (std::size_t ply = plies; ply-- > 0;) {
    const Move move = game.moves().back();
    game.undo();
    Analysis before = look();
    review.moves[ply] = judge_move(game, move, before, after, search);
    after = std::move(before);
  }
  review.interrupted = request.control.stopped();
  review.deciding_move = find_deciding_move(record, review);
  return review;
}

}  // namespace kiansom::xingshen
