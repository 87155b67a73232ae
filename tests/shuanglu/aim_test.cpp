// Estimates within the rules, play for a score, and stopping.
#include "engine/shuanglu/play_text.h"
#include "search/shuanglu/contest.h"
#include "search/shuanglu/expectimax.h"
#include "search/shuanglu/hint.h"
#include "tests/shuanglu/support.h"

namespace kiansom::shuanglu {
namespace {

std::vector<Advice> advice_on(const char* id, const char* text, const char* dice,
                              const HintPlan& plan) {
  const Rules& rules = game_named(id);
  return advise(make_judge(rules), parse_position(rules, text), parse_throw(rules.dice, dice), plan,
                {});
}

using ShuangluBounds = EveryGame;
INSTANTIATE_TEST_SUITE_P(, ShuangluBounds, every_game(), by_id);

// Random play strays far from what the network has seen, and shows what can happen.
TEST_P(ShuangluBounds, ChancesAreNestedAndNoSweepOutlivesAHorseOff) {
  const Judge judge = make_judge(rules());
  const auto player = make_strategy(judge, "random").make_player();
  for (int game = 0; game < 5; ++game) {
    Luck luck(4, game);
    const auto choose = [&](const Moment& moment) {
      const Worth worth = judge.evaluator->evaluate(moment.position);
      const std::array chances = {0.0, worth.trapped_win, worth.sweep_win, worth.win,
                                  1 + 1e-12 - worth.loss};
      EXPECT_TRUE(std::ranges::is_sorted(chances)) << position_text(moment.position);
      if (moment.position.other.horses[kOff] > 0 || rules().goal == Goal::kHome) {
        EXPECT_EQ(worth.sweep_win, 0);
      }
      EXPECT_TRUE(!moment.position.other.turned || worth.win == 0);
      return player->choose(moment.position, moment.thrown, luck.choices);
    };
    play_game(rules(), Start::of_game(rules()), luck, choose, 400);
  }
}

TEST(ShuangluRuledOut, AtEveryDepthAndInRollouts) {
  for (const HintPlan& plan : {HintPlan{0}, HintPlan{1}, HintPlan{2}, HintPlan{0, 6}}) {
    for (const Advice& advice :
         advice_on("backgammon", "4:2,2:2 / 22:3,19:3,6:4,3:4", "21", plan)) {
      EXPECT_EQ(advice.worth.sweep_win + advice.worth.sweep_loss, 0);
      EXPECT_LE(advice.worth.equity, 1);
    }
  }
}

TEST(ShuangluRuledOut, WhatCountingSettlesTheExactSolverConfirms) {
  const Rules& rules = game_named("backgammon");
  const Judge judge = make_judge(rules);
  int settled = 0;
  for (const char* few : {"1:1", "2:1", "1:3", "6:1", "3:2,1:2", "8:1"}) {
    for (const char* many : {"1:2", "1:5", "1:15", "7:1,1:14", "13:1,1:14", "6:2"}) {
      const Position position = parse_position(rules, fmt::format("{} / {}", few, many));
      if (rules.in_contact(position)) continue;
      const auto solver = solve_race(rules, position);
      for (const int seat : {0, 1}) {
        const Position seen = seat == 0 ? position : position.swapped();
        const Worth estimate = judge.evaluator->evaluate(seen);
        for (const auto chance : {&Worth::win, &Worth::sweep_win, &Worth::sweep_loss}) {
          if (estimate.*chance != 0 && estimate.*chance != 1) continue;
          ++settled;
          EXPECT_NEAR(solver->worth(seen, seat).*chance, estimate.*chance, 1e-6)
              << position_text(seen);
        }
      }
    }
  }
  EXPECT_GT(settled, 130);
}

TEST(ShuangluRuledOut, BothSolversCountSweeps) {
  // Only 3-3 and higher doubles bear off both horses before the other side has one off.
  const Rules& rules = game_named("backgammon");
  const Position position = parse_position(rules, "6:2 / 1:15");
  for (const RaceMethod how : {RaceMethod::kTwoSided, RaceMethod::kOneSided}) {
    EXPECT_NEAR(solve_race(rules, position, how)->worth(position, 0).sweep_win, 4.0 / 36, 1e-6);
  }
}

TEST(ShuangluScore, WithoutSweepsAMatchIsTheProblemOfPoints) {
  const Judge judge = make_judge(game_named("riben"));
  // Needing 2 against 3, one wins in 11 of the 16 ways that four games can go.
  const Aim aim(*judge.evaluator, MatchState{5, {3, 2}});
  EXPECT_NEAR(aim.match_chance(aim.of({}).equity), 11.0 / 16, 1e-12);
  EXPECT_NEAR(aim.match_chance(1), 7.0 / 8, 1e-12);
  EXPECT_NEAR(aim.match_chance(-1), 1.0 / 2, 1e-12);
}

TEST(ShuangluScore, ASweepIsWorthOnlyWhatTheMatchStillNeeds) {
  const Judge judge = make_judge(game_named("backgammon"));
  const auto sweep = [&](const MatchState& match, int seat) {
    return Aim(*judge.evaluator, match).of({1, Margin::kSweep, 2}, seat).equity;
  };
  EXPECT_NEAR(sweep({5, {4, 3}}, 0), 1, 1e-12);
  EXPECT_NEAR(sweep({5, {4, 3}}, 1), 3, 1e-12);  // from a half to all, as from none to a half
  EXPECT_NEAR(sweep({5, {3, 3}, 2}, 0), 1, 1e-12);
  EXPECT_NEAR(sweep({100, {99, 0}}, 0), 1, 1e-12);
}

TEST(ShuangluScore, StrategiesAndHintsPlayForIt) {
  const Rules& rules = game_named("backgammon");
  const Judge judge = make_judge(rules);
  const Position position =
      parse_position(rules, "bar:1,23:1,13:4,8:4,6:5 / 24:2,20:1,13:3,11:1,8:2,6:3,5:1,4:2");
  const Throw thrown = parse_throw(rules.dice, "53");
  // Hitting twice plays for a sweep, which is of use only to the side that trails.
  const auto hits_twice = [](const Play& play) { return play_text(play) == "bar/20* 8/5*"; };
  for (const MatchState& match : {MatchState{5, {3, 4}}, MatchState{5, {4, 3}}}) {
    const bool trails = match.score[0] < match.score[1];
    EXPECT_EQ(hits_twice(advise(judge, position, thrown, {.match = match}, {}).front().play),
              trails);
    for (const char* name : {"learned", "expectimax:1", "rollout:8"}) {
      const auto player = make_strategy(judge, name).make_player();
      player->brief({match});
      Random random;
      EXPECT_EQ(hits_twice(player->choose(position, thrown, random)), trails) << name;
    }
  }
}

TEST(ShuangluScore, WhereOneGameDecidesEquityIsWinsLessLosses) {
  for (const HintPlan& plan :
       {HintPlan{2, 0, 0, MatchState{1}}, HintPlan{0, 20, 0, MatchState{1}}}) {
    for (const Advice& advice : advice_on("ping", "13:1,6:2 / 15:1,6:6,5:6,4:2", "22", plan)) {
      EXPECT_NEAR(advice.worth.equity, advice.worth.win - advice.worth.loss, 1e-9);
    }
  }
}

// Moves as the runner does, and sets `stop` when it first has four horses on the bar.
class Stopper final : public Player {
 public:
  Stopper(std::unique_ptr<Player> runner, std::atomic<bool>& stop)
      : runner_(std::move(runner)), stop_(&stop) {}

