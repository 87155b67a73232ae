#include "search/shuanglu/contest.h"
#include "search/shuanglu/hint.h"
#include "search/shuanglu/race_solver.h"
#include "tests/shuanglu/support.h"

namespace kiansom::shuanglu {
namespace {

Worth solved(const Rules& rules, const std::string& text, RaceMethod how = RaceMethod::kTwoSided) {
  const Position position = parse_position(rules, text);
  const auto solver = solve_race(rules, position, how);
  EXPECT_EQ(solver->method(), how);
  return solver->worth(position, 0);
}

TEST(ShuangluRace, HasTheBearOffOddsOfGnubg) {
  const auto cases = test::shared_cases("backgammon_bearoff.jsonl");
  for (const auto& entry : cases) {
    EXPECT_NEAR(solved(game_named("backgammon"), entry["position"]).win, entry["win"].get<double>(),
                2e-4);
  }
}

TEST(ShuangluRace, OneHorseOnTheSixPointIsOffThreeTimesInFour) {
  EXPECT_NEAR(solved(game_named("backgammon"), "6:1 / 1:1").win, 0.75, 1e-12);
}

TEST(ShuangluRace, SolvesPassesAndExtraThrows) {
  // 11 throws in 36 hold a 1, 5 more are doubles, and 20 pass: a turn succeeds 11 times in 31.
  for (const RaceMethod how : {RaceMethod::kTwoSided, RaceMethod::kOneSided}) {
    EXPECT_NEAR(solved(game_named("ping"), "1:1 / 1:1", how).win, 31.0 / 51, 1e-9);
  }
}

// Plays each throw as the solver advises, so that the game loop checks the solver's bookkeeping.
TEST(ShuangluRace, IsWhatPlayingByItGives) {
  const std::vector<std::pair<const char*, const char*>> races = {
      {"dashi", "2:5,1:10,stakes:1 / 2:6,1:9"},
      {"ping", "4:2,2:1 / 1:6,2:1"},
      {"backgammon", "2:2 / 7:1,1:14"}};
  for (const auto& race : races) {
    SCOPED_TRACE(race.first);
    const Rules& rules = game_named(race.first);
    const Position position = parse_position(rules, race.second);
    const auto solver = solve_race(rules, position);
    MeanTally stakes;
    for (int game = 0; game < 3000; ++game) {
      Luck luck(1, game);
      const auto choose = [&](const Moment& moment) {
        return advise(rules, *solver, moment.position, moment.thrown, moment.seat).front().play;
      };
      stakes.add(play_game(rules, {position}, luck, choose).outcome.net());
    }
    const double equity = solver->worth(position, 0).equity;
    EXPECT_NEAR(stakes.mean(), equity, 4 * stakes.estimate().standard_error);
    EXPECT_NEAR(solved(rules, race.second, RaceMethod::kOneSided).equity, equity, 0.03);
  }
}

TEST(ShuangluRace, RefusesWhatIsNoShortRace) {
  const auto error = [](const Rules& rules, const char* text) {
    return input_error([&] { solve_race(rules, parse_position(rules, text)); });
  };
  EXPECT_THAT(error(game_named("ping"), "24:1 / 6:2"), HasSubstr("can still meet"));
  EXPECT_THAT(error(game_named("buda"), "24:8,13:7 / 6:2"), HasSubstr("too long"));
  EXPECT_THAT(error(bearing_off_by("nanpi", "exact"), "1:1 / 1:1"), HasSubstr("stuck"));
}

}  // namespace
}  // namespace kiansom::shuanglu
