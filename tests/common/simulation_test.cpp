#include "search/common/simulation.h"

#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "engine/common/error.h"
#include "search/common/random.h"
#include "search/common/statistics.h"
#include "tests/common/program.h"

namespace kiansom {
namespace {

double margin_of(const MeanTally& tally) { return tally.estimate().margin(); }

Simulation<MeanTally> draw_uniforms(const SimulationPlan& plan, const Control& control) {
  const auto play = [](GameRange range, MeanTally& tally) {
    for (std::uint64_t i = 0; i < range.count; ++i) tally.add(Random(7, range.first + i).uniform());
  };
  return simulate(plan, control, MeanTally(), play, margin_of);
}

TEST(Random, MixesAsSplitMix64Does) {
  EXPECT_EQ(mix_bits(0x9E3779B97F4A7C15), 0xE220A8397B1DCDAF);  // its first word from seed 0
}

TEST(Random, SkippingAheadEqualsDrawing) {
  Random drawn(3, 4);
  Random skipped = drawn;
  for (int i = 0; i < 1000; ++i) drawn();
  skipped.discard(1000);
  EXPECT_EQ(drawn(), skipped());
  EXPECT_NE(Random(3, 4)(), Random(4, 3)());
}

TEST(Random, NeighbouringStreamsRollIndependentDice) {
  constexpr int kExpected = 2000;
  std::array<int, 36> pairs{};
  for (int game = 0; game < 36 * kExpected; ++game) {
    ++pairs[6 * Random(1, game).below(6) + Random(1, game + 1).below(6)];
  }
  double chi_square = 0;
  for (const int count : pairs) chi_square += std::pow(count - kExpected, 2) / kExpected;
  EXPECT_LT(chi_square, 66.6);  // the 99.9th percentile for 35 degrees of freedom
}

// The figures are from Newcombe's comparison of seven methods (1998).
TEST(Statistics, AProportionHasWilsonsCorrectedInterval) {
  const Estimate some = Estimate::proportion(81, 263);
  EXPECT_NEAR(some.low, 0.2535, 1e-4);
  EXPECT_NEAR(some.high, 0.3682, 1e-4);
  EXPECT_NEAR(Estimate::proportion(0, 20).high, 0.2005, 1e-4);
}

TEST(Statistics, AProportionsIntervalHoldsAtEverySize) {
  for (int trials = 1; trials <= 60; ++trials) {
    for (int thousandths = 1; thousandths < 1000; thousandths += 7) {
      const double truth = thousandths / 1000.0;
      double covered = 0;
      double chance = std::pow(1 - truth, trials);  // of this many successes
      for (int successes = 0; successes <= trials; ++successes) {
        const Estimate seen = Estimate::proportion(successes, trials);
        if (seen.low <= truth && truth <= seen.high) covered += chance;
        chance *= truth / (1 - truth) * (trials - successes) / (successes + 1);
      }
      ASSERT_GE(covered, 0.945) << trials << " trials at " << truth;
    }
  }
}

TEST(Statistics, ABoundedMeanAllowsForValuesThatTheSampleMissed) {
  for (const double rare : {0.002, 0.03, 0.2}) {
    const double truth = (1 - rare) * 0.1 + rare * 3;
    for (const int count : {1, 2, 10, 100, 1000}) {
      int covered = 0;
      for (int seed = 0; seed < 400; ++seed) {
        Random random(seed, count);
        MeanTally tally;
        for (int i = 0; i < count; ++i) {
          tally.add(random.uniform() < rare ? 3 : 0.2 * random.uniform());
        }
        const Estimate seen = tally.estimate_within(-3, 3);
        covered += seen.low <= truth && truth <= seen.high ? 1 : 0;
      }
      EXPECT_GE(covered, 372) << count << " values, " << rare << " of them rare";
    }
  }
}

TEST(Statistics, MergedTalliesKeepTheSpreadOfLargeNumbers) {
  MeanTally first;
  MeanTally second;
  for (const double value : {2, 4, 4}) first.add(1e12 + value);
  for (const double value : {4, 5, 5, 7, 9}) second.add(1e12 + value);
  first.merge(second);
  EXPECT_DOUBLE_EQ(first.mean(), 1e12 + 5);
  EXPECT_DOUBLE_EQ(first.standard_deviation(), std::sqrt(32.0 / 7));
}

TEST(Simulation, ThreadsDoNotChangeOneBitOfTheResult) {
  const SimulationPlan plan{.games = kMaxGames, .precision = 0.003, .batch_games = 100};
  const auto one = draw_uniforms(plan, {.threads = 1});
  const auto five = draw_uniforms(plan, {.threads = 5});
  EXPECT_EQ(one.games, five.games);
  EXPECT_EQ(one.tally.mean(), five.tally.mean());
  EXPECT_LE(margin_of(one.tally), 0.003);
  EXPECT_GT(margin_of(one.tally), 0.0029);
  EXPECT_FALSE(one.interrupted);
}

TEST(Simulation, PlaysExactlyTheGamesAsked) {
  EXPECT_EQ(draw_uniforms({.games = 1001, .batch_games = 100}, {.threads = 2}).tally.count(), 1001);
}

TEST(Simulation, AStoppedRunKeepsItsGames) {
  std::atomic<bool> stop = false;
  const auto on_progress = [&](const Progress& progress) { stop = progress.done >= 500; };
  const auto run = draw_uniforms({.games = kMaxGames, .batch_games = 100},
                                 {.threads = 2, .stop = &stop, .on_progress = on_progress});
  EXPECT_TRUE(run.interrupted);
  EXPECT_GE(run.games, 500);
  EXPECT_EQ(run.tally.count(), run.games);
}

TEST(Simulation, ADeadlineEndsItAfterTheFirstBatch) {
  const Control late = Control().for_at_most(0).for_at_most(1000);  // the earlier one holds
  const auto run = draw_uniforms({.games = kMaxGames, .batch_games = 100}, late);
  EXPECT_TRUE(run.interrupted);
  EXPECT_EQ(run.games, 100);
}

TEST(Control, ParallelForVisitsEachNumberOnce) {
  for (const int threads : {1, 3}) {
    std::vector<int> visits(1000);
    parallel_for({.threads = threads}, 1000, [&](int number) { ++visits[number]; });
    EXPECT_EQ(visits, std::vector(1000, 1));
  }
}

TEST(Simulation, TheEarliestErrorReachesTheCaller) {
  const auto play = [](GameRange range, MeanTally&) {
    if (range.first >= 30) throw bad_input("game {number}", range.first);
  };
  const SimulationPlan plan{.games = kMaxGames, .batch_games = 10};
  EXPECT_EQ(
      test::input_error([&] { simulate(plan, {.threads = 3}, MeanTally(), play, margin_of); }),
      "game 30");
}

}  // namespace
}  // namespace kiansom
