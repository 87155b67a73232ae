#include "search/xingshen/coach/review.h"

#include <algorithm>
#include <cmath>

#include "engine/xingshen/moves.h"
#include "search/xingshen/analysis/chance.h"

namespace kiansom::xingshen {
namespace {

// Risks of having changed the result. A close opening is often lost already, and no move in it can
// then do harm, so a placement needs more evidence than a slide.
struct RiskBars {
  double possible;
  double sure;
};
constexpr RiskBars kPlacingRisks = {0.3, 0.95};
constexpr RiskBars kSlidingRisks = {0.2, 0.35};
constexpr Score kCostlyFall = 40;
constexpr Score kDearFall = 100;
constexpr Score kDecidedLead = 300;
constexpr double kClearLead = 0.45;

std::optional<Score> estimate_of(const Variation& line) {
  return line.proven ? line.estimate : line.score;
}

Standing standing_of(const Variation& line) { return {line.score, line.proven, estimate_of(line)}; }

// Estimate is compared with estimate, so that leaving the book counts for nothing. A proof of one
// of the two moves only rules out the cases that contradict it.
double risk_of(const Game& game, const MoveReview& review, Engine engine) {
  if (review.proven) return review.after.proven < review.before.proven ? 1 : 0;
  const auto chances = [&](const Standing& standing) {
    if (standing.estimate)
      return chances_of(game.rules(), game.position(), *standing.estimate, engine);
    return Chances{.win = standing.proven == Value::kWin ? 1.0 : 0.0,
                   .loss = standing.proven == Value::kLoss ? 1.0 : 0.0};
  };
  const Chances best = chances(review.before);
  const Chances played = chances(review.after);
  const double fewer_wins = std::max(best.win - played.win, 0.0);
  const double more_losses = std::max(played.loss - best.loss, 0.0);
  const auto given = [](double both, double one) { return both > 0 ? both / one : 0; };
  if (review.before.proven == Value::kWin) return given(fewer_wins, best.win);
  if (review.before.proven == Value::kDraw) return given(more_losses, 1 - best.loss);
  if (review.after.proven == Value::kLoss) return given(more_losses, played.loss);
  if (review.after.proven == Value::kDraw) return given(fewer_wins, 1 - played.win);
  return std::max(fewer_wins, more_losses);
}

// A move that keeps the value is at worst an inaccuracy, unless it is dear and is also proven to
// make the enemy's win easier.
MoveGrade grade_of(const MoveReview& review, const RiskBars& bars) {
  if (review.proven && review.risk > 0) return MoveGrade::kBlunder;
  const Score before = review.before.estimate.value_or(0);
  const Score fall = review.before.estimate ? before - review.after.estimate.value_or(before) : 0;
  const bool end_is_seen = !review.before.estimate || !review.after.estimate;
  if (review.risk >= bars.sure && (fall >= kDearFall || end_is_seen)) return MoveGrade::kBlunder;
  const std::optional<int> fewest = review.best.winning_replies;
  const bool eases_the_win = fewest && review.played.winning_replies > fewest;
  // A stone counts for less when the game is one-sided, and for nothing once it is as good as over.
  const bool stays_decided = before <= -kDecidedLead || before - fall >= kDecidedLead;
  const bool is_costly = !stays_decided && fall >= std::max(kCostlyFall, std::abs(before) * 2 / 5);
  if (review.risk >= bars.sure || (eases_the_win && is_costly && fall >= kDearFall))
    return MoveGrade::kMistake;
  return review.risk >= bars.possible || is_costly ? MoveGrade::kInaccuracy : MoveGrade::kGood;
}

class MoveJudge {
 public:
  MoveJudge(Analyser& analyser, const AnalysisRequest& request)
      : analyser_(analyser), request_(request) {}

  // `game` ends just before `move`; `before` is its analysis, and `after` that of the next
  // position.
  MoveReview judge(const Game& game, Move move, const Analysis& before, const Analysis& after) {
    const Position& position = game.position();
    MoveReview review{.best = before.lines.front(), .played = before.lines.front()};
    const bool is_best =
        move == review.best.move() || std::ranges::count(review.best.twins, move) > 0;
    if (is_best) {
      const std::vector<Variation> twins = lines_with_twins(game, before);
      review.played = *std::ranges::find(twins, move, &Variation::move);
    } else {
      compare(game, move, review);
    }
    review.before = standing_of(review.best);
    // That one move draws or loses proves nothing about the position.
    if (!before.proven && review.before.proven && review.before.proven != Value::kWin)
      review.before = {before.score, std::nullopt, before.score};
    review.after = standing_of(review.played);
    if (after.proven)
      settle(review.after, seen_from(position, play(game.rules(), position, move), *after.proven));
    // A proof on one side of a move can settle the other.
    if (review.before.proven == Value::kLoss) settle(review.after, Value::kLoss);
    if (review.after.proven == Value::kWin) settle(review.before, Value::kWin);
    review.proven = review.before.proven && review.after.proven;

    review.ideas = ideas_of(game.rules(), position, review.played);
    review.refutation.assign(review.played.pv.begin() + 1, review.played.pv.end());
    if (is_best) {
      review.grade = game.legal_moves().size() == 1 ? MoveGrade::kForced : MoveGrade::kBest;
      return review;
    }
    if (review.best.proven == Value::kLoss && !before.proven) {
      review.grade = MoveGrade::kGood;  // the second search has refuted the only rival
      return review;
    }
    review.risk = risk_of(game, review, request_.engine);
    review.grade =
        grade_of(review, position.phase == Phase::kSlide ? kSlidingRisks : kPlacingRisks);
    if (move.is_uncalled()) review.grade = std::max(review.grade, MoveGrade::kInaccuracy);
    if (is_error(review.grade)) detail::explain_error(game, move, review);
    return review;
  }

