#include "search/xingshen/proof/book.h"

#include <gmock/gmock.h>

#include "engine/common/file.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/analysis/analyser.h"
#include "search/xingshen/analysis/solution.h"
#include "search/xingshen/proof/book_builder.h"
#include "search/xingshen/proof/book_file.h"
#include "tests/xingshen/proof/plain_minimax.h"
#include "tests/xingshen/proof/small_tables.h"
#include "tests/xingshen/samples.h"

namespace kiansom::test {
namespace {

using namespace xingshen;
using testing::HasSubstr;
using testing::ThrowsMessage;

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
  const std::atomic<bool> stop = true;
  EXPECT_EQ(check_against_children(small.rules, book, {.stop = &stop}).entries, 0);
  EXPECT_EQ(prove_opening(resumed, small.rules, start, 2, {}, {.stop = &stop}), -1);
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

TEST(Book, TheBuiltInOnesAreConsistentAndProveTheOpening) {
  for (const Rules& rules : builtin_rules())
    EXPECT_GT(check_against_children(rules, Book::builtin(rules)).follow_from_children, 1000);
  const Analysis opening =
      Analyser({.hash_bytes = kSolverHash}).analyse(Game(Rules()), {.limits = {.depth = 1}});
  EXPECT_EQ(opening.proven, Value::kWin);
  EXPECT_EQ(opening.lines.front().source, Source::kBook);
}

TEST(Book, KnowsEveryMoveOfTheFirstSixPlies) {
  const Rules rules;
  const Book& book = Book::builtin(rules);
  for (int ply = 0; ply <= 6; ++ply) {
    for (const Position& position : positions_after(rules, {}, ply)) {
      const std::optional<Value> value = book.find(position).value();
      ASSERT_TRUE(value) << position_text(position);
      EXPECT_TRUE(std::ranges::any_of(legal_moves(rules, position), [&](Move move) {
        return book.find(play(rules, position, move)).wins(true) == (value == Value::kLoss);
      })) << position_text(position);
    }
  }
}

TEST(Book, KnowsEveryFirstMoveOfEveryRuleSet) {
  std::vector<Rules> all = builtin_rules();
  all.emplace_back(RuleChoices{.first_slider = Side::kWhite});
  for (const Rules& rules : all) {
    for (const Position& position : positions_after(rules, {}, 1))
      EXPECT_TRUE(Book::builtin(rules).find(position).value()) << rules.name();
  }
}

TEST(Book, FindsEveryEntryOfManyPages) {
  const Rules rules;
  const std::vector<Position> positions = positions_after(rules, {}, 5);
  std::vector<ProofEntry> entries;
  const auto made_up = [](std::size_t i) {
    return Proof::of(static_cast<Value>(static_cast<int>(i % 3) - 1));
  };
  for (std::size_t i = 0; i < positions.size(); i += 2)
    entries.emplace_back(canonical_key(positions[i], rules.symmetries()), made_up(i), 1);
  ASSERT_GT(entries.size(), 8192);
  const ScratchFolder folder;
  write_file(folder / "pages.book", Book(rules, entries).file_bytes(false));
  const Book book = Book::open(rules, folder / "pages.book");
  for (std::size_t i = 0; i < positions.size(); ++i)
    ASSERT_EQ(book.find(positions[i]), i % 2 == 0 ? made_up(i) : Proof());
  EXPECT_EQ(book.entries().size(), entries.size());
}

TEST(Book, RefusesProofsThatContradictEachOther) {
  const Rules rules;
  const ProofEntry win(0, Proof::of(Value::kWin), 1);
  const ProofEntry loss(0, Proof::of(Value::kLoss), 1);
  EXPECT_THROW(Book(rules, {win, loss}), TableError);
  EXPECT_NO_THROW(Book(rules, {win, {0, Proof::answer(false, false), 1}}));
  for (const std::vector<ProofEntry>& entries : {std::vector{win, loss}, {{0, Proof(1 | 4), 1}}}) {
    EXPECT_THAT(
        [&] { Book::parse(rules, BookFile::pack(rules.signature(), entries, false), "x.book"); },
        ThrowsMessage<TableError>(HasSubstr("x.book contradicts itself")));
  }
}

TEST(Book, SavedProofsMayNotContradictTheBuiltInOnes) {
  const SmallTables small(6);
  const Tablebase tables = small.open();
  const std::filesystem::path path = saved_proofs_path(tables);
  write_file(path, Book(small.rules, {{0, Proof::of(Value::kLoss), 1}}).file_bytes(false));
  for (const bool use_book : {true, false}) {
    for (const bool read_only : {false, true}) {
      const SolveRequest request{.solver = {.save_file = path, .read_only = read_only},
                                 .use_book = use_book};
      EXPECT_THAT([&] { solve(tables, {}, request); },
                  ThrowsMessage<TableError>(HasSubstr(path.string())));
    }
  }
  const Analysis analysis = Analyser({.table_root = small.folder.path()})
                                .analyse(Game(small.rules), {.limits = {.depth = 1}});
  EXPECT_EQ(analysis.proven, Value::kWin);
  EXPECT_THAT(analysis.notes, testing::ElementsAre(HasSubstr(path.string())));
}

TEST(Book, AContradictionNamesOnlyTheBooksThatWereRead) {
  const SmallTables small(6);
  const Tablebase tables = small.open();
  const Position start = game_at("xxxxxxxx/xxxx.xBx/xWxx.... w place").position();
  const auto lost = [&](const Position& position) {
    return ProofEntry(canonical_key(position, small.rules.symmetries()), Proof::of(Value::kLoss),
                      1);
  };
  const Position next = positions_after(small.rules, start, 1).front();
  const std::filesystem::path path = saved_proofs_path(tables);
  write_file(path, Book(small.rules, {lost(start), lost(next)}).file_bytes(false));
  const SolveRequest request{.solver = {.save_file = path}, .use_book = false};
  EXPECT_THAT([&] { solve(tables, start, request); },
              ThrowsMessage<TableError>(HasSubstr("came from the book " + path.string())));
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
