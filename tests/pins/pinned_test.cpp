// Results of the released program, which no refactoring, processor or build option may change.
#include <gtest/gtest.h>

#include "search/sanliujiu.h"
#include "search/shuanglu.h"
#include "search/xingshen.h"
#include "search/xingshen/analysis/benchmark.h"

namespace kiansom {
namespace {

// kiansom bench --threads 1 --depth 12. A deliberate change to the search records its count here.
TEST(Pinned, TheBenchmarksNodeCount) {
  using namespace xingshen;
  const BenchmarkResult result =
      run_benchmark(benchmark_games(builtin_rules("standard")), {.limits = {.depth = 12}},
                    AnalyserOptions().hash_bytes);
  EXPECT_EQ(result.nodes, 220'643);
}

// kiansom sanliujiu odds chuchuzhan --games 20000 --seed 1
TEST(Pinned, ASimulationOfSanliujiu) {
  using namespace sanliujiu;
  const Rules rules = builtin_game("chuchuzhan");
  const OddsQuery query{.start = start_position(rules),
                        .habits = parse_habits(rules),
                        .sample = {.games = 20'000, .seed = 1}};
  for (const int threads : {1, 3}) {
    const Odds odds = assess(rules, query, {.threads = threads}).odds;
    EXPECT_EQ(odds.seats[0].win().value, 0.332);
    EXPECT_EQ(odds.throws.value, 36.1492);
    EXPECT_EQ(odds.throws.standard_error, 0.05119656260337329);
  }
}

// kiansom shuanglu duel ping learned runner --games 200 --seed 1
TEST(Pinned, ADuelOfShuanglu) {
  using namespace shuanglu;
  const Rules rules = load_rules("ping");
  const Judge judge = make_judge(rules);
  const Contest contest{.start = Start::of_game(rules), .paired = true, .trials = 200, .seed = 1};
  for (const int threads : {1, 3}) {
    const ContestResult result =
        run_contest(rules, make_strategy(judge, "learned"), make_strategy(judge, "runner"), contest,
                    {.threads = threads});
    EXPECT_EQ(result.sweeps_won, 57);
    EXPECT_EQ(result.throws.value, 89.7);
    EXPECT_EQ(result.equity.standard_error, 0.04763139720814413);
  }
}

}  // namespace
}  // namespace kiansom
