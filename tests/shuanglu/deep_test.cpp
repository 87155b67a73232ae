// The deep network: its inputs, its arithmetic, its part in play, and its training.
#include "engine/common/file.h"
#include "engine/shuanglu/plays.h"
#include "search/shuanglu/contest.h"
#include "search/shuanglu/deep_evaluator.h"
#include "search/shuanglu/expectimax.h"
#include "search/shuanglu/strategies.h"
#include "search/shuanglu/training.h"
#include "tests/shuanglu/support.h"

namespace kiansom::shuanglu {
namespace {

// Calls `visit` at each throw of games with many a wild play, which reach odd positions.
template <typename Visit>
void in_wild_games(const Rules& rules, int games, Visit visit) {
  const Judge judge = make_judge(rules);
  const std::array players = {make_strategy(judge, "random").make_player(),
                              make_strategy(judge, "hitter").make_player()};
  for (int game = 0; game < games; ++game) {
    Luck luck(11, game);
    const auto choose = [&](const Moment& moment) {
      visit(moment);
      return players[luck.choices.below(2)]->choose(moment.position, moment.thrown, luck.choices);
    };
    play_game(rules, Start::of_game(rules), luck, choose, 150);
  }
}

// The side on roll's chance of winning, with no integers that could round or overflow.
double plain_chance(const DeepParameters& weights, const DeepInputs& inputs) {
  std::vector<double> narrow(weights.second_bias.begin(), weights.second_bias.end());
  for (int i = 0; i < kDeepWide; ++i) {
    double sum = 0;
    for (const Row row : inputs.active.rows()) sum += weights.first[row][i];
    for (int k = 0; k < kMeasures; ++k) sum += inputs.measures[k] * weights.first[kRows + k][i];
    const double unit = std::pow(std::clamp(sum, 0.0, 4.0), 2);
    for (int j = 0; j < kDeepNarrow && unit > 0; ++j) narrow[j] += unit * weights.second[i][j];
  }
  double odds = weights.last.bias[0];
  for (int j = 0; j < kDeepNarrow; ++j) {
    odds += std::pow(std::max(narrow[j], 0.0), 2) * weights.last.weights[j][0];
  }
  return 1 / (1 + std::exp(-odds));
}

using ShuangluDeepNetwork = EveryGame;
INSTANTIATE_TEST_SUITE_P(, ShuangluDeepNetwork, every_game(), by_id);

TEST_P(ShuangluDeepNetwork, VectorCodeEqualsPortableCodeAndFollowsPlainArithmetic) {
  const auto check = [](const Rules& game) {
    const auto network = builtin_networks(game).deep;
    ASSERT_NE(network, nullptr);
    const auto floats = std::make_unique<DeepLearner>();
    floats->start_from(*network);
    in_wild_games(game, 2, [&](const Moment& moment) {
      const Outputs outputs = network->outputs(game, moment.position);
      EXPECT_EQ(outputs, network->outputs(game, moment.position, Isa::kPortable));
      EXPECT_NEAR(outputs[0], plain_chance(floats->weights, {game, moment.position}), 0.005)
          << position_text(moment.position);
    });
  };
  check(rules());
  if (GetParam() != "backgammon") check(by_the_book(GetParam()));
}

// The count heeds no duty to play both dice, so it may be too high; that is rare.
TEST(ShuangluMeasures, TheThrowsThatHitAreThoseOfTheMoveGenerator) {
  for (const char* id : {"backgammon", "riben"}) {
    const Rules& rules = game_named(id);
    PlayGenerator generator(rules);
    int positions = 0;
    int differences = 0;
    in_wild_games(rules, 6, [&](const Moment& moment) {
      const auto& [mover, other] = moment.position;
      const auto hits = [&, waiting = other.horses[kBar]](const Play& play) {
        return play.after.other.horses[kBar] > waiting;
      };
      const auto shots = std::ranges::count_if(rules.dice.outcomes(), [&](const Throw& thrown) {
        return std::ranges::any_of(generator.generate(moment.position, thrown), hits);
      });
      ++positions;
      differences += count_throws({rules, mover, other}, rules.doubles_move_four).hit != shots;
    });
    EXPECT_LT(differences * 50, positions) << id;
  }
}

TEST(ShuangluMeasures, WallsHoldAHorseBack) {
  const Rules& rules = game_named("backgammon");
  const auto throws = [&](const char* text) {
    const auto [mover, other] = parse_position(rules, text);
    return count_throws({rules, mover, other}, true);
  };
  EXPECT_EQ(throws("bar:1 / 6:2,5:2,4:2,3:2,2:2").stuck, 35);  // only 1-1 enters by either die
  EXPECT_EQ(throws("24:1 / 6:2,5:2,4:2,3:2,2:2").escape, 11);  // any six
  EXPECT_EQ(throws("24:1 / 7:2,6:2,5:2,4:2,3:2,2:2").escape, 0);
}

TEST(ShuangluScreen, KeepsNearlyAllThatTheDeepNetworkGains) {
  const Rules& rules = game_named("backgammon");
  const Judge judge = make_judge(rules);
  Expectimax search(*judge.evaluator);
  Expectimax quick(*judge.evaluator->screen().evaluator);
  double lost_by_screen = 0;
  double lost_by_quick = 0;
  in_wild_games(rules, 100, [&](const Moment& moment) {
    const auto& [position, dice, thrown, seat] = moment;
    const double best = search.rank(position, thrown).front().worth.equity;
    const RankedPlay screened = search.greedy(position, thrown);
    EXPECT_EQ(search.choose(position, thrown, 0).after, screened.play.after);
    lost_by_screen += best - screened.worth.equity;
    lost_by_quick +=
        best - search.value_after(position, thrown, quick.choose(position, thrown, 0), 0).equity;
  });
  EXPECT_LT(lost_by_screen, lost_by_quick / 5);
}

TEST(ShuangluScreen, BothNetworksBeatTheQuickOneAlone) {
  const Rules& rules = game_named("ping");
  const Judge quick{std::make_shared<NetworkEvaluator>(rules, builtin_weights(rules).network),
                    true};
  const Contest contest{.start = Start::of_game(rules), .paired = true, .trials = 4000};
  EXPECT_GT(run_contest(rules, make_strategy(make_judge(rules), "learned"),
                        make_strategy(quick, "expectimax:0"), contest, {})
                .equity.low,
            0);
}

// Whoever starts wins 27 throws in 36, or else if the other misses too.
const Rules& last_horses() {
  static const Rules rules = parse_rules(
      "board = {layout = '6:1', contact = 'none'}\ngoal.bear_off = 'larger'\n"
      "dice = {doubles_move = 4, extra_throw = 'never'}",
      "tiny.toml");
  return rules;
}

TEST(ShuangluDeepTraining, FindsTheTrueOddsFromNothing) {
  TrainingRun run = begin_deep_training(last_horses(), {.games = 40'000, .rate = 0.003}, {});
  continue_training(last_horses(), run, {});
  const Networks networks = decode_networks(encode_networks(trained_networks(run)), "new");
  const DeepEvaluator evaluator(last_horses(), networks.quick.network, networks.deep);
  EXPECT_NEAR(evaluator.evaluate(last_horses().start()).win, 0.8125, 0.01);
}

TEST(ShuangluDeepTraining, DependsOnTheSeedButNotOnThreadsOrStops) {
  const auto begin = [](std::uint64_t seed) {
    return begin_deep_training(last_horses(), {.games = 200, .seed = seed},
                               builtin_networks(game_named("backgammon")));
  };
  const auto finish = [](TrainingRun run, int threads) {
    continue_training(last_horses(), run, {.threads = threads});
    return encode_networks(trained_networks(run));
  };
  const std::string whole = finish(begin(3), 1);
  EXPECT_TRUE(finish(begin(3), 3) == whole);
  EXPECT_FALSE(finish(begin(4), 1) == whole);

  std::atomic<bool> stop = false;
  TrainingRun begun = begin(3);
  continue_training(last_horses(), begun, {.stop = &stop}, [&] { stop = true; });
  ASSERT_LT(begun.quick.progress.games_done, 200);
  const test::ScratchFolder folder;
  write_file(folder / "run", encode_training_run(begun));
  EXPECT_TRUE(finish(read_training_run(folder / "run"), 2) == whole);
}

TEST(ShuangluDeepWeights, FloatsOutOfRangeAreRefused) {
  Networks networks = builtin_networks(game_named("ping"));
  const auto spoilt = std::make_shared<DeepNetwork>(*networks.deep);
  spoilt->last.bias.back() = 5;
  networks.deep = spoilt;
  EXPECT_THAT(input_error([&] { decode_networks(encode_networks(networks), "file"); }),
              HasSubstr("out of range"));

  const TrainingRun run = begin_deep_training(last_horses(), {.games = 1}, {});
  run.deep->energy.last.bias.back() = -1;
  const test::ScratchFolder folder;
  write_file(folder / "run", encode_training_run(run));
  EXPECT_THAT(input_error([&] { read_training_run(folder / "run"); }), HasSubstr("out of range"));
}

}  // namespace
}  // namespace kiansom::shuanglu
