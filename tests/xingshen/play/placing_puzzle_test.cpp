#include "search/xingshen/coach/placing_puzzle.h"

#include <gmock/gmock.h>

#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/rule_file.h"
#include "search/xingshen/coach/only_move.h"
#include "search/xingshen/proof/book_builder.h"
#include "tests/xingshen/samples.h"

namespace kiansom::xingshen {
namespace {

std::vector<Puzzle> placing_puzzles(const Rules& rules, const PuzzleWish& wish, int number) {
  std::vector<Puzzle> puzzles;
  for (int index = 0; index < number; ++index) {
    Random random(14, index);
    puzzles.push_back(find_placing_puzzle(rules, wish, puzzles, random, {}).value());
  }
  return puzzles;
}

TEST(PlacingPuzzle, NeedsEveryOtherMoveProvenWorse) {
  const Rules rules;
  const Position position = test::game_after("a7 d7").position();
  const Move kong = parse_move(rules, position, "g7");
  const auto with_a1 = [&](std::optional<Value> for_white) {
    const KnownMoves known(rules, [&](const Position& it) -> std::optional<Value> {
      if (it == play(rules, position, parse_move(rules, position, "a1"))) return for_white;
      return it == play(rules, position, kong) ? Value::kLoss : Value::kWin;
    });
    return only_winning_move(known, position);
  };
  EXPECT_EQ(with_a1(Value::kWin), kong);
  EXPECT_EQ(with_a1(Value::kDraw), kong);
  EXPECT_EQ(with_a1(Value::kLoss), std::nullopt);
  EXPECT_EQ(with_a1(std::nullopt), std::nullopt);
}

TEST(PlacingPuzzle, AcceptsTheTwinsOfItsSolution) {
  const Rules rules;
  const Position position = test::game_after("d6 d2").position();
  const KnownMoves known(rules, [](const Position& it) {
    const bool after_b6_or_f6 = it.side == Side::kWhite && (it.enemy & kCorners & 0x000F00) != 0;
    return after_b6_or_f6 ? Value::kLoss : Value::kDraw;
  });
  const auto lines = lines_of_puzzle(known, position);
  ASSERT_EQ(lines.size(), 22);
  EXPECT_EQ(move_text(lines[0].move()) + " " + moves_text(lines[0].twins), "b6 f6");
  EXPECT_EQ(lines[1].proven, Value::kWin);
  EXPECT_EQ(lines[2].proven, Value::kDraw);
}

TEST(PlacingPuzzle, IsGradedByHowFarAheadStonesMustBeCounted) {
  const auto grade = [](const char* moves, const char* answer) {
    const Game game = test::game_after(moves);
    return difficulty_of(game.rules(), game.position(), game.parse_move(answer), 4);
  };
  EXPECT_EQ(grade("a7 d7", "g7"), 1);        // a kòng
  EXPECT_EQ(grade("a7 c3 d7", "g7"), 2);     // a block
  EXPECT_EQ(grade("d6 g1 b4 d3", "b6"), 3);  // a double threat
  EXPECT_EQ(grade("a7 c3 d7", "g1"), 5);     // never stands out
}

TEST(PlacingPuzzle, EveryThemeHasOneThatShowsIt) {
  const Rules rules;
  for (const IdeaKind theme : puzzle_themes()) {
    SCOPED_TRACE(idea_name(theme));
    const Puzzle puzzle = placing_puzzles(rules, {.theme = theme}, 1).front();
    EXPECT_THAT(ideas_of(rules, puzzle.game.position(), puzzle.solution.front()),
                testing::Contains(testing::Field(&Idea::kind, theme)));
    EXPECT_EQ(puzzle.lines.size(), puzzle.game.legal_moves().size());
  }
}

TEST(PlacingPuzzle, ThoseFoundBySearchAgreeWithPlainMinimax) {
  constexpr int kPlies = 7;
  const Rules& rules = builtin_rules("expert");
  int confirmed = 0;
  for (const Puzzle& puzzle : placing_puzzles(rules, {}, 4)) {
    const Position& position = puzzle.game.position();
    for (const Variation& line : puzzle.lines) {
      const Position next = play(rules, position, line.move());
      for (const Side side : {Side::kBlack, Side::kWhite}) {
        if (!test::forces_win(rules, next, side, kPlies)) continue;
        EXPECT_EQ(line.proven, side == position.side ? Value::kWin : Value::kLoss);
        ++confirmed;
      }
    }
  }
  EXPECT_GT(confirmed, 0);
}

TEST(PuzzleBook, AgreesWithItselfAndWithTheOpeningBook) {
  const Rules rules;
  const Book& book = *puzzle_book(rules);
  EXPECT_GT(check_against_children(rules, book).follow_from_children, 500);
  int shared = 0;
  for (const ProofEntry entry : book.entries()) {
    const Proof known = Book::builtin(rules).find(position_of(entry.key()));
    EXPECT_FALSE((known | entry.proof()).contradicts_itself());
    shared += known == Proof() ? 0 : 1;
  }
  EXPECT_GT(shared, 0);
}

TEST(PuzzleBook, IsProvenAgainWhereTheTablesAreBuilt) {
  constexpr int kSamples = 100;
  const Tablebase tables(Rules(), default_table_root());
  if (tables.complete_up_to() < most_sliding_stones({})) GTEST_SKIP() << "needs all the tables";
  Solver solver(tables, {.use_symmetry = false});
  const std::vector<ProofEntry>& entries = puzzle_book(tables.rules())->entries();
  EXPECT_EQ(reprove_sample(solver, tables.rules(), entries, kSamples, 1, {}, {}), kSamples);
}

}  // namespace
}  // namespace kiansom::xingshen
