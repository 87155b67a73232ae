#include "search/solver/solver.h"

#include <gmock/gmock.h>

#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"
#include "search/analysis/analyser.h"
#include "search/analysis/solution.h"
#include "search/solver/book_builder.h"
#include "tests/tablebase/small_tables.h"
#include "tests/xingshen/samples.h"

namespace kiansom::test {
namespace {

using namespace xingshen;

constexpr std::size_t kSolverHash = 1 << 20;

Value plain_minimax(const Tablebase& tables, const Position& position) {
  if (const std::optional<Value> value = tables.value(position)) return *value;
  Value best = Value::kLoss;
  for (const Move move : legal_moves(tables.rules(), position)) {
    const Position next = play(tables.rules(), position, move);
    best = std::max(best, seen_from(position, next, plain_minimax(tables, next)));
  }
  return best;
}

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

TEST(Solver, AgreesWithPlainMinimax) {
  const SmallTables small(8);
  std::map<Value, int> seen;
  for (const char* toml : {"first_slider = 'black'", "first_slider = 'white'"}) {
    const Tablebase tables(parse_rules(toml, "test"), small.folder.path());
    Solver usual(tables, {.hash_bytes = kSolverHash});
    Solver asymmetric(tables, {.hash_bytes = kSolverHash, .use_symmetry = false});
    Random random(8);
    for (int trial = 0; trial < 300; ++trial) {
      const Position position = late_position(random);
      if (final_value(tables.rules(), position)) continue;
      const Value value = plain_minimax(tables, position);
      ++seen[value];
      ASSERT_EQ(usual.value(position, {}, {.threads = 1 + trial % 2}), value)
          << position_text(position);
      ASSERT_EQ(asymmetric.value(position, {}, {}), value) << position_text(position);
      const Position next =
          play(tables.rules(), position, usual.best_move(position, value, {}, {}).value());
      ASSERT_EQ(seen_from(position, next, plain_minimax(tables, next)), value);
    }
  }
  EXPECT_EQ(seen.size(), 3) << "wins, draws and losses were all tried";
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

TEST(Book, IsBuiltSavedResumedAndChecked) {
  const SmallTables small(7);
  const Tablebase tables = small.open();
  const SolverOptions options{.hash_bytes = kSolverHash, .save_file = saved_proofs_path(tables)};
  const Position start = game_at("xxxxxxxx/xxxx.xBx/xWxx.... w place").position();
  Solver first(tables, options);
  ASSERT_EQ(prove_opening(first, small.rules, start, 2, {}, {}), 2);
  first.save();
  Solver resumed(tables, options);
  EXPECT_EQ(prove_opening(resumed, small.rules, start, 2, {}, {}), 2);
  EXPECT_EQ(resumed.nodes(), 0);

  const Book book = Book::read(small.rules, *options.save_file);
  EXPECT_EQ(book.find(start).value(), plain_minimax(tables, start));
  const BookCheck check = check_against_children(small.rules, book);
  EXPECT_GT(check.follow_from_children, 1);
  Solver fresh(tables, {.hash_bytes = kSolverHash, .use_symmetry = false});
  EXPECT_EQ(reprove_sample(fresh, small.rules, check.edge, 5, 1, {}, {}), 5);

  const Value wrong = book.find(start).value() == Value::kWin ? Value::kLoss : Value::kWin;
  std::vector<ProofEntry> entries = book.entries();
  const auto root =
      std::ranges::find(entries, canonical_key(start, small.rules.symmetries()), &ProofEntry::key);
  *root = {root->key(), Proof::of(wrong), 1};
  EXPECT_THROW(check_against_children(small.rules, Book(small.rules, entries)), TableError);
  EXPECT_THROW(reprove_sample(fresh, small.rules, {*root}, 1, 1, {}, {}), TableError);
}

TEST(Book, RefusesDamageAndOtherRules) {
  const std::string bytes =
      Book(Rules(), {{123, Proof::of(Value::kDraw), 5}, {1ULL << 47, Proof::of(Value::kWin), 9}})
          .file_bytes(true);
  EXPECT_EQ(Book::parse(Rules(), bytes, "b").entries().back().key(), 1ULL << 47);
  EXPECT_THROW(Book::parse(parse_rules("first_slider = 'white'", "f"), bytes, "b"), TableError);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THROW(Book::parse(Rules(), bytes.substr(0, size), "b"), TableError) << size;
  }
  std::string damaged = bytes;
  damaged[damaged.size() - 8] ^= 1;
  EXPECT_THROW(Book::parse(Rules(), damaged, "b"), TableError);
}

TEST(Book, TheBuiltInOneIsConsistentAndProvesTheOpening) {
  const BookCheck check = check_against_children(Rules(), Book::builtin(Rules()));
  EXPECT_GT(check.follow_from_children, 1000);
  const Analysis opening =
      Analyser({.hash_bytes = kSolverHash}).analyse(Game(Rules()), {.limits = {.depth = 1}});
  EXPECT_EQ(opening.proven, Value::kWin);
  EXPECT_EQ(opening.lines.front().source, Source::kBook);
}

TEST(Book, KnowsEveryPositionOfTheFirstTwoPliesAndAWinningMoveFromIt) {
  const Rules rules;
  const Book& book = Book::builtin(rules);
  for (const Position& position : positions_after(rules, {}, 2)) {
    EXPECT_TRUE(std::ranges::any_of(legal_moves(rules, position), [&](Move move) {
      return book.find(play(rules, position, move)).value() == Value::kLoss;
    })) << position_text(position);
  }
  for (const Position& position : positions_after(rules, {}, 1))
    EXPECT_EQ(book.find(position).value(), Value::kLoss);
}

TEST(Book, LendsOnlyWhatTheFullBoardRuleCannotChange) {
  const Book& borrowed = Book::builtin(Rules({.full_board = FullBoard::kDraw}));
  EXPECT_GT(borrowed.entries().size(), 1000);
  EXPECT_TRUE(std::ranges::none_of(
      borrowed.entries(), [](ProofEntry entry) { return position_of(entry.key()).covered == 0; }));
  EXPECT_TRUE(Book::builtin(Rules({.som_protects = true})).entries().empty());
}

}  // namespace
}  // namespace kiansom::test