 private:
  static void settle(Standing& standing, Value value) {
    if (!standing.proven) standing = {proven_score(value, 1), value, standing.estimate};
  }

  // A search flatters the side to move and differs with its depth, so one search judges both moves.
  void compare(const Game& game, Move move, MoveReview& review) {
    AnalysisRequest both = request_;
    both.only_moves = {review.best.move(), move};
    both.lines = 2;
    const auto line_of = [&](const Analysis& analysis, Move wanted) {
      const std::vector<Variation> lines = lines_with_twins(game, analysis);
      return *std::ranges::find(lines, wanted, &Variation::move);
    };
    const Analysis analysis = analyser_.analyse(game, both);
    Variation best = line_of(analysis, review.best.move());
    if (best.proven || !review.best.proven) {
      best.twins = review.best.twins;
      best.is_only_move = review.best.is_only_move;
      review.best = std::move(best);
    } else {
      review.best.estimate = best.score;
    }
    review.played = line_of(analysis, move);

    // The tables give no estimates, and cannot say what a move costs in practice.
    const auto lacks_estimate = [](const Variation& line) {
      return !estimate_of(line) && !plies_to_end(line.score);
    };
    if (lacks_estimate(review.best) || lacks_estimate(review.played)) {
      both.limits = {.nodes = kNodesOfAGlance};
      both.control = request_.control.part(1);
      const Analysis glance = engine_alone_.analyse(game, both);
      for (Variation* line : {&review.best, &review.played}) {
        if (line->proven) line->estimate = estimate_of(line_of(glance, line->move()));
      }
    }
  }

  static constexpr std::uint64_t kNodesOfAGlance = 20'000;

  Analyser& analyser_;
  const AnalysisRequest& request_;
  Analyser engine_alone_{{.hash_bytes = std::size_t{1} << 20, .use_book = false}};
};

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

// Of the loser's errors before the winner's lead became clear for good: the last mistake that the
// winner did not give back, or else the last inaccuracy since.
std::optional<std::size_t> find_deciding_move(const Record& record, const Review& review) {
  const double last = review.for_black.back().advantage();
  if (record.outcome() == Outcome::kDraw) return last_lead_given_up(review);
  const Side leader = last > 0 ? Side::kBlack : Side::kWhite;
  if (std::abs(last) < kClearLead || record.outcome() == win_for(other(leader)))
    return std::nullopt;
  const auto is_clear = [&](const Standing& for_black) {
    const Standing it = leader == Side::kBlack ? for_black : for_black.reversed();
    return std::min(it.advantage(), it.practical_advantage()) >= kClearLead;
  };
  std::size_t clear_from = review.moves.size();
  while (clear_from > 0 && is_clear(review.for_black[clear_from - 1])) --clear_from;
  std::optional<std::size_t> inaccuracy;
  for (std::size_t ply = clear_from; ply-- > 0;) {
    const MoveGrade grade = review.moves[ply].grade;
    const bool by_loser = record.game().position_after(ply).side != leader;
    if (grade >= MoveGrade::kMistake) return by_loser ? ply : inaccuracy;
    if (by_loser && is_error(grade) && !inaccuracy) inaccuracy = ply;
  }
  return inaccuracy;
}

}  // namespace

double Standing::advantage() const {
  constexpr double kScale = 250;
  return proven ? static_cast<int>(*proven) : std::tanh(score / kScale);
}

double Standing::practical_advantage() const {
  return estimate ? Standing{*estimate}.advantage() : advantage();
}

Standing Standing::reversed() const {
  return {-score, proven ? std::optional(-*proven) : std::nullopt,
          estimate ? std::optional(-*estimate) : std::nullopt};
}

Review review_game(Analyser& analyser, const Record& record, const AnalysisRequest& request) {
  Game game = record.game();
  const std::size_t plies = game.moves().size();
  Review review{.moves = std::vector<MoveReview>(plies, {.grade = MoveGrade::kForced}),
                .for_black = std::vector<Standing>(plies + 1)};
  // Tables and proofs take their time even when stopped, and a long game has many positions.
  Analyser glancer({.hash_bytes = std::size_t{1} << 16, .use_book = false});
  MoveJudge judge(analyser, request);
  MoveJudge hasty_judge(glancer, request);
  const auto look = [&] {
    Analysis analysis = (request.control.stopped() ? glancer : analyser).analyse(game, request);
    const Standing standing{
        analysis.score, analysis.proven,
        analysis.lines.empty() ? std::nullopt : estimate_of(analysis.lines.front())};
    review.for_black[game.moves().size()] =
        game.position().side == Side::kBlack ? standing : standing.reversed();
    for (const Message& remark : analysis.remarks) {
      // Later ones would say the same with other numbers.
      if (std::ranges::count(review.remarks, remark.key(), &Message::key) > 0) continue;
      review.notes.push_back(remark.english());
      review.remarks.push_back(remark);
    }
    request.control.report(phrase("reviewing"), static_cast<double>(plies - game.moves().size()),
                           static_cast<double>(plies));
    return analysis;
  };
  // Backwards, so that each search knows from the last how the game went on.
  Analysis after = look();
  std::size_t glances_left = 2000;
  for (std::size_t ply = plies; ply-- > 0;) {
    if (request.control.stopped() && glances_left-- == 0) {
      review.first_judged = ply + 1;
      break;
    }
    const Move move = game.moves().back();
    game.undo();
    Analysis before = look();
    review.moves[ply] =
        (request.control.stopped() ? hasty_judge : judge).judge(game, move, before, after);
    after = std::move(before);
  }
  review.interrupted = request.control.stopped();
  review.deciding_move = find_deciding_move(record, review);
  return review;
}

}  // namespace kiansom::xingshen
