#include "search/sanliujiu/sensitivity.h"

#include <gmock/gmock.h>

#include "engine/sanliujiu/catalogue.h"
#include "search/sanliujiu/exact.h"
#include "tests/common/program.h"
#include "tests/sanliujiu/reference.h"

namespace kiansom::sanliujiu {
namespace {

using testing::Contains;
using testing::Field;
using testing::HasSubstr;
using testing::Not;

OddsQuery exactly(const Rules& rules, const std::vector<std::string>& holds = {}) {
  return {start_position(rules), parse_habits(rules, holds), Method::kExact};
}

Odds solved(const Rules& rules) { return assess(rules, exactly(rules), {}).odds; }

std::vector<OtherReading> readings_of(const Rules& rules) {
  const GameText file = builtin_game_text(rules.about.id);
  return parse_readings(file.text, file.origin, rules.about);
}

std::string cells_walked(const Rules& rules) {
  std::string cells;
  for (const Step& step : rules.seats[0].route) cells += rules.cells[step.cell].name + ' ';
  return cells;
}

TEST(Readings, ZeroForTheLastGroupAgreesWithAPlainSimulatorOfThatRule) {
  constexpr int kGames = 50'000;
  Rules by_hand = builtin_game("fengguan");
  by_hand.seats[2].totals = {0, 3, 6, 9};
  const auto wins = static_cast<double>(simulate_plainly(by_hand, kGames, 1).wins[2]);
  const double win = solved(builtin_game("fengguan", {"zero-to-369"})).seats[2].win().value;
  EXPECT_NEAR(win, wins / kGames, 4 * Estimate::proportion(wins, kGames).standard_error);
  EXPECT_GT(win, 0.36);
}

TEST(Readings, ClockwiseLapsMirrorTheOdds) {
  const Odds usual = solved(builtin_game("ganji"));
  const Odds mirrored = solved(builtin_game("ganji", {"clockwise"}));
  EXPECT_GT(std::abs(usual.seats[0].win().value - usual.seats[2].win().value), 1e-3);
  EXPECT_NEAR(mirrored.seats[0].win().value, usual.seats[2].win().value, 1e-12);
}

TEST(Readings, WithoutLapsTheWayOutAndBackRemains) {
  EXPECT_EQ(cells_walked(builtin_game("xuqi", {"no-laps"})),
            "w-home outer-nw inner-nw market inner-nw outer-nw w-home ");
}

TEST(Readings, OneThatIsChosenReplacesItsAssumptionAndExcludesItsRivals) {
  const Description about = builtin_game("qigai", {"ZERO to 369"}).about;
  EXPECT_THAT(about.assumptions, Not(Contains("A total of zero is thrown again.")));
  EXPECT_THAT(about.assumptions, Contains(HasSubstr("Zero belongs to")));
  EXPECT_THAT(about.readings, Not(Contains(Field(&Reading::name, "zero-all-step"))));
  EXPECT_THAT(test::input_error([] {
                builtin_game("qigai", {"zero-to-369", "zero-all-step"});
              }),
              HasSubstr("read the same assumption"));
}

TEST(Readings, NoneUndoesAnOption) {
  EXPECT_THAT(builtin_game("huangdi-yuanling", {"two-boxes"}).about.readings,
              Not(Contains(Field(&Reading::name, "half-laps"))));
  EXPECT_THAT(builtin_game("wangqi", {"2-players"}).about.readings,
              Not(Contains(Field(&Reading::name, "zero-all-step"))));
}

TEST(Readings, MustNameTheirAssumption) {
  const auto error = [](const std::string& reading) {
    return test::input_error([&] {
      parse_game(
          "assumptions = ['Two stones.']\n"
          "seat = [{totals = [1], route = ['a', 'z']}, {totals = [2], route = ['b', 'z']}]\n"
          "[reading.more]\nhand = 4\n" +
              reading,
          "f");
    });
  };
  EXPECT_EQ(error("varies = 'two'"), "no error");
  EXPECT_THAT(error("varies = 'Three'"), HasSubstr("line 5: 'varies' must be the first words"));
  EXPECT_THAT(error(""), HasSubstr("'varies' is missing"));
}

TEST(Readings, OfEveryGameAndOptionCanBePlayedToTheEnd) {
  for (const Rules& game : builtin_games()) {
    EXPECT_FALSE(game.about.readings.empty() || game.about.source.empty()) << game.about.id;
    EXPECT_THAT(game.about.assumptions, Not(Contains(testing::StartsWith("@"))));
    std::vector<Rules> variants = {game};
    for (const GameOption& option : game.about.options) {
      variants.push_back(builtin_game(game.about.id, {option.name}));
    }
    for (const Rules& variant : variants) {
      for (const auto& [reading, rules] : readings_of(variant)) {
        const ThrowLaw law = habit_law(rules, parse_habits(rules));
        EXPECT_EQ(simulate_odds(rules, start_position(rules), law, {.games = 20}, {}).games, 20);
        EXPECT_EQ(rules.about.chosen_options.size(), variant.about.chosen_options.size() + 1);
      }
    }
  }
}

TEST(Symmetry, NeedsEvenThrowsAsWellAsLikeRoutes) {
  const Rules rules = builtin_game("chuchuzhan");
  const auto symmetric = [&](const std::vector<std::string>& holds) {
    return is_symmetric(rules, habit_law(rules, parse_habits(rules, holds)));
  };
  EXPECT_TRUE(symmetric({"1=0,1,1,1"}));
  EXPECT_FALSE(symmetric({"1=0,1"}));
}

TEST(Sensitivity, EachReadingHasTheOddsOfThatGame) {
  const Rules rules = builtin_game("qigai");
  const std::vector<OtherReading> readings = readings_of(rules);
  for (const std::vector<std::string>& holds : {std::vector<std::string>(), {"1=1,2"}}) {
    const Sensitivity found = measure_readings(rules, readings, exactly(rules, holds), {});
    ASSERT_EQ(found.readings.size(), readings.size());
    for (std::size_t i = 0; i < readings.size(); ++i) {
      const Rules other = builtin_game("qigai", {readings[i].reading.name});
      EXPECT_NEAR(found.readings[i].seats[0].win().value,
                  assess(other, exactly(other, holds), {}).odds.seats[0].win().value, 1e-12);
    }
  }
}

TEST(Sensitivity, TheQuickScreenAgreesWithMeasuringEveryReading) {
  for (const auto& [id, survival] : {std::pair{"dengshan", Survival::kOverturned},
                                     {"jima-shangdou", Survival::kOverturned},
                                     {"shangtian", Survival::kSurvives},
                                     {"wugong", Survival::kSurvives}}) {
    const Rules rules = builtin_game(id);
    const std::vector<OtherReading> readings = readings_of(rules);
    const Robustness all = measure_readings(rules, readings, exactly(rules), {}).robustness;
    EXPECT_EQ(all.survival(), survival) << id;
    EXPECT_EQ(screen_readings(rules, all.gap, readings, exactly(rules), {}).survival(), survival);
  }
}

// Each run stands for a table of `claims` verdicts, and fails if any one of them does.
TEST(Coverage, GapsVerdictsAndLengthsHoldAtAnySize) {
  for (const char* id : {"dengshan", "genji", "wugong"}) {
    const Rules rules = builtin_game(id);
    const Graph graph = Graph::explore(rules, start_position(rules), kDefaultMaxStates, {}).value();
    const ThrowLaw law = habit_law(rules, parse_habits(rules));
    const Odds exact = solve_odds(graph, law, {});
    const Fairness truth = judge_fairness(exact);
    const auto misses = [](const Estimate& estimate, double value) {
      return value < estimate.low - 1e-9 || value > estimate.high + 1e-9;
    };
    for (const std::uint64_t games : {1, 2, 10, 100, 1000}) {
      constexpr int kSeeds = 500;
      int gaps = 0;
      int gaps_among_fifty = 0;
      int verdicts = 0;
      int lengths = 0;
      for (std::uint64_t seed = 0; seed < kSeeds; ++seed) {
        const Odds odds = simulate_odds(graph, law, {.games = games, .seed = seed}, {});
        const Fairness found = judge_fairness(odds);
        gaps += misses(found.gap, truth.gap.value) ? 1 : 0;
        gaps_among_fifty += misses(judge_fairness(odds, 50).gap, truth.gap.value) ? 1 : 0;
        verdicts += found.verdict != truth.verdict && found.verdict != Verdict::kUnclear ? 1 : 0;
        lengths += misses(odds.throws, exact.throws.value) ? 1 : 0;
      }
      SCOPED_TRACE(testing::Message() << id << ", " << games << " games");
      EXPECT_LE(gaps, kSeeds / 20);
      EXPECT_LE(verdicts, gaps);
      EXPECT_LE(gaps_among_fifty, 1);
      EXPECT_LE(lengths, 0.08 * kSeeds);  // 5%, and three standard errors
    }
  }
}

}  // namespace
}  // namespace kiansom::sanliujiu
