// What makes a simulated result fit to cite: its intervals, its provenance and its sensitivity.
#include "cli/app/common/numbers.h"
#include "engine/common/file.h"
#include "engine/common/text.h"
#include "search/shuanglu/contest.h"
#include "search/shuanglu/race_solver.h"
#include "search/shuanglu/strategies.h"
#include "tests/shuanglu/support.h"

namespace kiansom::shuanglu {
namespace {

std::vector<std::string> command(const std::string& line) { return split("shuanglu " + line); }

// With one horse a side every play is as good as forced, so the solver's odds are any strategy's.
TEST(ShuangluIntervals, CoverTheExactOddsAtAnySizeWithLuckInOrOut) {
  constexpr int kSeeds = 200;
  const Rules& rules = game_named("backgammon");
  const Judge judge = make_judge(rules);
  const Strategy runner = make_strategy(judge, "runner");
  for (const char* text : {"12:1 / 9:1", "5:1 / 12:1"}) {
    const Position position = parse_position(rules, text);
    const Worth truth = solve_race(rules, position)->worth(position, 0);
    for (const Evaluator* luck_judge :
         {judge.evaluator.get(), static_cast<const Evaluator*>(nullptr)}) {
      for (const std::uint64_t games : {1, 2, 4, 10, 40}) {
        int wins = 0;
        int equities = 0;
        for (std::uint64_t seed = 0; seed < kSeeds; ++seed) {
          const Contest contest{
              .start = {position}, .luck_judge = luck_judge, .trials = games, .seed = seed};
          const ContestResult seen = run_contest(rules, runner, runner, contest, {.threads = 1});
          wins += seen.win.low <= truth.win && truth.win <= seen.win.high ? 1 : 0;
          equities += seen.equity.low <= truth.equity && truth.equity <= seen.equity.high ? 1 : 0;
        }
        EXPECT_GE(std::min(wins, equities), 0.92 * kSeeds) << text << ", " << games << " games";
      }
    }
  }
}

TEST(ShuangluIntervals, AreTheSameInTextAndJsonAndWarnOfTooFewGames) {
  for (const char* line :
       {"duel ping learned random --games 10", "odds ping --games 2 --seed 37"}) {
    const auto json = test::run_kiansom_json(command(line));
    const double low = json["interval"][0];
    const double high = json["interval"][1];
    EXPECT_LT(low, 0.5);
    EXPECT_TRUE(json["too_few_games"].get<bool>());
    const std::string text = test::run_kiansom(command(line)).out;
    EXPECT_THAT(text, HasSubstr(fmt::format("[{:.2f}, {:.2f}]", 100 * low, 100 * high)));
    EXPECT_THAT(text, HasSubstr("Too few games"));
  }
}

TEST(ShuangluIntervals, CountOneGameInTheSingular) {
  EXPECT_THAT(test::run_kiansom(command("odds fo --strategy runner --games 1 --match")).out,
              testing::AllOf(HasSubstr("1 game of"), HasSubstr("1 match of")));
}

TEST(ShuangluIntervals, NeverRoundToNothing) {
  EXPECT_EQ(cli::format_percent(Estimate::proportion(0, 100'000)), "0.00% ± 0.01");
}

// The other side has borne off, so no more than one stake can be won.
TEST(ShuangluIntervals, OfAHintStayWithinTheRulesInTextAndJson) {
  const std::string line =
      "hint backgammon --position 4:2,2:2/22:3,19:3,6:4,3:4 --dice 2,1 --depth 0 --games 2";
  const auto best = test::run_kiansom_json(command(line))["plays"][0];
  const double low = best["equity_interval"][0];
  const double high = best["equity_interval"][1];
  EXPECT_LE(high, 1);
  EXPECT_LT(low, best["equity"].get<double>());
  EXPECT_TRUE(best["too_few_games"].get<bool>());
  EXPECT_THAT(test::run_kiansom(command(line)).out,
              HasSubstr(fmt::format("[{:.3f}, {:.3f}]", low, high)));
}

TEST(ShuangluProvenance, EveryFormatCarriesTheSeedTheVersionAndEachCondition) {
  const test::ScratchFolder folder;
  const std::string changed = " --option pushuang --bear-off any --games 6 --seed 4711";
  const std::string svg = " --svg " + std::string(folder / "out.svg");
  const std::string files = svg + " --csv " + std::string(folder / "out.csv");
  for (const std::string& line :
       {std::string("odds ping --strategy runner"), std::string("duel ping runner hitter"),
        "tournament ping runner hitter" + files, "sensitivity ping --strategy runner" + files,
        "hint ping --dice 2,1 --depth 0 --position 6:2/5:2" + svg}) {
    SCOPED_TRACE(line);
    const auto json = test::run_kiansom_json(command(line + changed));
    EXPECT_EQ(json["variant"], "ping");
    EXPECT_EQ(json["seed"], 4711);
    EXPECT_GE(json["games"].get<int>(), 6);
    EXPECT_EQ(json["conditions"]["bear-off"], "any");
    std::vector texts = {test::run_kiansom(command(line + changed)).out};
    for (const char* name : {"out.svg", "out.csv"}) {
      if (line.find(name) != std::string::npos) texts.push_back(read_text_file(folder / name));
    }
    for (const std::string& text : texts) {
      for (const std::string& fact :
           std::vector<std::string>{"4711", json["version"], "option=pushuang", "bear-off=any"}) {
        EXPECT_THAT(text, HasSubstr(fact));
      }
    }
  }
}

TEST(ShuangluSensitivity, EachReadingHasTheOddsOfItsOption) {
  const std::string sample = " qiliang --strategy runner --games 300";
  const auto json = test::run_kiansom_json(command("sensitivity" + sample));
  const auto& book = json["readings"][1];
  EXPECT_EQ(book["name"], "pushuang");
  EXPECT_EQ(book["win"],
            test::run_kiansom_json(command("odds" + sample + " --option pushuang"))["win"]);
  for (const auto& reading : json["readings"]) {
    EXPECT_NEAR(reading["win"].get<double>() + reading["loss"].get<double>() +
                    reading["void_share"].get<double>(),
                1, 1e-9);
  }
}

TEST(ShuangluSensitivity, NamesTheAssumptionsThatItLeftAlone) {
  const auto json = test::run_kiansom_json(command("sensitivity ping --strategy runner --games 2"));
  EXPECT_THAT(json["not_varied"], testing::ElementsAre("A match is to five stakes."));
}

// The first mover always wins, unless it must wait for one face in twelve: then it wins 12 in 23.
TEST(ShuangluSensitivity, NamesTheReadingThatMattersOrSaysThatNoneDoes) {
  const test::ScratchFolder folder;
  const std::string game = folder / "mine.toml";
  const std::string base =
      "board.layout = '1:1'\nboard.contact = 'none'\ngoal.bear_off = 'larger'\n"
      "[option.two]\nabout = 'Two.'\nboard.layout = '1:2'\n";
  const auto odds = [&](const std::string& text) {
    write_file(game, text);
    return test::run_kiansom(command("odds " + game + " --games 60000")).out;
  };
  EXPECT_THAT(odds(base), testing::ContainsRegex("unfair[ \n]under[ \n]every[ \n]reading"));
  write_file(game, base +
                       "[option.slow]\nabout = 'Slow.'\ngoal.bear_off = 'exact'\n"
                       "dice.count = 1\ndice.faces = [1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2]\n");
  const auto json = test::run_kiansom_json(command("sensitivity " + game + " --games 200000"));
  EXPECT_EQ(json["survives"], false);
  EXPECT_THAT(json["overturned_by"], testing::ElementsAre("slow"));
}

}  // namespace
}  // namespace kiansom::shuanglu
