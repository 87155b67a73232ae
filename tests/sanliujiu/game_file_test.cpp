#include "engine/sanliujiu/game_file.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "engine/sanliujiu/catalogue.h"
#include "engine/sanliujiu/notation.h"
#include "search/sanliujiu/match.h"
#include "search/sanliujiu/position_codec.h"
#include "tests/common/program.h"

namespace kiansom::sanliujiu {
namespace {

using test::input_error;
using testing::HasSubstr;

constexpr std::string_view kSmallGame = R"(hand = 3
meeting = "share"
[[seat]]
totals = [1, 3]
route = ["a", "centre", "end"]
[[seat]]
totals = [2, 4]
route = ["b", "centre", "end"]
)";

// The error in the small game when `from` is replaced by `to`.
std::string error_with(std::string_view from, std::string_view to) {
  std::string text(kSmallGame);
  text.replace(text.rfind(from), from.size(), to);
  return input_error([&] { parse_game(text, "my.toml"); });
}

TEST(GameFile, EachMistakeGetsItsLineAndCause) {
  const std::string_view route = R"(["b", "centre", "end"])";
  const std::string_view meeting = R"(meeting = "share")";
  EXPECT_THAT(error_with("[2, 4]", "[2, 3]"),
              HasSubstr("my.toml, line 7: the total 3 is owned twice"));
  EXPECT_THAT(error_with("[2, 4]", "[7]"), HasSubstr("line 7: the total 7 can never count"));
  EXPECT_THAT(error_with("[2, 4]", "[]"), HasSubstr("line 7: this seat owns no total"));
  EXPECT_THAT(error_with(route, R"(["b"])"), HasSubstr("line 8: a route needs at least two cells"));
  EXPECT_THAT(error_with(route, R"(["b", "@road"])"),
              HasSubstr("line 8: '@road' is not in [paths]"));
  EXPECT_THAT(error_with(route, R"(["b", {either = [["c"], ["d"]]}])"),
              HasSubstr("line 8: a route must end on a cell"));
  EXPECT_THAT(error_with(route, "[\"@p\"]\n[paths]\np = [\"@p\"]"),
              HasSubstr("line 10: 'p' contains itself"));
  EXPECT_THAT(error_with(route, "[\"b\", \"end\"]\n[[zone]]\ncells = [\"center\"]"),
              HasSubstr("line 10: no route visits 'center'; did you mean 'centre'?"));
  EXPECT_THAT(error_with(route, "[\"b\", \"end\"]\n[option.x]\nhnad = 4"),
              HasSubstr("line 10: unknown key 'hnad'"));
  EXPECT_THAT(error_with(meeting, R"(meeting = "pin")"),
              HasSubstr("line 2: this meeting needs 'pin_turns'"));
  EXPECT_THAT(error_with(meeting, "lay = 4"), HasSubstr("line 2: the game cannot end"));
  EXPECT_THAT(error_with(meeting, R"(throw = "odd-one-out")"),
              HasSubstr("line 2: the game cannot end"));
  EXPECT_THAT(error_with(meeting, "format = 2"),
              HasSubstr("line 2: this file needs a newer release"));
}

TEST(GameFile, LayingThatLeavesNoOwnedTotalCannotEnd) {
  const auto parse = [] {
    parse_game(
        "lay = 3\nseat = [{totals = [3], route = ['a', 'z']}, {totals = [4], route = ['b', 'z']}]",
        "f");
  };
  EXPECT_THAT(input_error(parse), HasSubstr("line 1: the game cannot end"));
}

TEST(GameFile, PathsThatMultiplyAreRefusedAtTheLimit) {
  std::string paths = "[\"@p0\"]\n[paths]\np12 = ['x', 'y']\n";
  for (int i = 0; i < 12; ++i)
    paths += fmt::format("p{0} = ['@p{1}', '@p{1}', '@p{1}', '@p{1}']\n", i, i + 1);
  EXPECT_THAT(error_with(R"(["b", "centre", "end"])", paths), HasSubstr("at most 1000 steps"));
}

TEST(GameFile, CellNamesMatchWhateverTheirCaseOrWidth) {
  std::string text(kSmallGame);
  text.replace(text.rfind("centre"), 6, "Ｃentre ");
  EXPECT_EQ(parse_game(text, "f").cells.size(), 4);
}

TEST(GameFile, OptionsCombineUnlessTheySetTheSameRule) {
  const Rules both = builtin_game("laoniu-ganshan", {"four-stones", "return"});
  EXPECT_EQ(both.hand, 4);
  EXPECT_EQ(both.owner_of(12), 2);
  EXPECT_EQ(both.seats[0].route.back().cell, both.seats[0].route.front().cell);
  EXPECT_THAT(input_error([] {
                builtin_game("zaiyang", {"2-players", "4-players"});
              }),
              HasSubstr("cannot be combined"));
}

TEST(Catalogue, HasFiftyGamesEachWithARegionAssumptionsAndAPointForEveryCell) {
  EXPECT_EQ(builtin_games().size(), 50);
  for (const Rules& rules : builtin_games()) {
    EXPECT_FALSE(rules.about.region.empty() || rules.about.assumptions.empty()) << rules.about.id;
    for (const Cell& cell : rules.cells)
      EXPECT_TRUE(rules.drawing.points.contains(cell.name)) << cell.name;
  }
}

TEST(Catalogue, FindsNamesInEitherScript) {
  for (const char* name : {"雞婆棋(侗族)", "鸡婆棋（侗族）", "JIPO DONG"}) {
    EXPECT_EQ(builtin_game(name).about.id, "jipo-dong");
  }
  EXPECT_EQ(builtin_game("王棋").about.id, "wangqi");
  EXPECT_THAT(input_error([] { builtin_game("天棋"); }), HasSubstr("could be tianqi-yongtai"));
  EXPECT_THAT(input_error([] { builtin_game("fenguan"); }), HasSubstr("did you mean 'fengguan'"));
}

TEST(Notation, ImpossiblePositionsAreRefused) {
  const auto error = [](std::string_view id, std::string_view text) {
    return input_error([&] { parse_position(builtin_game(id), text); });
  };
  EXPECT_THAT(error("chuchuzhan", "1 2"), HasSubstr("each of the 3 seats"));
  EXPECT_THAT(error("chuchuzhan", "1 2 15"), HasSubstr("from 0 to 14"));
  EXPECT_THAT(error("chuchuzhan", "1 2 14"), HasSubstr("the game is over"));
  EXPECT_THAT(error("chuchuzhan", "5:owes=2 6 0"), HasSubstr("no rival on its cell pins it"));
  EXPECT_THAT(error("huiwen", "3 3 0"), HasSubstr("cannot stand together"));
  EXPECT_THAT(error("bieqi", "well well 0"), HasSubstr("who lies on whom"));
  EXPECT_THAT(error("fengguan", "first-s 0 0"), HasSubstr("at steps 7 and 11"));
  EXPECT_EQ(error("chuchuzhan", "５，Centre、０"), "no error");
}

// Every game and option inherits this.
TEST(RandomPlay, GamesEndAndEveryPositionSurvivesItsTextAndItsKey) {
  for (const Rules& game : builtin_games()) {
    std::vector<Rules> variants = {game};
    for (const GameOption& option : game.about.options) {
      variants.push_back(builtin_game(game.about.id, {option.name}));
    }
    for (const Rules& rules : variants) {
      SCOPED_TRACE(rules.about.id);
      const PositionCodec codec(rules);
      for (int seed = 0; seed < 10; ++seed) {
        for (Match match(rules, start_position(rules), parse_habits(rules), seed); !match.over();) {
          const Position position = match.play_throw().before;
          const std::string text = position_text(rules, position);
          ASSERT_TRUE(parse_position(rules, text) == position) << text;
          ASSERT_TRUE(!codec.fits() || codec.decode(codec.encode(position)) == position) << text;
        }
      }
    }
  }
}

}  // namespace
}  // namespace kiansom::sanliujiu
