#include "search/shuanglu/contest.h"

#include "engine/shuanglu/play_text.h"
#include "search/shuanglu/expectimax.h"
#include "search/shuanglu/hint.h"
#include "tests/shuanglu/support.h"

namespace kiansom::shuanglu {
namespace {

ContestResult contest_of(const Rules& rules, const char* first, const char* second,
                         const Contest& contest, int threads = 1) {
  const Judge judge = make_judge(rules);
  return run_contest(rules, make_strategy(judge, first), make_strategy(judge, second), contest,
                     {.threads = threads});
}

Contest paired_games(const Rules& rules, std::uint64_t games) {
  return {.start = Start::of_game(rules), .paired = true, .trials = games};
}

using ShuangluLearned = EveryGame;
INSTANTIATE_TEST_SUITE_P(, ShuangluLearned, every_game(), by_id);

TEST_P(ShuangluLearned, BeatsTheSimpleStrategies) {
  EXPECT_EQ(make_judge(rules()).description, "the built-in network");
  for (const char* rival : {"runner", "hitter", "builder"}) {
    const Estimate lead = contest_of(rules(), "learned", rival, paired_games(rules(), 200)).equity;
    EXPECT_GT(rules().contact == Contact::kHit ? lead.low : lead.high, 0) << rival;
  }
}

TEST_P(ShuangluLearned, BeatsTheBuilderByTheBook) {
  if (GetParam() == "backgammon") return;
  const Rules book = by_the_book(GetParam());
  EXPECT_EQ(make_judge(book).description, "the built-in network");
  const Estimate lead = contest_of(book, "learned", "builder", paired_games(book, 200)).equity;
  EXPECT_GT(book.contact == Contact::kHit ? lead.low : lead.high, 0);
}

TEST(ShuangluContest, IsTheSameOnOneThreadAndTwo) {
  const Rules& rules = game_named("ping");
  const Contest contest = paired_games(rules, 300);
  const ContestResult one = contest_of(rules, "learned", "random", contest, 1);
  const ContestResult two = contest_of(rules, "learned", "random", contest, 2);
  EXPECT_EQ(one.equity.value, two.equity.value);
  EXPECT_EQ(one.throws.standard_error, two.throws.standard_error);
}

TEST(ShuangluContest, BothGamesOfAPairHaveTheSameDice) {
  const Rules& rules = game_named("ping");
  const ContestResult result = contest_of(rules, "runner", "runner", paired_games(rules, 201));
  EXPECT_EQ(result.trials, 202);
  EXPECT_EQ(result.win.value, 0.5);
  EXPECT_EQ(result.equity.standard_error, 0);
}

TEST(ShuangluContest, CountsBlockedGamesAsVoid) {
  const Rules& rules = game_named("ping");
  const std::string shut = "bar:1,6:2,5:2,4:2,3:2,2:2,1:2";
  const Contest contest{.start = {parse_position(rules, shut + "/" + shut)}, .trials = 50};
  const ContestResult result = contest_of(rules, "runner", "learned", contest);
  EXPECT_EQ(result.voids, 50);
  EXPECT_EQ(result.cut_short, 0);
  EXPECT_EQ(result.win.value + result.loss.value, 0);
}

TEST(ShuangluContest, StopsAGameThatGoesOnTooLong) {
  const Rules& rules = game_named("ping");
  const auto player = make_strategy(make_judge(rules), "runner").make_player();
  Luck luck(1, 1);
  const auto choose = [&](const Moment& moment) {
    return player->choose(moment.position, moment.thrown, luck.choices);
  };
  const GameEnd end = play_game(rules, Start::of_game(rules), luck, choose, 10);
  EXPECT_TRUE(end.cut_short);
  EXPECT_EQ(end.outcome, Outcome{});
}

TEST(ShuangluContest, StopsAtThePrecisionAskedFor) {
  const Rules& rules = game_named("ping");
  Contest contest = paired_games(rules, 1'000'000);
  contest.precision = 0.02;
  const ContestResult result = contest_of(rules, "hitter", "builder", contest);
  EXPECT_LE(result.win.margin(), 0.02);
  EXPECT_LT(result.trials, 5000);
}

TEST(ShuangluContest, VarianceReductionKeepsTheMeanAndShrinksTheError) {
  const Rules& rules = game_named("ping");
  const Judge judge = make_judge(rules);
  Contest contest{.start = {parse_position(rules, "14:1,6:2,4:2 / 16:1,5:3")}, .trials = 20'000};
  const ContestResult plain = contest_of(rules, "builder", "runner", contest);
  contest.trials = 1000;
  const double plain_error = contest_of(rules, "builder", "runner", contest).win.standard_error;
  contest.luck_judge = judge.evaluator.get();
  const ContestResult reduced = contest_of(rules, "builder", "runner", contest);
  EXPECT_NEAR(reduced.win.value, plain.win.value,
              4 * std::hypot(reduced.win.standard_error, plain.win.standard_error));
  EXPECT_LT(reduced.win.standard_error, plain_error * 0.7);
}

TEST(ShuangluContest, AtFourAllTheGameDecidesTheMatch) {
  const Rules& rules = game_named("backgammon");
  Contest contest{.start = {parse_position(rules, "6:1 / 1:1")},
                  .match = MatchState{5, {4, 4}},
                  .trials = 4000};
  EXPECT_NEAR(contest_of(rules, "runner", "runner", contest).win.value, 0.75, 0.025);
  contest.match = {5, {3, 3}};  // a lead of one is now no certainty
  EXPECT_NEAR(contest_of(rules, "runner", "runner", contest).win.value, 0.62, 0.04);
}

TEST(ShuangluSearch, DeepEnoughExpectimaxIsExact) {
  const Rules& rules = game_named("backgammon");
  const Position position = parse_position(rules, "6:1 / 6:1");
  const PlainEvaluator evaluator(rules);
  EXPECT_NEAR(Expectimax(evaluator).value(position, 3).win, 0.75 + 0.25 * 0.25, 1e-9);
}

TEST(ShuangluSearch, EveryLookMakesTheFivePointWithThreeOne) {
  const Rules& rules = game_named("backgammon");
  const Judge judge = make_judge(rules);
  const Throw thrown = parse_throw(rules.dice, "3,1");
  const auto advice = advise(judge, rules.start(), thrown, {.depth = 2}, {});
  EXPECT_EQ(play_text(advice.front().play), "8/5 6/5");
  EXPECT_EQ(advice.front().depth, 2);
  Random random;
  for (const char* name : {"builder", "learned", "expectimax:2", "rollout:4"}) {
    const auto player = make_strategy(make_judge(rules), name).make_player();  // outlives both
    const Play play = player->choose(rules.start(), thrown, random);
    EXPECT_EQ(play.after, advice.front().play.after) << name;
  }
}

TEST(ShuangluSearch, AGameWithNoNetworkIsStillPlayedWell) {
  const Rules rules = parse_rules("board.layout = '20:3,12:3,6:3'", "mine.toml");
  EXPECT_GT(contest_of(rules, "expectimax:0", "random", paired_games(rules, 200)).win.low, 0.7);
  EXPECT_THAT(input_error([&] { make_strategy(make_judge(rules), "learned"); }),
              HasSubstr("train a network"));
}

}  // namespace
}  // namespace kiansom::shuanglu
