// Both engines, with no book and no tables.
#include <gmock/gmock.h>

#include "engine/xingshen/notation.h"
#include "engine/xingshen/rule_file.h"
#include "search/xingshen/analysis/advice.h"
#include "search/xingshen/analysis/benchmark.h"
#include "search/xingshen/eval/outlook.h"
#include "search/xingshen/tree/mcts_tree.h"
#include "tests/xingshen/samples.h"

namespace kiansom::test {
namespace {

using namespace xingshen;
using testing::HasSubstr;

constexpr std::size_t kSmallHash = 1 << 20;

Analysis search(const Game& game, const AnalysisRequest& request) {
  return Analyser({.hash_bytes = kSmallHash, .use_book = false}).analyse(game, request);
}

// Positions of both phases, under random house rules, that end within `plies` and no sooner.
std::vector<Game> decided_games(int plies, std::size_t wanted) {
  std::vector<Game> games;
  for (int trial = 0; games.size() < wanted; ++trial) {
    Random random(plies, trial);
    const Rules rules = parse_rules(random_house_rules(random).toml(), "random");
    const Position position =
        games.size() % 2 == 0
            ? random_sliding_position(random, 3 + random.below(2), 3 + random.below(2))
            : random_late_placing_position(random, 3, 9);
    const Side winner = plies % 2 == 1 ? position.side : other(position.side);
    if (forces_win(rules, position, winner, plies) &&
        !forces_win(rules, position, winner, plies - 1)) {
      games.emplace_back(rules, position);
    }
  }
  return games;
}

class EachEngine : public testing::TestWithParam<std::tuple<Engine, int>> {
 protected:
  static AnalysisRequest request(Limits limits, int lines = 1) {
    return {.limits = limits,
            .engine = std::get<0>(GetParam()),
            .lines = lines,
            .control = {.threads = std::get<1>(GetParam())}};
  }
};

INSTANTIATE_TEST_SUITE_P(
    Search, EachEngine,
    testing::Combine(testing::Values(Engine::kAlphaBeta, Engine::kMcts), testing::Values(1, 2)),
    [](const auto& it) {
      return std::string(std::get<0>(it.param) == Engine::kMcts ? "Mcts" : "AlphaBeta") +
             std::to_string(std::get<1>(it.param));
    });

TEST_P(EachEngine, FindsWhatAnExhaustiveSearchConfirms) {
  for (const int plies : {3, 4, 5}) {
    for (const Game& game : decided_games(plies, 6)) {
      SCOPED_TRACE(rules_toml(game.rules()) + position_text(game.position()));
      const Analysis analysis = search(game, request({.nodes = 2'000'000}));
      ASSERT_EQ(analysis.proven, plies % 2 == 1 ? Value::kWin : Value::kLoss);
      const int claimed = plies_to_end(analysis.score).value();
      EXPECT_GE(claimed, plies);
      if (std::get<0>(GetParam()) == Engine::kAlphaBeta) {
        EXPECT_EQ(claimed, plies);
      }
      const Position next = play(game.rules(), game.position(), analysis.lines.front().move());
      const Side winner = plies % 2 == 1 ? game.position().side : other(game.position().side);
      EXPECT_TRUE(claimed > 7 || forces_win(game.rules(), next, winner, claimed - 1));
    }
  }
}

TEST_P(EachEngine, AnswersEveryMoveWhenThereIsNoTime) {
  const Game game = game_after("d6 b4 f4");
  const std::atomic<bool> stop = true;
  AnalysisRequest stopped = request({}, kAllMoves);
  stopped.control.stop = &stop;
  for (const AnalysisRequest& hurried :
       {request({.seconds = 0}, kAllMoves), request({.nodes = 1}, kAllMoves), stopped}) {
    const Analysis analysis = search(game, hurried);
    EXPECT_EQ(lines_with_twins(game, analysis).size(), game.legal_moves().size());
    for (const Variation& line : analysis.lines)
      EXPECT_FALSE(line.proven || is_decisive(line.score));
  }
}

TEST_P(EachEngine, ItsLinesCanBePlayed) {
  for (const Game& game : benchmark_games(builtin_rules("da-san-qi"))) {
    for (const Variation& line :
         lines_with_twins(game, search(game, request({.nodes = 10'000}, 3)))) {
      Game replay = game;
      EXPECT_NO_THROW(replay.play_moves(moves_text(line.pv)));
    }
  }
}

TEST_P(EachEngine, SeesAWinOnTheLastQuietPly) {
  const Analysis analysis = search(game_at("BBB.W..W/WWW...../........ w slide", "quiet_plies = 1"),
                                   request({.nodes = 1000}));
  EXPECT_EQ(analysis.score, kWinScore - 1);
}

TEST_P(EachEngine, ADrawByRuleIsNoProof) {
  const Game game = game_at("B..B..W./....W.../.B...W.. b slide", "quiet_plies = 1");
  const Analysis analysis = search(game, request({.nodes = 1000}));
  EXPECT_EQ(analysis.score, 0);
  EXPECT_EQ(analysis.proven, std::nullopt);
}

TEST_P(EachEngine, TheSideAheadAvoidsARepetitionAndTheOtherSeeksIt) {
  const std::string_view rules = "tan = []\nthoa = []\nkong = []";
  const std::string_view shuffle = "a7-d7 a1-d1 d7-a7 d1-a1 a7-d7 a1-d1 d7-a7";
  for (const auto& [position, repeats] : {std::pair("B..B..W./.B..W.BB/..B..W.. b slide", true),
                                          {"B..B..W./.W..W.WW/..B..W.. b slide", false}}) {
    Game game = game_at(position, rules);
    game.play_moves(shuffle);
    EXPECT_EQ(move_text(search(game, request({.nodes = 5000})).lines.front().move()) == "d1-a1",
              repeats);
  }
}

// Threads share out only deep nodes, which the short wins above never reach.
TEST(AlphaBeta, TwoThreadsAgreeWithOneInADeepExhaustiveSearch) {
  const Game game = game_at("BWBW..../WB.B.WB./.WBW.BW. b place", "tan = []\nthoa = []\nkong = []");
  const auto score = [&](int threads) {
    return search(game,
                  {.limits = {.depth = 10}, .exhaustive = true, .control = {.threads = threads}})
        .score;
  };
  EXPECT_EQ(score(2), score(1));
}

TEST(AlphaBeta, OneThreadRepeatsItself) {
  const auto nodes = [] {
    return run_benchmark(benchmark_games(Rules()), {.limits = {.depth = 8}}, kSmallHash).nodes;
  };
  EXPECT_EQ(nodes(), nodes());
}

TEST(AlphaBeta, ForgetsItsTableWhenTheRulesChange) {
  Analyser analyser({.hash_bytes = kSmallHash, .use_book = false});
  const AnalysisRequest request{.limits = {.depth = 8}};
  analyser.analyse(Game(builtin_rules("expert")), request);
  const Game game(builtin_rules("da-san-qi"));
  EXPECT_EQ(analyser.analyse(game, request).nodes, search(game, request).nodes);
}

TEST(AlphaBeta, AStoredWinKeepsItsDistanceAtAnotherPly) {
  for (Game game : decided_games(5, 4)) {
    Analyser analyser({.hash_bytes = kSmallHash, .use_book = false});
    for (int left = 5; left > 0; --left) {
      const Analysis analysis = analyser.analyse(game, {.limits = {.depth = 6}});
      ASSERT_EQ(plies_to_end(analysis.score), left) << position_text(game.position());
      game.play(analysis.lines.front().move());
    }
  }
}

TEST(Mcts, GoesOnWhenItsTreeIsFull) {
  // A megabyte holds some 16,000 nodes, and each expansion adds about 20.
  const Analysis analysis =
      search(game_after("d6"),
             {.limits = {.nodes = 40'000}, .engine = Engine::kMcts, .control = {.threads = 2}});
  EXPECT_GE(analysis.nodes, 40'000);
  EXPECT_GT(analysis.lines.front().pv.size(), 3);
}

TEST(MctsTree, SharesChildrenByTheirKeyAndPruningKeepsOneCopy) {
  constexpr PositionKey kKey = 369;
  const std::vector<MctsBranch> branches = {
      {Move(kNoPoint, 0), 30, 0.5F}, {Move(kNoPoint, 1), 20, 0.3F}, {Move(kNoPoint, 2), 10, 0.2F}};
  MctsTree tree(kSmallHash);
  const auto child = [&](int index) -> MctsNode& { return tree.children(tree.root())[index]; };
  tree.expand(tree.root(), branches);
  tree.expand(child(0), branches, kKey);
  tree.share(child(1), kKey);
  tree.share(child(2), kKey + 1);
  EXPECT_TRUE(tree.children(child(2)).empty());

  child(0).visits = child(1).visits = 100;
  tree.children(child(0))[2].visits = 1;
  tree.prune();
  ASSERT_EQ(tree.children(child(1)).size(), 3);
  EXPECT_EQ(tree.children(child(1)).data(), tree.children(child(0)).data());
  EXPECT_EQ(tree.children(child(1))[2].visits, 1);
  EXPECT_TRUE(tree.children(tree.children(child(1))[0]).empty());

  tree.expand(child(2), branches, kKey);
  tree.clear();
  tree.expand(tree.root(), branches);
  tree.share(child(0), kKey);
  EXPECT_TRUE(tree.children(child(0)).empty());
}

TEST(Outlook, KnowsARunningSom) {
  // d7 slides to d6 and back.
  const Bitboard stones = game_at("BBB...../B.B...../....WWW. b slide").position().own;
  EXPECT_EQ(points_text(running_soms(stones, som_targets(stones), kAllPoints & ~stones)), "d6");
}

TEST(Advice, SaysWhatAMoveTakesStopsThreatensAndAllows) {
  const Game game = game_after("a7 d7");
  const auto why = [&](const Game& from, std::string_view line) {
    Game played = from;
    played.play_moves(line);
    return explain(
        from, {.pv = {played.moves().begin() + std::ssize(from.moves()), played.moves().end()}});
  };
  EXPECT_THAT(why(game, "g7"), HasSubstr("kòng takes d7"));
  EXPECT_THAT(why(game, "b6"), HasSubstr("threatens som at c5"));
  EXPECT_THAT(why(game, "b6 c5"), HasSubstr("allows c5 (thoa takes a7 and b6)"));
  EXPECT_THAT(why(game_after("d7 a1 d6"), "d5"), HasSubstr("stops som at d5"));
}

}  // namespace
}  // namespace kiansom::test
