#include <gmock/gmock.h>

#include <algorithm>

#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/rule_file.h"
#include "search/xingshen/coach/puzzle.h"
#include "search/xingshen/coach/review.h"

namespace kiansom::xingshen {
namespace {

using testing::HasSubstr;

const AnalyserOptions kSearchAlone{.hash_bytes = std::size_t{1} << 20, .use_book = false};

// Plain minimax, which shares nothing with the search.
bool wins_within(const Rules& rules, const Position& position, Side hero, int plies) {
  if (const std::optional<Value> value = final_value(rules, position)) {
    return *value == (position.side == hero ? Value::kWin : Value::kLoss);
  }
  if (plies == 0) return false;
  const auto wins = [&](Move move) {
    return wins_within(rules, play(rules, position, move), hero, plies - 1);
  };
  const std::vector<Move> moves = legal_moves(rules, position);
  return position.side == hero ? std::ranges::any_of(moves, wins)
                               : std::ranges::all_of(moves, wins);
}

Puzzle puzzle_of(const Rules& rules, int depth, int seed) {
  Random random(seed);
  return PuzzleSetter(kSearchAlone).find(rules, depth, random, {}).value();
}

Review review_of(const Record& record) {
  Analyser analyser(kSearchAlone);
  return review_game(analyser, record, {.limits = {.depth = 6}});
}

TEST(Puzzle, HasOneWinningMoveAndNoShorterWin) {
  for (int seed = 0; seed < 12; ++seed) {
    const Rules& rules = builtin_rules(seed % 2 == 0 ? "standard" : "expert");
    const int plies = 1 + 2 * (seed % 3);
    const Puzzle puzzle = puzzle_of(rules, (plies + 1) / 2, seed);
    const Position& start = puzzle.game.position();
    EXPECT_EQ(std::ssize(puzzle.solution), plies);
    EXPECT_FALSE(wins_within(rules, start, start.side, plies - 1));
    for (const Move move : puzzle.game.legal_moves()) {
      EXPECT_EQ(wins_within(rules, play(rules, start, move), start.side, plies - 1),
                move == puzzle.solution.front())
          << position_text(start) << " " << move_text(move);
    }
  }
}

TEST(Review, NamesTheBlunderWhatItAllowedAndWhatWasBetter) {
  const Record record = parse_record("a7 b4 g7 d7");
  const Review review = review_of(record);
  const MoveReview& blunder = review.moves[2];
  EXPECT_EQ(blunder.grade, MoveGrade::kBlunder);
  EXPECT_FALSE(blunder.proven);
  EXPECT_THAT(blunder.why, HasSubstr("allows d7 (taⁿ takes a7 and g7)"));
  EXPECT_NE(move_text(blunder.best.move()), "g7");
  EXPECT_EQ(review.moves[3].grade, MoveGrade::kBest);
  EXPECT_LT(review.for_black.back().score, -50);
}

Review review_with_book(std::string_view moves) {
  Analyser analyser({.hash_bytes = std::size_t{1} << 20});
  return review_game(analyser, parse_record(moves), {.limits = {.depth = 8}});
}

TEST(Review, LeavingTheBookIsNoEvidence) {
  // The book has only f2 here, and b6 is as good a double threat.
  const MoveReview move = review_with_book("d6 b4 f4 a7 c3 g1 d2 e5 b6").moves.back();
  EXPECT_EQ(move.before.proven, Value::kWin);
  EXPECT_FALSE(move.after.proven);
  EXPECT_EQ(move.grade, MoveGrade::kGood);
  EXPECT_THAT(verdict_words(move).english(), HasSubstr("is not proven"));
}

TEST(Review, AnErrorThatLeavesTheBookComparesEstimateWithEstimate) {
  const MoveReview move = review_with_book("d6 b4 f4 a7 c3 g1 d2 e5 c5").moves.back();
  EXPECT_TRUE(is_error(move.grade));
  EXPECT_THAT(error_text(move), HasSubstr("the estimate falls from +"));
  EXPECT_THAT(error_text(move), testing::Not(HasSubstr("proven win becomes")));
}

TEST(Review, ALostSideCanStillErr) {
  const MoveReview move = review_with_book("d7 a1 g7 g1 d1").moves[3];
  EXPECT_TRUE(move.proven);
  EXPECT_TRUE(is_error(move.grade));
  EXPECT_THAT(error_text(move), HasSubstr("a proven loss either way"));
  EXPECT_THAT(move.why, HasSubstr("allows d1 (taⁿ takes a1 and g1)"));
}

TEST(Review, AProvenWinThrownAwayWhilePlacingIsABlunderThatDecides) {
  const Review review = review_with_book("a7 d7 a1 a4");
  EXPECT_EQ(review.moves[2].grade, MoveGrade::kBlunder);
  EXPECT_THAT(error_text(review.moves[2]),
              HasSubstr("(proven): a proven win becomes a proven loss"));
  EXPECT_EQ(review.deciding_move, 2);
}

TEST(Review, ProvesThatAWinWasThrownAway) {
  // Each side has a taⁿ ready: d6-d7 for Black, d2-d1 for White.
  const Review review =
      review_of(parse_record("[Position \"W.W.B.B./.B...W../........ b slide\"] d6-b6 d2-d1"));
  EXPECT_TRUE(review.moves[0].proven);
  EXPECT_EQ(review.moves[0].grade, MoveGrade::kBlunder);
  EXPECT_THAT(error_text(review.moves[0]), HasSubstr("a proven win becomes a proven loss"));
  EXPECT_EQ(move_text(review.moves[0].best.move()), "d6-d7");
  EXPECT_EQ(review.deciding_move, 0);
}

TEST(Review, NoProofIsShownAsAnEstimate) {
  Random random(3);
  for (int games = 0; games < 6; ++games) {
    Record record{Game(Rules())};
    while (!record.over()) {
      const std::vector<Move> moves = record.game().legal_moves();
      record.play(moves[random.below(static_cast<int>(moves.size()))]);
    }
    Analyser analyser(kSearchAlone);
    for (const MoveReview& move :
         review_game(analyser, record, {.limits = {.nodes = 2000}}).moves) {
      for (const Standing& standing : {move.before, move.after}) {
        EXPECT_FALSE(is_decisive(standing.estimate.value_or(0)));
        EXPECT_EQ(is_decisive(standing.score),
                  standing.proven.value_or(Value::kDraw) != Value::kDraw);
      }
    }
  }
}

TEST(Review, AStopLeavesOutTheStartOfAVeryLongGame) {
  const Rules endless({.repetitions = 0, .quiet_plies = 0});
  Game game(endless, parse_position(endless, "B...W.../.B...W../B...W... b slide"));
  for (int round = 0; round < 600; ++round) game.play_moves("a7-a4 g1-g4 a4-a7 g4-g1");
  const std::atomic<bool> stop = true;
  Analyser analyser(kSearchAlone);
  const Review review = review_game(analyser, Record(game), {.control = {.stop = &stop}});
  EXPECT_TRUE(review.interrupted);
  EXPECT_EQ(review.first_judged, 400);
}

TEST(Review, AnUncalledCaptureIsExplained) {
  EXPECT_THAT(review_of(parse_record("d6 a7 b4 g7 d7x-")).moves[4].why, HasSubstr("not called"));
}

TEST(Review, AnnotatingTwiceKeepsPeoplesCommentsAndAddsNothing) {
  const Record record = parse_record("a7! b4 g7 {mine} d7");
  const Review review = review_of(record);
  const Record once = parse_record(record_text(annotated(record, review)));
  EXPECT_THAT(once.annotation(3).comment, testing::StartsWith("mine [review] Blunder (estimated)"));
  EXPECT_EQ(once.annotation(3).mark, "??");
  EXPECT_EQ(once.annotation(1).mark, "!");
  EXPECT_EQ(record_text(annotated(once, review)), record_text(once));
}

}  // namespace
}  // namespace kiansom::xingshen
