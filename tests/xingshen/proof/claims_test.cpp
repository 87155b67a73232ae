// Nothing is called proven, or winning, beyond what has been shown.
#include <gmock/gmock.h>

#include "engine/xingshen/notation.h"
#include "search/xingshen/analysis/analyser.h"
#include "search/xingshen/analysis/draw_rules.h"
#include "search/xingshen/analysis/table_play.h"
#include "tests/xingshen/proof/plain_minimax.h"
#include "tests/xingshen/proof/small_tables.h"
#include "tests/xingshen/samples.h"

namespace kiansom::test {
namespace {

using namespace xingshen;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// The analyser has the tables of seven stones, and the judge those of nine.
TEST(Claims, NoLimitChangesAProvenValue) {
  const SmallTables few(7);
  const SmallTables all(9);
  const Tablebase truth = all.open();
  Random random(31);
  std::vector<Game> games = {game_at("..B.B.../......../WBWWWW.B b slide")};
  for (int i = 0; i < 4; ++i) {
    games.emplace_back(few.rules, random_sliding_position(random, 4, 4 + i % 2));
    games.emplace_back(few.rules, random_late_placing_position(random, 3 + i, 7 + i % 3));
  }
  Analyser analyser({.hash_bytes = 1 << 16, .use_book = false, .table_root = few.folder.path()});
  int proofs = 0;
  for (const Game& game : games) {
    const Value value = plain_minimax(truth, game.position());
    // In the first game the best move so far turns out lost, which the limit must fall just after.
    const std::uint64_t steps = &game == games.data() ? 40 : 4;
    for (std::uint64_t nodes = 1; nodes < 4000; nodes += 1 + nodes / steps) {
      for (const auto& [engine, lines] :
           {std::pair{Engine::kAlphaBeta, 1}, {Engine::kAlphaBeta, 3}, {Engine::kMcts, 1}}) {
        analyser.forget();
        const Analysis analysis = analyser.analyse(game, {{.nodes = nodes}, engine, lines});
        proofs += analysis.proven ? 1 : 0;
        ASSERT_EQ(analysis.proven.value_or(value), value)
            << position_text(game.position()) << " at " << nodes;
        const Position next = play(few.rules, game.position(), analysis.lines[0].move());
        if (!analysis.lines[0].proven) continue;
        ASSERT_EQ(analysis.lines[0].proven,
                  seen_from(game.position(), next, plain_minimax(truth, next)));
      }
    }
  }
  EXPECT_GT(proofs, 100);
}

TEST(Claims, SaysWhenRepetitionLeavesNoWinningMove) {
  const SmallTables small(7);
  Game game = game_at("...W...B/...B..B./W..W.... w slide");
  game.play_moves("g4-g1 f4-f6 g1-g4");
  const auto notes = [&] {
    return analyse_with_tables(small.open(), game, game.legal_moves(), 1)->notes;
  };
  EXPECT_THAT(notes(), IsEmpty());
  game.play_moves("f6-f4 g4-g1 f4-f6 g1-g4");
  EXPECT_THAT(notes(), ElementsAre(HasSubstr("no move still wins in this game")));
}

// Whether `winner` can force a capture that keeps the win, by the game's own referee.
bool forces_capture(const Tablebase& tables, Game& game, Side winner, Move move) {
  game.play(move);
  const bool winner_moves = game.position().side == winner;
  const auto onward = [&](Move next) { return forces_capture(tables, game, winner, next); };
  bool wins = tables.value(game.position()) == (winner_moves ? Value::kWin : Value::kLoss);
  if (const std::optional<Result> result = game.result()) {
    wins = result->winner == winner;
  } else if (wins && move.taken() == 0) {
    const std::vector<Move> moves = game.legal_moves();
    wins = winner_moves ? std::ranges::any_of(moves, onward) : std::ranges::all_of(moves, onward);
  }
  game.undo();
  return wins;
}

TEST(Claims, ATableWinIsCheckedAgainstTheGameInHand) {
  const SmallTables small(7, Rules({.repetitions = 2, .quiet_plies = 9}));
  const Tablebase tables = small.open();
  Random random(32);
  int still_won = 0;
  int spoiled = 0;
  for (int trial = 0; trial < 200; ++trial) {
    Game game(small.rules, random_sliding_position(random, 4, 3));
    for (int ply = 0; ply < 4 && !game.result(); ++ply) {
      const std::vector<Move> moves = game.legal_moves();
      game.play(moves[random.below(static_cast<int>(moves.size()))]);
    }
    if (game.result() || game.quiet_plies() < 4 || tables.value(game.position()) != Value::kWin)
      continue;
    const Side winner = game.position().side;
    bool any_wins = false;
    for (const Move move : game.legal_moves()) {
      const bool wins = forces_capture(tables, game, winner, move);
      ASSERT_EQ(RunToCapture(tables, game, winner).still_wins_after(move), wins);
      any_wins = any_wins || wins;
    }
    const Analysis analysis = analyse_with_tables(tables, game, game.legal_moves(), 1).value();
    ASSERT_EQ(forces_capture(tables, game, winner, analysis.lines[0].move()), any_wins);
    ASSERT_EQ(analysis.notes.empty(), any_wins);
    ++(any_wins ? still_won : spoiled);
  }
  EXPECT_GT(still_won, 10);
  EXPECT_GT(spoiled, 10);
}

TEST(Claims, TheBookWarnsOfAShortLimitOnQuietPlies) {
  const auto notes = [](int limit) {
    return Analyser({.hash_bytes = 1 << 20})
        .analyse(Game(Rules({.quiet_plies = limit})), {.limits = {.depth = 1}})
        .notes;
  };
  EXPECT_THAT(notes(1), ElementsAre(HasSubstr("the 1-ply rule may spoil this win")));
  EXPECT_THAT(notes(100), IsEmpty());
  EXPECT_THAT(notes(0), IsEmpty());
}

}  // namespace
}  // namespace kiansom::test
