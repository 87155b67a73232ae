#include <gmock/gmock.h>

#include <thread>

#include "engine/common/file.h"
#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/analysis/analyser.h"
#include "search/xingshen/analysis/table_play.h"
#include "search/xingshen/tables/verify.h"
#include "tests/common/shared_cases.h"
#include "tests/xingshen/proof/small_tables.h"
#include "tests/xingshen/samples.h"

namespace kiansom::test {
namespace {

using namespace xingshen;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::size_t kLargestTestFile = 1 << 24;
constexpr std::string_view kLongWin = "...W...B/..B...B./W..W.... b slide";

void flip_a_bit(const std::filesystem::path& path, std::size_t at) {
  std::string bytes = read_file(path, kLargestTestFile);
  bytes.at(at) ^= 1;
  write_file(path, bytes);
}

TEST(Tablebase, HasTheKnownCountsAndValues) {
  const SmallTables small(7);
  const Tablebase tables = small.open();
  EXPECT_EQ(tables.summary(6)[3].wins, 1'405'608);
  EXPECT_EQ(tables.summary(6)[3].losses, 512'512);
  EXPECT_EQ(tables.summary(7)[3].wins, 3'197'784);
  EXPECT_EQ(tables.summary(7)[3].losses, 8'714'908);
  EXPECT_EQ(tables.summary(7)[4].wins, 11'463'072);
  EXPECT_EQ(tables.summary(7)[4].losses, 635'864);
  for (const nlohmann::json& it : shared_cases("xingshen_endgames.jsonl")) {
    if (!it.contains("position")) continue;
    const Position position = parse_position(small.rules, it["position"].get<std::string>());
    EXPECT_EQ(value_name(tables.required_value(position)), it["value"]) << it;
  }
}

class HouseRuleTables : public testing::TestWithParam<const char*> {};

TEST_P(HouseRuleTables, AgreeWithTheMoveGenerator) {
  const SmallTables small(7, parse_rules(GetParam(), "test"));
  EXPECT_EQ(verify_tables(small.rules, small.job).layers.size(), 2);
}

INSTANTIATE_TEST_SUITE_P(
    Tablebase, HouseRuleTables,
    testing::Values("name = 'standard'", "tan = []\nthoa = []\nkong = []\nblocked = 'passes'",
                    "kong = 'all'\nblocked = 'removes'\nsom_takes = 'one-per-line'",
                    "tan = 'horizontals'\nsom_protects = true"));

TEST(Tablebase, FilesDoNotDependOnThreadsOrMemory) {
  const SmallTables usual(7);
  SmallTables frugal(6, Rules(), 1);
  frugal.job.max_stones = 7;
  frugal.job.memory_bytes = 503'000'000;  // sends the distances to a scratch file
  EXPECT_EQ(build_tables(frugal.rules, frugal.job).layers.size(), 1) << "it resumes";
  EXPECT_TRUE(read_file(usual.path(7), kLargestTestFile) ==
              read_file(frugal.path(7), kLargestTestFile));
  frugal.job.memory_bytes = 1000;
  frugal.job.max_stones = 8;
  EXPECT_THAT(input_error([&] { build_tables(frugal.rules, frugal.job); }),
              HasSubstr("allow more memory"));
}

TEST(Tablebase, AStoppedBuildLeavesNothingHalfDone) {
  SmallTables small(6);
  std::atomic<bool> stop = false;
  small.job.max_stones = 7;
  small.job.control.stop = &stop;
  small.job.control.on_progress = [&](const Progress& progress) {
    stop = progress.done > 0.9 * progress.total;
  };
  EXPECT_FALSE(build_tables(small.rules, small.job).complete);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(small.path(6).parent_path()), {}), 1);
}

TEST(Tablebase, TwoBuildsAtOnceDoTheWorkOnce) {
  const ScratchFolder folder;
  const TableJob job{.root = folder.path(), .max_stones = 6};
  std::size_t by_other = 0;
  std::thread other([&] { by_other = build_tables(Rules(), job).layers.size(); });
  const std::size_t by_this = build_tables(Rules(), job).layers.size();
  other.join();
  EXPECT_EQ(by_this + by_other, 1);
}

TEST(Tablebase, AMissingTableIsNoDraw) {
  const SmallTables small(6);
  const Position seven = game_at("BB.B..../WW...W../..B..... b slide").position();
  EXPECT_EQ(small.open().value(seven), std::nullopt);
  EXPECT_THROW((void)small.open().required_value(seven), MissingTable);
}

TEST(Tablebase, ADamagedTableIsReportedAndRebuilt) {
  const SmallTables small(6);
  const std::string whole = read_file(small.path(6), kLargestTestFile);
  for (const std::size_t at :
       {std::size_t{3}, std::size_t{13}, std::size_t{100}, whole.size() - 100, whole.size() - 20}) {
    flip_a_bit(small.path(6), at);
    EXPECT_THROW(verify_tables(small.rules, small.job), TableError) << at;
    write_file(small.path(6), whole);
  }
  write_file(small.path(6), whole.substr(0, whole.size() / 2));
  const Analysis analysis = Analyser({.table_root = small.folder.path()})
                                .analyse(game_at(kLongWin), {.limits = {.depth = 2}});
  EXPECT_EQ(analysis.proven, std::nullopt);
  EXPECT_THAT(analysis.notes, testing::ElementsAre(HasSubstr("damaged")));
  build_tables(small.rules, small.job);
  EXPECT_TRUE(read_file(small.path(6), kLargestTestFile) == whole);
}

TEST(Tablebase, IsTiedToTheRulesThatMatter) {
  const SmallTables small(6);
  EXPECT_TRUE(
      Tablebase(parse_rules("first_slider = 'white'\nquiet_plies = 9", "f"), small.folder.path())
          .has_layer(6));
  const Rules& expert = builtin_rules("expert");
  EXPECT_TRUE(Tablebase(expert, small.folder.path()).empty());
  std::filesystem::copy(table_folder(small.folder.path(), small.rules),
                        table_folder(small.folder.path(), expert));
  EXPECT_THAT(
      [&] { (void)Tablebase(expert, small.folder.path()).value(game_at(kLongWin).position()); },
      ThrowsMessage<TableError>(HasSubstr("other rules")));
}

TEST(Tablebase, VerifyCatchesWrongValuesUnderRightChecksums) {
  const SmallTables small(6);
  const LayerIndex index(6, SymmetryGroup::kFull);
  write_table_file(small.path(6), small.rules, LayerPlanes(index, std::nullopt), [](double) {});
  EXPECT_THAT([&] { verify_tables(small.rules, small.job); },
              ThrowsMessage<TableError>(HasSubstr("its moves make it")));
}

TEST(Tablebase, OpensTheFirstFormat) {
  const Layer layer(source_path("tests/formats/stones-06.format-1.table"), Rules(), 6);
  const Position position = game_at(kLongWin).position();
  EXPECT_EQ(layer.value(layer.index().entry(position.own, position.enemy)), Value::kWin);
  EXPECT_EQ(layer.distance(layer.index().entry(position.own, position.enemy)), 14);
}

TEST(TablePlay, WonPositionsGetWon) {
  const SmallTables small(7);
  const Tablebase tables = small.open();
  Random random(7);
  for (int converted = 0; converted < 100;) {
    const int own = 3 + random.below(2);
    const Position start = converted == 0 ? game_at(kLongWin).position()
                                          : random_sliding_position(random, own, 7 - own);
    if (tables.value(start) != Value::kWin) continue;
    Game game(small.rules, start);
    while (!game.result()) game.play(perfect_move(tables, game));
    ASSERT_EQ(game.result()->winner, start.side) << position_text(start);
    ++converted;
  }
}

TEST(TablePlay, SaysWhenTheQuietLimitSpoilsAWin) {
  const SmallTables small(6);
  for (const auto& [limit, notes] : {std::pair(26, 1), {28, 0}}) {
    const Game game = game_at(kLongWin, "quiet_plies = " + std::to_string(limit));
    const Analysis analysis = Analyser({.table_root = small.folder.path()}).analyse(game, {});
    EXPECT_EQ(analysis.proven, Value::kWin);
    EXPECT_EQ(analysis.notes.size(), notes);
    Game played = game;
    while (!played.result()) played.play(perfect_move(small.open(), played));
    EXPECT_EQ(played.result()->winner.has_value(), notes == 0);
  }
}

TEST(TablePlay, ADrawLeavesTheMostWaysToGoWrong) {
  const SmallTables small(6);
  const Tablebase tables = small.open();
  const auto traps = [&](const Position& position) {
    return std::ranges::count_if(legal_moves(small.rules, position), [&](Move reply) {
      return tables.value(play(small.rules, position, reply)) == Value::kWin;
    });
  };
  const Game game = game_at("W......./.W....../BB...BW. b slide");
  const Position chosen = play(small.rules, game.position(), perfect_move(tables, game));
  ASSERT_EQ(tables.value(chosen), Value::kDraw);
  for (const Move move : game.legal_moves()) {
    const Position next = play(small.rules, game.position(), move);
    EXPECT_TRUE(tables.value(next) != Value::kDraw || traps(next) <= traps(chosen));
  }
}

}  // namespace
}  // namespace kiansom::test
