// The games as 谱双 gives them, and options in general. One test for each rule, named for it.
#include "engine/shuanglu/outcome.h"
#include "engine/shuanglu/play_text.h"
#include "engine/shuanglu/plays.h"
#include "engine/shuanglu/record.h"
#include "search/shuanglu/race_solver.h"
#include "tests/shuanglu/support.h"

namespace kiansom::shuanglu {
namespace {

using testing::Not;

// The position after `play`.
std::string played(const Rules& rules, const std::string& position, const char* dice,
                   const char* play) {
  PlayGenerator generator(rules);
  const Position before = parse_position(rules, position);
  return position_text(
      parse_play(before, generator.generate(before, parse_throw(rules.dice, dice)), play).after);
}

int net_stakes(const Rules& rules, const char* position) {
  return outcome_of(rules, parse_position(rules, position)).value_or(Outcome{}).net();
}

TEST(ShuangluBook, OnlyXiazanAndDashiEarnAThrow) {
  for (const Rules& game : builtin_games()) {
    if (game.id == "backgammon" || game.id == "buda") continue;
    const Rules rules = by_the_book(game.id);
    const Throw pair =
        Throw::of(rules.dice.count() == 2 ? std::vector{2, 2} : std::vector{2, 2, 3});
    EXPECT_EQ(rules.throws_again(rules.layout, pair), game.id == "xiazan" || game.id == "dashi")
        << game.id;
  }
}
TEST(ShuangluBook, ALargerDieBearsOff) {
  EXPECT_EQ(played(by_the_book("ping"), "4:1,3:1,2:1 / 1:1", "6,5", "4/off 3/off"), "2:1 / 1:1");
}
TEST(ShuangluBook, AMatchIsToFifteenInTheNorthAndThreeInTheSouth) {
  EXPECT_EQ(by_the_book("dajian").match_to, 15);
  EXPECT_EQ(by_the_book("luoying").match_to, 3);
  EXPECT_EQ(by_the_book("nanpi", "match-to-five").match_to, 5);
}
TEST(ShuangluBook, SevenPairsWinAStakeAndAgainOnlyFurtherOn) {
  const Rules rules = by_the_book("qiliang");
  const std::string six = "11:2,10:2,9:2,8:2,7:2,6:2";
  EXPECT_THAT(played(rules, "20:1,14:1,13:1," + six + " / 1:1", "2,1", "14/12 13/12"),
              HasSubstr("formed:12,stakes:1 /"));
  const std::string formed = "20:1,12:2," + six + ",stakes:1 / 1:1";
  EXPECT_THAT(played(rules, formed, "2,1", "20/17"), HasSubstr("formed:12,stakes:1 /"));
  EXPECT_THAT(played(rules, "20:1," + six + ",5:1,formed:12,stakes:1 / 1:1", "2,1", "20/17"),
              HasSubstr("formed:12,stakes:1 /"));
  EXPECT_THAT(played(rules, "20:1,12:1," + six + ",5:1,stakes:1 / 1:1", "6,1", "12/5"),
              HasSubstr("formed:11,stakes:2 /"));
}
TEST(ShuangluBook, SevenPairsMustStandOnOnesOwnHalf) {
  EXPECT_THAT(played(by_the_book("qiliang"), "20:1,15:1,14:1,12:2,11:2,10:2,9:2,8:2,7:2 / 1:1",
                     "2,1", "15/13 14/13"),
              Not(HasSubstr("stakes")));
}
TEST(ShuangluBook, ALoserThatNeverFormedPaysTwo) {
  const Rules rules = by_the_book("qiliang");
  EXPECT_EQ(net_stakes(rules, "- / 1:1"), 2);
  EXPECT_EQ(net_stakes(rules, "- / 1:1,formed:9,stakes:1"), 0);
  EXPECT_EQ(net_stakes(by_the_book("dajian"), "- / 1:1"), 1);
  for (const auto& [text, equity] : {std::pair{"1:1 / 1:1", 2}, {"1:1 / 1:1,formed:9", 1}}) {
    const Position position = parse_position(rules, text);
    EXPECT_NEAR(solve_race(rules, position)->worth(position, 0).equity, equity, 1e-9);
  }
}
TEST(ShuangluBook, JietouCostsThreeWhenAHighThrowMovesAHorseFromTheSixPoint) {
  const Rules rules = by_the_book("qiliang", "jietou");
  EXPECT_EQ(played(rules, "13:1,6:2 / 1:1", "5,2", "6/1 13/11"), "11:1,6:1,1:1 / 1:1,stakes:3");
  EXPECT_EQ(played(rules, "13:1,6:2 / 1:1", "4,2", "6/2 13/11"), "11:1,6:1,2:1 / 1:1");
  EXPECT_THAT(played(rules, "13:1,6:2,formed:9 / 1:1", "5,2", "6/1 13/11"),
              Not(HasSubstr("stakes")));
}
TEST(ShuangluBook, SixPairsWithEmptyPointsBetweenWinAStake) {
  const Rules rules = by_the_book("dajian");
  const std::string five = "10:2,8:2,6:2,4:2,2:2 / 1:1";
  EXPECT_THAT(played(rules, "20:3,14:1,13:1," + five, "2,1", "14/12 13/12"), HasSubstr("stakes:1"));
  EXPECT_THAT(played(rules, "20:3,14:1,13:1," + five, "2,1", "14/12 20/19"),
              Not(HasSubstr("stakes")));
  const std::string filled = "20:2,14:1,13:1,11:1," + five;
  EXPECT_THAT(played(rules, filled, "2,1", "14/12 13/12"), Not(HasSubstr("stakes")));
  EXPECT_THAT(played(by_the_book("dajian", "filled-gaps"), filled, "2,1", "14/12 13/12"),
              HasSubstr("stakes:1"));
}
TEST(ShuangluBook, ZiyunWinsTwoInSijiabaAndNothingInDashi) {
  EXPECT_THAT(played(by_the_book("sijiaba"), "8:1,7:1,6:1,5:3,4:3,3:3,2:3 / 1:1", "2,1", "8/6 7/6"),
              HasSubstr("stakes:2"));
  EXPECT_THAT(
      played(by_the_book("dashi"), "9:1,8:1,7:1,5:3,4:3,3:3,2:3 / 8:15", "3,2,1", "9/6 8/6 7/6"),
      Not(HasSubstr("stakes")));
}
TEST(ShuangluBook, OnlyAPairTurnsTheCornerInDashi) {
  const Rules rules = by_the_book("dashi");
  EXPECT_EQ(played(rules, "13:3 / 1:1", "6,5,4", "pass"), "13:3 / 1:1");
  EXPECT_EQ(played(rules, "13:3 / 1:1", "6,5,5", "13/7 13/8(2)"), "8:2,7:1 / 1:1");
  EXPECT_EQ(played(by_the_book("dashi", "end-gates"), "1:3 / 1:1", "6,5,4", "pass"), "1:3 / 1:1");
}
TEST(ShuangluBook, ATripleWinsAStakeAtAnyTimeInDashi) {
  EXPECT_EQ(played(by_the_book("dashi"), "20:3 / 1:1", "1,1,1", "20/19(3)"), "19:3,stakes:1 / 1:1");
}
TEST(ShuangluBook, AllFifteenUnscatteredOnTheOuterSixWinAStake) {
  const Rules rules = by_the_book("dashi");
  EXPECT_THAT(played(rules, "13:3,12:6,11:6 / 1:1", "2,1,1", "13/11 13/12(2)"),
              HasSubstr("stakes:1"));
  EXPECT_THAT(played(rules, "13:3,12:6,11:6 / 1:1", "5,1,1", "13/8 13/12(2)"),
              Not(HasSubstr("stakes")));
}
TEST(ShuangluBook, ExactOddsWaitUntilNobodyCanForm) {
  const Rules rules = by_the_book("sijiaba");
  EXPECT_THAT(input_error([&] { solve_race(rules, parse_position(rules, "6:15 / 1:1")); }),
              HasSubstr("forming"));
}

TEST(ShuangluOptions, EveryBuiltInOneLoadsChangesTheGameAndNamesItsSource) {
  for (const Rules& game : builtin_games()) {
    EXPECT_FALSE(game.source.empty()) << game.id;
    for (const GameOption& option : game.options) {
      const Rules rules = with_options(game, {option.name});
      const Rules base = option.needs.empty() ? game : by_the_book(game.id);
      EXPECT_NE(rules.full_fingerprint(rules.match_to), base.full_fingerprint(base.match_to))
          << game.id << " " << option.name;
      EXPECT_FALSE(rules.source.empty() || rules.assumptions.empty());
    }
  }
}
TEST(ShuangluOptions, ThoseThatClashAreRefused) {
  const auto error = [](const std::vector<std::string>& options) {
    return input_error([&] { with_options(game_named("luoying"), options); });
  };
  EXPECT_THAT(error({"pushang"}), HasSubstr("did you mean 'pushuang'"));
  EXPECT_THAT(error({"larger", "pushuang"}), HasSubstr("different sources"));
  EXPECT_THAT(error({"ping-layout", "five-at-the-back"}), HasSubstr("both set layout"));
}
TEST(ShuangluOptions, AMistakeInOneThatIsNotChosenIsShown) {
  EXPECT_THAT(input_error([] { parse_rules("id = 'x'\n[option.a]\ndice.count = 4", "x.toml"); }),
              HasSubstr("line 3"));
}
TEST(ShuangluOptions, ReadingsAreOneStepFromTheGameAskedFor) {
  const auto options = [](const Rules& rules) {
    std::vector<std::string> names;
    for (const Reading& reading : readings_of(rules)) names.push_back(reading.option);
    return names;
  };
  EXPECT_THAT(options(game_named("ping")),
              testing::ElementsAre("", "pushuang", "larger", "no-extra-throw", "played-opening",
                                   "either-die"));
  EXPECT_THAT(options(by_the_book("ping")),
              testing::ElementsAre("", "", "played-opening", "exact", "extra-throw", "either-die"));
}
TEST(ShuangluOptions, ARecordKeepsThemAndOpensUnderNoOthers) {
  const Rules rules = by_the_book("qiliang", "jietou");
  const std::string text = record_text(rules, {});
  EXPECT_EQ(with_options(rules, recorded_options(text, "")).fingerprint(), rules.fingerprint());
  EXPECT_THAT(input_error([&] { parse_record(by_the_book("qiliang"), text, ""); }),
              HasSubstr("pushuang, jietou"));
  const std::string plain = record_text(game_named("ping"), {});
  EXPECT_THAT(input_error([&] { parse_record(by_the_book("ping"), plain, ""); }),
              HasSubstr("no option"));
}

}  // namespace
}  // namespace kiansom::shuanglu
