// What an analysis says beyond values, against the book read directly.
#include <gmock/gmock.h>

#include <algorithm>

#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/analysis/analyser.h"
#include "search/xingshen/proof/book.h"
#include "tests/xingshen/samples.h"

namespace kiansom::xingshen {
namespace {

Analysis advice_on(const Game& game, int lines = kAllMoves) {
  return Analyser({.hash_bytes = 1 << 20}).analyse(game, {.limits = {.depth = 8}, .lines = lines});
}

std::optional<Value> book_value(const Position& position) {
  return Book::builtin(Rules()).find(position).value();
}

int winning_moves_in(const Position& position) {
  const Rules rules;
  return static_cast<int>(std::ranges::count_if(legal_moves(rules, position), [&](Move move) {
    return book_value(play(rules, position, move)).value() == Value::kLoss;
  }));
}

TEST(PracticalPlay, ProvenPliesKeepTheValueAndNoMoreAreKnownTo) {
  for (const char* moves : {"", "d6 b4", "a7 d7 a1", "d6 b4 f4 a7 c3"}) {
    const Game game = test::game_after(moves);
    for (const Variation& line : advice_on(game).lines) {
      ASSERT_GE(line.proven_plies, 1);
      ASSERT_LE(line.proven_plies, std::ssize(line.pv));
      Position position = game.position();
      Value value = line.proven.value();
      for (int ply = 0; ply < std::ssize(line.pv) && ply <= line.proven_plies; ++ply) {
        position = play(game.rules(), position, line.pv[ply]);
        const bool keeps = value == Value::kLoss || book_value(position) == -value;
        EXPECT_EQ(keeps, ply < line.proven_plies) << moves << " " << moves_text(line.pv);
        value = -value;
      }
    }
  }
}

TEST(PracticalPlay, AnEstimateHasNoProvenPliesAndNoCertainChance) {
  const Analysis analysis =
      Analyser({.hash_bytes = 1 << 20, .use_book = false})
          .analyse(test::game_after("d6 b4"), {.limits = {.depth = 6}, .lines = kAllMoves});
  for (const Variation& line : analysis.lines) {
    EXPECT_EQ(line.proven_plies, 0);
    EXPECT_GT(line.chance, 0);
    EXPECT_LT(line.chance, 1);
  }
  EXPECT_TRUE(std::ranges::is_sorted(analysis.lines, std::greater(), &Variation::chance));
}

TEST(PracticalPlay, TheToughestDefenceLeavesTheFewestWinningReplies) {
  for (const char* moves : {"d6", "a7", "d7 a1 g7"}) {
    const Game game = test::game_after(moves);
    const Analysis analysis = advice_on(game);
    for (const Variation& line : analysis.lines) {
      EXPECT_EQ(line.winning_replies,
                winning_moves_in(play(game.rules(), game.position(), line.move())));
      EXPECT_EQ(line.chance, 0);
    }
    const Variation& toughest = analysis.lines.front();
    for (const Variation& line : analysis.lines) {
      EXPECT_TRUE(line.winning_replies >= toughest.winning_replies ||
                  line.estimate < toughest.estimate);
    }
  }
  // f2 leaves 8 of 20, and the best estimate 14.
  const Game close = test::game_after("b6 f4 e4");
  for (const int lines : {1, kAllMoves})
    EXPECT_EQ(move_text(advice_on(close, lines).lines.front().move()), "f2");
}

TEST(PracticalPlay, GivingStonesAwayIsNoToughDefence) {
  const Analysis analysis = advice_on(test::game_after("b6 f2 d6"));
  const Variation fewest = std::ranges::min(analysis.lines, {}, &Variation::winning_replies);
  EXPECT_EQ(move_text(fewest.move()), "g1");
  EXPECT_GT(analysis.lines.front().estimate, fewest.estimate.value() + 100);
}

TEST(PracticalPlay, TheEasiestWinLeavesTheMostWaysToGoOn) {
  const Game game = test::game_after("");
  const Analysis analysis = advice_on(game);
  for (const Variation& line : analysis.lines) {
    const Position next = play(game.rules(), game.position(), line.move());
    double shares = 0;
    for (const Move reply : legal_moves(game.rules(), next))
      shares += winning_moves_in(play(game.rules(), next, reply)) / 22.0;
    EXPECT_NEAR(line.ease.value(), shares / 23, 1e-9);
    EXPECT_EQ(line.chance, 1);
  }
  EXPECT_EQ(advice_on(game, 1).lines.front().ease, analysis.lines.front().ease);
}

TEST(PracticalPlay, OfTheWinsNearTheBestEstimateTheEasiestComesFirst) {
  constexpr Score kNear = 5;
  int reordered = 0;
  for (const char* first : {"a7", "d6"}) {
    for (const Move reply : test::game_after(first).legal_moves()) {
      Game game = test::game_after(first);
      game.play(reply);
      std::vector<Variation> wins = advice_on(game).lines;
      std::erase_if(wins, [](const Variation& line) { return line.proven != Value::kWin; });
      const Score best = std::ranges::max(wins, {}, &Variation::estimate).estimate.value();
      for (const Variation& line : wins) {
        EXPECT_TRUE(line.estimate <= best - kNear || line.ease <= wins.front().ease);
      }
      reordered += wins.front().estimate < best ? 1 : 0;
    }
  }
  EXPECT_GT(reordered, 0);
}

TEST(PracticalPlay, OnlyTheMovesAskedForAreJudged) {
  const Game game = test::game_after("a7 d7");
  const Move loser = game.parse_move("a1");
  const Analysis analysis = Analyser({.hash_bytes = 1 << 20})
                                .analyse(game, {.limits = {.depth = 4}, .only_moves = {loser}});
  EXPECT_EQ(analysis.lines.front().move(), loser);
  EXPECT_EQ(analysis.proven, Value::kLoss);
}

TEST(Weights, BorrowedOnesAreNamed) {
  const auto notes = [](std::string_view rules) {
    return advice_on(test::game_after("d6 b4 a7", rules), 1).notes;
  };
  EXPECT_THAT(notes("name = 'x'\nsom_protects = true"),
              testing::Contains(testing::HasSubstr("borrow those of standard")));
  for (const char* own : {"name = 'x'\nrepetitions = 2", "name = 'x'\nfirst_slider = 'white'"})
    EXPECT_THAT(notes(own), testing::Each(testing::Not(testing::HasSubstr("borrow"))));
}

TEST(Weights, KnowThatTheFirstSlideTurnsTheGame) {
  const auto score = [](std::string_view rules) {
    return Analyser({.hash_bytes = 1 << 20, .use_book = false})
        .analyse(test::game_after("", rules), {.limits = {.depth = 10}})
        .score;
  };
  EXPECT_GT(score("name = 'x'"), 0);
  EXPECT_LT(score("name = 'x'\nfirst_slider = 'white'"), 0);
}

}  // namespace
}  // namespace kiansom::xingshen
