#include "engine/common/file.h"
#include "engine/shuanglu/plays.h"
#include "search/shuanglu/contest.h"
#include "search/shuanglu/network_evaluator.h"
#include "search/shuanglu/strategies.h"
#include "search/shuanglu/training.h"
#include "tests/shuanglu/support.h"

namespace kiansom::shuanglu {
namespace {

const Rules& small_game() {
  static const Rules rules = parse_rules("board.layout = '24:1,13:2,8:1'", "small.toml");
  return rules;
}

std::string trained_bytes(const TrainingPlan& plan, int threads) {
  Checkpoint checkpoint = begin_training(small_game(), plan);
  continue_training(small_game(), checkpoint, {.threads = threads});
  return encode_weights(trained_weights(checkpoint));
}

using ShuangluNetwork = EveryGame;
INSTANTIATE_TEST_SUITE_P(, ShuangluNetwork, every_game(), by_id);

TEST_P(ShuangluNetwork, IncrementalVectorCodeEqualsPortableCodeFromScratch) {
  const auto network = builtin_weights(rules()).network;
  ASSERT_NE(network, nullptr);
  const NetworkEvaluator fast(rules(), network);
  const NetworkEvaluator portable(rules(), network, Isa::kPortable);
  PlayGenerator generator(rules());
  std::vector<Worth> got;
  std::vector<Worth> expected;
  Luck luck(2, 0);
  play_game(rules(), Start::of_game(rules()), luck, [&](const Moment& moment) {
    const auto plays = generator.generate(moment.position, moment.thrown);
    fast.evaluate_plays(moment.position, moment.thrown, plays, got);
    portable.Evaluator::evaluate_plays(moment.position, moment.thrown, plays, expected);
    EXPECT_TRUE(std::ranges::equal(got, expected, {}, &Worth::equity, &Worth::equity))
        << position_text(moment.position);
    return plays[best_index(got)];
  });
}

TEST(ShuangluTraits, CountTheThrowsThatHit) {
  const Rules& rules = game_named("backgammon");
  const std::array known = {11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3};  // by distance, from 1
  for (int distance = 1; distance <= std::ssize(known); ++distance) {
    EXPECT_EQ(count_shots(rules, parse_layout("20:1"), 1 << (20 - distance), kAllPoints),
              known[distance - 1]);
  }
}

TEST(ShuangluTraining, LearnsToBeatTheRunner) {
  const Rules& rules = small_game();
  const Weights weights = decode_weights(trained_bytes({.games = 5000, .rate = 0.01}, 1), "new");
  const Judge judge{std::make_shared<NetworkEvaluator>(rules, weights.network), true};
  const Contest contest{.start = Start::of_game(rules), .paired = true, .trials = 2000};
  EXPECT_GT(run_contest(rules, make_strategy(judge, "learned"), make_strategy(judge, "runner"),
                        contest, {})
                .equity.low,
            0);
}

TEST(ShuangluTraining, DependsOnTheSeedButNotOnThreadsOrStops) {
  const TrainingPlan plan{.games = 300, .seed = 3};
  const std::string whole = trained_bytes(plan, 1);
  EXPECT_TRUE(trained_bytes(plan, 2) == whole);
  EXPECT_FALSE(trained_bytes({.games = 300, .seed = 4}, 1) == whole);

  std::atomic<bool> stop = false;
  Checkpoint begun = begin_training(small_game(), plan);
  continue_training(small_game(), begun, {.stop = &stop}, [&] { stop = true; });
  ASSERT_LT(begun.progress.games_done, plan.games);
  const test::ScratchFolder folder;
  write_file(folder / "run", encode_checkpoint(begun));
  Checkpoint resumed = read_checkpoint(folder / "run");
  EXPECT_THAT(input_error([&] { continue_training(game_named("ping"), resumed, {}); }),
              HasSubstr("other rules"));
  continue_training(small_game(), resumed, {});
  EXPECT_TRUE(encode_weights(trained_weights(resumed)) == whole);
}

TEST(ShuangluTraining, AveragingEveryThrowMovesTowardsTheTrueOdds) {
  // Whoever starts wins 27 throws in 36, or else if the other misses too.
  const Rules rules = parse_rules(
      "board = {layout = '6:1', contact = 'none'}\ngoal.bear_off = 'larger'\n"
      "dice = {doubles_move = 4, extra_throw = 'never'}",
      "tiny.toml");
  Checkpoint checkpoint =
      begin_training(rules, {.games = 3 * 4096, .rate = 0.003, .every_throw = true});
  continue_training(rules, checkpoint, {});
  const NetworkEvaluator evaluator(rules, trained_weights(checkpoint).network);
  EXPECT_NEAR(evaluator.evaluate(rules.start()).win, 0.8125, 0.01);
}

TEST(ShuangluWeights, DamagedOrForeignFilesAreRefused) {
  const std::string good = encode_networks(builtin_networks(game_named("ping")));
  const auto error = [](const std::string& bytes) {
    return input_error([&] { decode_weights(bytes, "file"); });
  };
  std::string flipped = good;
  flipped[5000] ^= 1;
  std::string newer = good;
  newer[8] = 3;
  EXPECT_THAT(error(flipped), HasSubstr("damaged"));
  EXPECT_THAT(error(newer), HasSubstr("version 3"));
  EXPECT_THAT(error(good.substr(0, 9000)), HasSubstr("cut short"));
  EXPECT_THAT(error("runner = 1"), HasSubstr("not a weights file"));
  const test::ScratchFolder folder;
  write_file(folder / "ping.weights", good);
  EXPECT_THAT(input_error([&] { make_judge(game_named("fo"), folder / "ping.weights"); }),
              HasSubstr("other rules"));
}

TEST(ShuangluWeights, TheFirstAndLastFloatsOfAFileAreChecked) {
  const test::ScratchFolder folder;
  const auto error = [&](auto spoil) {
    const Checkpoint checkpoint = begin_training(small_game(), {.games = 1});
    spoil(*checkpoint.learner);
    write_file(folder / "run", encode_checkpoint(checkpoint));
    return input_error([&] { read_checkpoint(folder / "run"); });
  };
  EXPECT_THAT(error([](Learner& all) { all.weights.first[0][0] = 9; }), HasSubstr("out of range"));
  EXPECT_THAT(error([](Learner& all) { all.energy.last.bias.back() = -1; }),
              HasSubstr("out of range"));
}

}  // namespace
}  // namespace kiansom::shuanglu
