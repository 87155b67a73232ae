#include "search/xingshen/proof/solver.h"

#include <gmock/gmock.h>

#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/analysis/analyser.h"
#include "search/xingshen/analysis/solution.h"
#include "search/xingshen/proof/book_builder.h"
#include "search/xingshen/proof/greedy_proof.h"
#include "tests/xingshen/proof/plain_minimax.h"
#include "tests/xingshen/proof/small_tables.h"
#include "tests/xingshen/samples.h"

namespace kiansom::test {
namespace {

using namespace xingshen;

// At most eight stones will be left; some positions are level and some lopsided.
Position late_position(Random& random) {
  const int empty = 2 + random.below(5);
  Position position = random_late_placing_position(random, empty, 8);
  if (random.below(2) == 0) {
    const Bitboard turncoat = position.own & -position.own;
    position.own ^= turncoat;
    position.enemy ^= turncoat;
  }
  return position;
}

TEST(Solver, ProvesNothingAfterItsDeadline) {
  const SmallTables small(6);
  const Tablebase tables = small.open();
  const Control late = Control().for_at_most(-1);
  for (const bool plain : {false, true}) {
    Solver solver(tables, {.hash_bytes = kSolverHash, .plain = plain});
    EXPECT_FALSE(solver.value({}, {}, late));
    EXPECT_FALSE(solver.best_move({}, Value::kWin, {}, late));
    EXPECT_EQ(reprove_sample(solver, small.rules, {{0, Proof::of(Value::kWin), 1}}, 1, 1, {}, late),
              0);
    EXPECT_LT(solver.nodes(), 10'000);
  }
}

TEST(Solver, AgreesWithPlainMinimax) {
  const SmallTables small(8);
  std::map<Value, int> seen;
  for (const char* toml : {"first_slider = 'black'", "first_slider = 'white'"}) {
    const Tablebase tables(parse_rules(toml, "test"), small.folder.path());
    Solver usual(tables, {.hash_bytes = kSolverHash});
    Solver asymmetric(tables, {.hash_bytes = kSolverHash, .use_symmetry = false});
    Solver plain(tables, {.hash_bytes = kSolverHash, .plain = true});
    Random random(8);
    for (int trial = 0; trial < 300; ++trial) {
      const Position position = late_position(random);
      if (final_value(tables.rules(), position)) continue;
      const Value value = plain_minimax(tables, position);
      ++seen[value];
      ASSERT_EQ(usual.value(position, {}, {.threads = 1 + trial % 2}), value)
          << position_text(position);
      ASSERT_EQ(asymmetric.value(position, {}, {}), value) << position_text(position);
      ASSERT_EQ(plain.value(position, {}, {}), value) << position_text(position);
      const Position next =
          play(tables.rules(), position, usual.best_move(position, value, {}, {}).value());
      ASSERT_EQ(seen_from(position, next, plain_minimax(tables, next)), value);
    }
  }
  EXPECT_EQ(seen.size(), 3) << "wins, draws and losses were all tried";
}

TEST(Solver, ThreadsShareManyPositions) {
  const SmallTables small(10);
  const Tablebase tables = small.open();
  Random random(10);
  std::vector<Position> positions(12);
  for (Position& it : positions) it = random_late_placing_position(random, 9 + random.below(2), 10);
  const auto values =
      Solver(tables, {.hash_bytes = kSolverHash}).values(positions, {}, {.threads = 3});
  EXPECT_EQ(values, Solver(tables, {.plain = true}).values(positions, {}, {}));
  EXPECT_THAT(values, testing::IsSupersetOf({Value::kWin, Value::kLoss}));
  EXPECT_THAT(Solver(tables, {.hash_bytes = kSolverHash}).values(positions, {.nodes = 0}, {}),
              testing::Each(std::nullopt));
}

// Programs may use it, although the solver does not.
TEST(Solver, AGreedyProofIsSound) {
  const SmallTables small(8);
  const Tablebase tables = small.open();
  const ScratchFolder folder;
  const Tablebase none(small.rules, folder.path());
  Random random(11);
  int proofs = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const Position position = late_position(random);
    if (position.placements_left() > 5) continue;
    for (const Tablebase* known : {&tables, &none}) {
      if (!GreedyProof<Isa::kPortable>(*known, other(position.side)).leader_wins(position))
        continue;
      ++proofs;
      ASSERT_EQ(plain_minimax(tables, position), Value::kLoss) << position_text(position);
    }
  }
  EXPECT_GT(proofs, 10);
}

TEST(Solver, ProvesEveryPlacementForTheAnalyser) {
  const SmallTables small(7);
  const Tablebase tables = small.open();
  Random random(9);
  for (int trial = 0; trial < 20; ++trial) {
    const Game game(small.rules, random_late_placing_position(random, 5, 7));
    const Analysis analysis =
        Analyser({.hash_bytes = kSolverHash, .use_book = false, .table_root = small.folder.path()})
            .analyse(game, {.limits = {.depth = 1}, .lines = kAllMoves});
    EXPECT_EQ(analysis.proven, plain_minimax(tables, game.position()));
    for (const Variation& line : analysis.lines) {
      EXPECT_EQ(line.proven,
                -plain_minimax(tables, play(small.rules, game.position(), line.move())));
    }
  }
}

TEST(Solver, WithoutItsTablesProvesAShortWinOrSaysWhatIsMissing) {
  const ScratchFolder folder;
  const Tablebase none(Rules(), folder.path());
  EXPECT_EQ(solve(none, game_at("BB.B..../WW...W../..B..... b slide").position(), {}).value,
            Value::kWin);
  EXPECT_THROW(solve(none, game_at("W......./.W....../BB...BW. b slide").position(),
                     {.limits = {.seconds = 0}}),
               MissingTable);
}

}  // namespace
}  // namespace kiansom::test
