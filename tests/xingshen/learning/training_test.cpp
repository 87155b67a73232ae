#include "search/xingshen/learning/training.h"

#include <gmock/gmock.h>

#include "engine/common/file.h"
#include "search/xingshen/analysis/accuracy.h"
#include "search/xingshen/eval/weights_file.h"
#include "search/xingshen/learning/self_play.h"
#include "search/xingshen/match/match.h"
#include "tests/xingshen/proof/small_tables.h"
#include "tests/xingshen/samples.h"

namespace kiansom::test {
namespace {

using namespace xingshen;

Weights stones_alone(const Rules& rules) {
  Weights weights = builtin_weights(rules);
  weights.outputs = {};
  return weights;
}

PlayerSpec player(std::string_view settings, const Weights& weights) {
  return parse_player(settings, {.analyser = {.hash_bytes = std::size_t{1} << 16,
                                              .use_book = false,
                                              .network = std::make_shared<Network>(weights)}});
}

// The lower end of the first player's interval.
double least_score(const Rules& rules, PlayerSpec first, PlayerSpec second) {
  const MatchPlan plan{
      .start = Game(rules), .players = {std::move(first), std::move(second)}, .pairs = 20};
  return score_of(play_match(plan, {}, nullptr).pairs).low;
}

TEST(Training, EveryBuiltInNetworkOutplaysADeeperCountOfStones) {
  for (const Rules& rules : builtin_rules()) {
    EXPECT_GT(least_score(rules, player("depth=2", builtin_weights(rules)),
                          player("depth=3", stones_alone(rules))),
              0.6)
        << rules.name();
  }
}

TEST(Training, LearnsAHouseRuleFromNothingAlikeOnAnyThreads) {
  const Rules rules({.tan = 0, .som_protects = true, .blocked = Blocked::kPasses});
  const Training training = train_weights(rules, {.examples = 150'000}, {});
  EXPECT_TRUE(training.weights ==
              train_weights(rules, {.examples = 150'000}, {.threads = 3}).weights);
  EXPECT_GT(least_score(rules, player("depth=2", training.weights),
                        player("depth=2", stones_alone(rules))),
            0.5);
}

TEST(Training, ExamplesCarryTheValuesOfTheTables) {
  const SmallTables small(7);
  const Tablebase tables = small.open();
  int solved = 0;
  for (const auto& [position, chance] :
       self_play(small.rules, Network::builtin(small.rules), &tables, 10'000, Random(1))) {
    const std::optional<Value> value = tables.value(position);
    if (!value) continue;
    ++solved;
    ASSERT_EQ(2 * chance - 1, static_cast<float>(*value));
  }
  EXPECT_GT(solved, 100);
}

TEST(Training, LeavesOutAPositionInAnyOrientation) {
  const Rules rules;
  const auto weights_without = [&](std::vector<Position> positions) {
    return train_weights(rules, {.examples = 8000, .left_out = std::move(positions)}, {}).weights;
  };
  const Position corner = play(rules, Position(), Move(kNoPoint, 0));
  const Weights without_corner = weights_without({corner});
  EXPECT_FALSE(without_corner == weights_without({}));
  EXPECT_TRUE(without_corner == weights_without({transformed(corner, 6)}));
}

TEST(Accuracy, RisesWithTheDepthOfTheSearch) {
  const SmallTables small(7);
  const Tablebase tables = small.open();
  const AccuracyStudy glance = study_accuracy(tables, {.nodes = 1}, {.samples = 500});
  const AccuracyStudy search = study_accuracy(tables, {.nodes = 5000}, {.samples = 500});
  EXPECT_EQ(search.placing.positions, 0);  // which would need all the tables
  EXPECT_EQ(search.sliding.positions, 500);
  for (const int engine : {0, 1}) {
    EXPECT_GT(search.sliding.kept[engine], std::max(470, glance.sliding.kept[engine]));
  }
}

TEST(PlainUct, BeatsRandomMovesAndLosesToMcts) {
  const Rules rules;
  const Weights weights = builtin_weights(rules);
  const PlayerSpec uct = player("uct,nodes=200", weights);
  EXPECT_GT(least_score(rules, uct, player("beginner", weights)), 0.6);
  EXPECT_GT(least_score(rules, player("mcts,nodes=200", weights), uct), 0.75);
}

TEST(TrainCommand, WritesWeightsThatTheSearchThenUses) {
  const ScratchFolder folder;
  const std::string path = folder / "a.weights";
  const std::vector<std::string> train = {"train", path, "--examples", "10", "--from", "nothing"};
  EXPECT_EQ(run_kiansom_json(train)["interrupted"], false);
  const auto nodes = [](std::vector<std::string> words) {
    words.insert(words.begin(), {"analyse", "--no-book", "--depth", "5", "--threads", "1"});
    return run_kiansom_json(words)["nodes"];
  };
  EXPECT_NE(nodes({"--weights", path}), nodes({}));

  write_file(folder / "cases.txt", "......../......../........ b place\n\nnonsense\n");
  EXPECT_THAT(run_kiansom({"train", path, "--force", "--without", folder / "cases.txt"}).err,
              testing::ContainsRegex("cases.txt, line 3: .*nonsense"));

  const std::string saved = read_file(path, 1 << 24);
  EXPECT_EQ(run_kiansom({"train", path, "--examples", "10"}).status, 2);
  const ProgramRun mismatched =
      run_kiansom({"train", path, "--force", "--rules", "literal", "--from", path});
  EXPECT_THAT(mismatched.err, testing::HasSubstr("other symmetries"));
  EXPECT_EQ(read_file(path, 1 << 24), saved);
}

}  // namespace
}  // namespace kiansom::test
