#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "engine/sanliujiu/catalogue.h"
#include "engine/sanliujiu/notation.h"
#include "search/sanliujiu/exact.h"
#include "search/sanliujiu/sensitivity.h"
#include "tests/common/program.h"
#include "tests/common/shared_cases.h"
#include "tests/sanliujiu/reference.h"

namespace kiansom::sanliujiu {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;

Assessment assessed(const Rules& rules, Method method, const std::vector<std::string>& holds = {},
                    std::string_view position = "", std::uint64_t games = 100'000) {
  const Position start = position.empty() ? start_position(rules) : parse_position(rules, position);
  return assess(rules, {start, parse_habits(rules, holds), method, {.games = games}}, {});
}

Chances first_throw(std::string_view id, const std::vector<std::string>& holds) {
  const Rules rules = builtin_game(id);
  return habit_law(rules, parse_habits(rules, holds))(phase_of(rules, start_position(rules)));
}

TEST(KnownValues, EachGroupOwns21Of64Throws) {
  EXPECT_THAT(first_throw("dengshan", {}), ElementsAre(1 / 64.0, 21 / 64.0, 21 / 64.0, 21 / 64.0));
}

TEST(KnownValues, OnePlayerWhoHidesOneToThreeMakesThirds) {
  const auto third = DoubleNear(1 / 3.0, 1e-15);
  EXPECT_THAT(first_throw("dengshan", {"1=0,1,1,1", "2=9,0,1", "3=1"}),
              ElementsAre(0, third, third, third));
}

TEST(KnownValues, TheBestFixedHandWinsSixThrowsInSixteen) {
  double best = 0;
  for (const char* hold : {"1=1", "1=0,1", "1=0,0,1", "1=0,0,0,1"}) {
    best = std::max(best, first_throw("dengshan", {hold})[1]);
  }
  EXPECT_EQ(best, 6 / 16.0);
}

TEST(ExactOdds, MatchTheSharedCases) {
  const auto cases = test::shared_cases("sanliujiu/odds.jsonl");
  for (const auto& expected : cases) {
    const std::string path =
        test::shared_case_path("sanliujiu/" + expected["file"].get<std::string>());
    const Odds odds = assessed(load_game(game_text(path)), Method::kExact, expected["hold"]).odds;
    for (std::size_t seat = 0; seat < odds.seats.size(); ++seat) {
      EXPECT_NEAR(odds.seats[seat].win().value, expected["win"][seat], 1e-8) << path;
    }
    EXPECT_NEAR(odds.throws.value, expected["mean_throws"], 1e-8) << path;
  }
}

TEST(ExactOdds, MatchAnEndgameWorkedByHand) {
  // Seat 1 needs one step; the others need two, so it loses after 22, 33, 232, 233, 322 or 323.
  const Odds odds = assessed(builtin_game("dengshan"), Method::kExact, {}, "6 5 5").odds;
  EXPECT_NEAR(odds.seats[0].win().value, 1 - 2 / 9.0 - 4 / 27.0, 1e-15);
  EXPECT_NEAR(odds.throws.value, (1 + 2 / 3.0 + 2 / 9.0) * 64 / 63, 1e-14);
  EXPECT_NEAR(odds.seats[0].places[1].value, 2 / 9.0 + 2 / 27.0,
              1e-15);  // a tie shares 2nd and 3rd
}

TEST(ExactOdds, AgreeWithAPlainSimulator) {
  constexpr int kGames = 100'000;
  for (const char* id : {"chuchuzhan", "zhenggao", "laopozi-gan-nanshan", "ganji", "genji"}) {
    const Rules rules = builtin_game(id);
    const Odds odds = assessed(rules, Method::kExact).odds;
    const ReferenceResult plain = simulate_plainly(rules, kGames, 1);
    for (int seat = 0; seat < rules.seat_count(); ++seat) {
      const Estimate win = Estimate::proportion(static_cast<double>(plain.wins[seat]), kGames);
      EXPECT_NEAR(odds.seats[seat].win().value, win.value, 4 * win.standard_error) << id;
    }
    EXPECT_NEAR(odds.throws.value * kGames / static_cast<double>(plain.throws), 1, 0.005) << id;
  }
}

TEST(ExactOdds, TooLargeAGameIsRefusedWithItsSize) {
  EXPECT_THAT(
      test::input_error([] { assessed(builtin_game("zaiyang", {"10-players"}), Method::kExact); }),
      HasSubstr("about 2.9e+11 positions"));
}

// The simulation applies the rules throw by throw, so it checks the graph as well as the solver.
TEST(EveryGame, IsSolvedAgreesWithItsSimulationAndDiffersFromTheOthers) {
  constexpr double kGames = 20'000;
  std::map<long, std::string> by_length;
  for (const Rules& rules : builtin_games()) {
    SCOPED_TRACE(rules.about.id);
    const Position start = start_position(rules);
    const ThrowLaw law = habit_law(rules, parse_habits(rules));
    const Odds exact =
        solve_odds(Graph::explore(rules, start, kDefaultMaxStates, {}).value(), law, {});
    const Odds sample = simulate_odds(rules, start, law, {.games = 20'000}, {});
    for (int seat = 0; seat < rules.seat_count(); ++seat) {
      double sum = 0;
      for (int place = 0; place < rules.seat_count(); ++place) {
        const double chance = exact.seats[seat].places[place].value;
        EXPECT_NEAR(sample.seats[seat].places[place].value, chance,
                    4 * std::sqrt(std::abs(chance * (1 - chance)) / kGames) + 1e-12);
        sum += chance;
      }
      EXPECT_NEAR(sum, 1, 1e-11);
    }
    EXPECT_NEAR(sample.throws.value, exact.throws.value, 4 * sample.throws.standard_error);
    EXPECT_EQ(is_symmetric(rules, law), judge_fairness(exact).gap.value < 1e-12);
    const auto [twin, is_new] =
        by_length.emplace(std::lround(1e6 * exact.throws.value), rules.about.id);
    EXPECT_TRUE(is_new) << "plays like " << twin->second;
  }
}

TEST(Simulator, TheGraphPlaysTheSameGamesAsTheRules) {
  for (const char* id : {"chuchuzhan", "wangqi", "shangmiao-miyun", "shangtian"}) {
    const Rules rules = builtin_game(id);
    const Position start = start_position(rules);
    const ThrowLaw law = habit_law(rules, parse_habits(rules));
    const Sample sample{.games = 5001, .seed = 9};
    const Odds by_rules = simulate_odds(rules, start, law, sample, {});
    const Odds by_graph = simulate_odds(Graph::explore(rules, start, kDefaultMaxStates, {}).value(),
                                        law, sample, {.threads = 2});
    EXPECT_EQ(by_rules.seats[1].places[1].value, by_graph.seats[1].places[1].value) << id;
    EXPECT_NEAR(by_rules.throws.value, by_graph.throws.value, 1e-10) << id;
    EXPECT_EQ(by_rules.long_game_throws, by_graph.long_game_throws) << id;
  }
}

TEST(Standstill, GivesAMessageAtTheStartOrInMidGame) {
  for (const Method method : {Method::kExact, Method::kSimulation}) {
    const auto error = [&](std::string_view id, const std::vector<std::string>& holds,
                           std::string_view position) {
      return test::input_error([&] { assessed(builtin_game(id), method, holds, position); });
    };
    EXPECT_THAT(error("fengguan", {"all=1"}, ""), HasSubstr("nobody can ever move"));
    EXPECT_THAT(error("shangtian", {"all=0,1"}, ""), HasSubstr("nobody can ever move"));
    // Only seat 1 ever wins a throw, and it is covered.
    EXPECT_THAT(error("sheng-daguan", {"all=1", "1=0,1"}, "3 1:level=1 0"),
                HasSubstr("move from the position \"3 1:level=1 0\""));
  }
}

TEST(Fairness, BiasIsTracedToTheGroupsOrTheBoard) {
  const Fairness even = assessed(builtin_game("fengguan"), Method::kExact).fairness.value();
  EXPECT_EQ(even.verdict, Verdict::kFair);

  const Fairness groups = assessed(builtin_game("wugong"), Method::kExact).fairness.value();
  EXPECT_EQ(groups.verdict, Verdict::kUnfair);
  EXPECT_GT(groups.biases[0].groups.value, 0.3);
  EXPECT_NEAR(groups.biases[0].board.value, 0, 1e-12);

  const Fairness board =
      assessed(builtin_game("zou-beijing-jining"), Method::kExact).fairness.value();
  EXPECT_EQ(board.verdict, Verdict::kSlightlyUnfair);
  EXPECT_EQ(board.biases[0].groups.value, 0);
  EXPECT_GT(board.biases[0].board.value, 0.01);
}

TEST(Fairness, FewGamesGiveNoVerdict) {
  EXPECT_EQ(assessed(builtin_game("fengguan"), Method::kSimulation, {}, "", 100).fairness->verdict,
            Verdict::kUnclear);
}

TEST(Fairness, AStoppedExactRunGivesASimulationInstead) {
  const std::atomic<bool> stop = true;
  const Rules rules = builtin_game("fengguan");
  const OddsQuery query{
      start_position(rules), parse_habits(rules), Method::kExact, {.games = 1'000'000}};
  const Odds odds = assess(rules, query, {.stop = &stop}).odds;
  EXPECT_TRUE(odds.interrupted && !odds.exact);
  EXPECT_GT(odds.games, 0);
}

}  // namespace
}  // namespace kiansom::sanliujiu