  Play choose(const Position& position, const Throw& thrown, Random& random) override {
    if (position.mover.horses[kBar] >= 4) {
      *stop_ = true;
      throw Stopped();
    }
    return runner_->choose(position, thrown, random);
  }

 private:
  std::unique_ptr<Player> runner_;
  std::atomic<bool>* stop_;
};

TEST(ShuangluStop, LeavesTheResultOfTheGamesBeforeTheOneCutShort) {
  const Rules& rules = game_named("ping");
  const Strategy runner = make_strategy(make_judge(rules), "runner");
  for (const int threads : {1, 3}) {
    std::atomic<bool> stop = false;
    const Strategy stopper{"stopper",
                           [&] { return std::make_unique<Stopper>(runner.make_player(), stop); }};
    Contest contest{.start = Start::of_game(rules), .paired = true, .trials = 100'000};
    const ContestResult cut = run_contest(rules, stopper, runner, contest, {threads, &stop});
    EXPECT_TRUE(cut.interrupted);
    EXPECT_EQ(cut.voids, 0);
    contest.trials = cut.trials;
    EXPECT_EQ(run_contest(rules, runner, runner, contest, {}).throws.value, cut.throws.value);
  }
}

// Each of these would take minutes or hours.
TEST(ShuangluStop, ReachesIntoTheSlowestChoice) {
  const std::atomic<bool> stop = true;
  const Control control{.stop = &stop};
  const Rules& rules = game_named("ping");
  const Judge judge = make_judge(rules);
  for (const char* name : {"expectimax:4", "rollout:10000"}) {
    const Strategy slow = make_strategy(judge, name);
    const ContestResult result =
        run_contest(rules, slow, slow, {.start = Start::of_game(rules), .trials = 10}, control);
    EXPECT_TRUE(result.interrupted) << name;
    EXPECT_EQ(result.trials, 0) << name;
  }
  const auto advice =
      advise(judge, rules.start(), rules.dice.outcomes()[1], {4, 1'000'000}, control);
  EXPECT_EQ(advice.front().depth + advice.front().games, 0);
  EXPECT_THROW(
      solve_race(rules, parse_position(rules, "6:6 / 6:6"), RaceMethod::kTwoSided, {}, control),
      Stopped);
}

}  // namespace
}  // namespace kiansom::shuanglu
