// Every stage of the work looks at its Control, and what a stopped run shows is true.
#include <gmock/gmock.h>

#include "engine/sanliujiu/catalogue.h"
#include "engine/sanliujiu/game_file.h"
#include "search/sanliujiu/exact.h"
#include "search/sanliujiu/simulator.h"
#include "search/sanliujiu/stage_game.h"
#include "search/sanliujiu/strategy.h"
#include "search/sanliujiu/values.h"
#include "tests/common/program.h"

namespace kiansom::sanliujiu {
namespace {

const std::atomic<bool> already = true;
const Control stopped{.stop = &already};

// The strategy of a run that is stopped when it first reports `task`.
Strategy strategy_stopped_at(const Rules& rules, const std::string& task) {
  std::atomic<bool> stop = false;
  const auto watch = [&](const Progress& progress) { stop = stop || progress.task == task; };
  return find_strategy(rules, {start_position(rules), parse_habits(rules)},
                       {.stop = &stop, .on_progress = watch});
}

TEST(Stopping, AStrategyKeepsWhatItHadAtEachStage) {
  const Rules rules = builtin_game("jipo-dong");
  const Strategy early = strategy_stopped_at(rules, "listing positions");
  EXPECT_TRUE(early.interrupted && !early.measured);
  EXPECT_EQ(early.equilibrium.best.seats[0].hold, parse_habits(rules)[0]);

  const Strategy midway = strategy_stopped_at(rules, "searching for an equilibrium");
  EXPECT_TRUE(midway.interrupted && midway.measured && midway.equilibrium.cut_short);
  EXPECT_GT(midway.equilibrium.best.exploitability, kExploitabilityAim);

  const Strategy late = strategy_stopped_at(rules, "finding the best replies");
  EXPECT_LT(late.equilibrium.best.exploitability, kExploitabilityAim);
  EXPECT_TRUE(late.interrupted && late.replies.empty() && late.remedies.empty());
}

TEST(Stopping, TheTimeIsForAllOfAStrategyAndNothingUnmeasuredIsClaimed) {
  const auto json = test::run_kiansom_json({"sanliujiu", "strategy", "jipo-dong", "--time", "0"});
  EXPECT_EQ(json["method"], "habits");
  EXPECT_TRUE(json["interrupted"] && json["exploitability"].is_null());
}

TEST(Stopping, AThrowIsNotSolvedAnyFurther) {
  const Rules rules = builtin_game("shangtian");
  PlanBook book(rules);
  const Profile rough = steady_profile(book, phase_of(rules, start_position(rules)), stopped);
  EXPECT_THAT(hold_in(book, rough, 1), testing::Each(testing::DoubleNear(0.25, 1e-9)));
}

TEST(Stopping, ValuesAreDroppedWithinASweep) {
  const Rules rules = builtin_game("fengguan");
  const Graph graph = Graph::explore(rules, start_position(rules), kDefaultMaxStates, {}).value();
  PlanBook book(rules);
  const Policy policy(graph, book, [&](const Phase& phase) { return steady_profile(book, phase); });
  EXPECT_THROW(Values(graph, policy, 0, stopped), Stopped);
}

TEST(Stopping, ABatchOfVeryLongGamesIsCutShort) {
  // Only two full hands move anybody, so a game takes thousands of throws.
  const Rules rules = parse_game(
      "hand = 20\nseat = [{totals = [40], route = ['a', 'b', 'c', 'd', 'e', 'f', 'z']},"
      "{totals = [0], route = ['g', 'h', 'i', 'j', 'k', 'l', 'z']}]",
      "f");
  const Position start = start_position(rules);
  const ThrowLaw law = habit_law(rules, parse_habits(rules));
  const Graph graph = Graph::explore(rules, start, kDefaultMaxStates, {}).value();
  const Sample batch{.games = 4096};
  for (const Odds& odds : {simulate_odds(rules, start, law, batch, stopped),
                           simulate_odds(graph, law, batch, stopped)}) {
    EXPECT_TRUE(odds.interrupted);
    EXPECT_THAT(odds.games, testing::AllOf(testing::Gt(0), testing::Lt(1000)));
  }
}

}  // namespace
}  // namespace kiansom::sanliujiu
