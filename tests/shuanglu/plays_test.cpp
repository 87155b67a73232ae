#include "engine/shuanglu/plays.h"

#include <set>

#include "engine/shuanglu/gnubg_id.h"
#include "engine/shuanglu/play_text.h"
#include "search/shuanglu/game.h"
#include "search/shuanglu/strategies.h"
#include "tests/shuanglu/plain_plays.h"
#include "tests/shuanglu/support.h"

namespace kiansom::shuanglu {
namespace {

// Checks every throw of some games: the plays, their texts, and each simple strategy's choice.
void check_against_plain_generator(const Rules& rules, const std::string& bear_off = "",
                                   const char* position_of_start = nullptr) {
  const Judge judge = make_judge(rules);
  std::vector<std::unique_ptr<Player>> players;
  for (const char* name : {"random", "runner", "hitter", "builder"}) {
    players.push_back(make_strategy(judge, name).make_player());
  }
  PlayGenerator generator(rules);
  const int games = rules.dice.count() == 3 ? 4 : 12;
  for (int game = 0; game < games && !testing::Test::HasFailure(); ++game) {
    Luck luck(5, game);
    const Start start = position_of_start != nullptr
                            ? Start{parse_position(rules, position_of_start)}
                            : Start::of_game(rules);
    play_game(rules, start, luck, [&](const Moment& moment) {
      const auto& [position, dice, thrown, seat] = moment;
      SCOPED_TRACE(position_text(position) + " with " + throw_text(thrown));
      EXPECT_EQ(parse_position(rules, position_text(position)), position);
      const std::span<const Play> plays = generator.generate(position, thrown);
      std::set<std::string> results;
      for (const Play& play : plays) results.insert(position_text(play.after));
      EXPECT_EQ(results.size(), plays.size());
      const std::vector<int> numbers(thrown.dice.begin(), thrown.dice.begin() + thrown.count);
      EXPECT_EQ(results,
                plain_results(rules.id, position, numbers, bear_off, rules.chosen_options));
      const Play& sample = plays[luck.choices.below(static_cast<int>(plays.size()))];
      EXPECT_EQ(&parse_play(position, plays, play_text(sample)), &sample);
      for (const auto& player : players) {
        const Play chosen = player->choose(position, thrown, luck.choices);
        EXPECT_TRUE(results.contains(position_text(chosen.after))) << play_text(chosen);
      }
      return players[(game + seat) % players.size()]->choose(position, thrown, luck.choices);
    });
  }
}

using ShuangluPlays = EveryGame;
INSTANTIATE_TEST_SUITE_P(, ShuangluPlays, every_game(), by_id);

TEST_P(ShuangluPlays, AgreeWithThePlainGenerator) { check_against_plain_generator(rules()); }

TEST_P(ShuangluPlays, AgreeWithThePlainGeneratorByTheBook) {
  if (GetParam() != "backgammon") check_against_plain_generator(by_the_book(GetParam()));
}

// Simple strategies hardly ever form, so these games begin a throw or two from it.
TEST(ShuangluBook, FormationsAgreeWithThePlainGenerator) {
  for (const auto& [rules, side] :
       {std::pair{by_the_book("qiliang", "jietou"), "12:2,11:2,10:2,9:2,8:2,7:2,6:1,5:1,4:1"},
        {by_the_book("qiliang"), "12:3,10:2,9:2,8:2,7:2,6:2,5:1,4:1"},
        {by_the_book("dajian"), "12:4,10:3,8:2,6:3,4:2,2:1"},
        {by_the_book("sijiaba"), "8:1,7:1,6:3,5:3,4:3,3:2,2:2"},
        {by_the_book("dashi"), "12:6,11:5,10:2,9:1,8:1"}}) {
    check_against_plain_generator(rules, "", fmt::format("{0} / {0}", side).c_str());
  }
}

TEST(ShuangluOptions, AgreeWithThePlainGenerator) {
  check_against_plain_generator(bearing_off_by("ping", "larger"), "larger");
  check_against_plain_generator(bearing_off_by("huihui", "sum"), "sum");
  for (const char* game : {"ping", "sanliang", "qiliang"}) {
    check_against_plain_generator(with_options(game_named(game), {"either-die"}));
  }
}

TEST(ShuangluOptions, EitherDieMayBePlayedWhereOnlyOneCan) {
  const auto plays = [](const Rules& rules) {
    const Position position = parse_position(rules, "24:1 / 12:2");
    return PlayGenerator(rules).generate(position, Throw::of(std::array{6, 5})).size();
  };
  EXPECT_EQ(plays(game_named("ping")), 1);
  EXPECT_EQ(plays(with_options(game_named("ping"), {"either-die"})), 2);
}

TEST(ShuangluBackgammon, HasThePlaysAndIdsOfGnubg) {
  const auto cases = test::shared_cases("backgammon_plays.jsonl");
  const Rules& rules = game_named("backgammon");
  PlayGenerator generator(rules);
  for (const auto& entry : cases) {
    SCOPED_TRACE(entry.dump());
    const Position position = parse_position(rules, entry["position"].get<std::string>());
    EXPECT_EQ(gnubg_id(position), entry["id"].get<std::string>());
    EXPECT_EQ(parse_position(rules, entry["id"].get<std::string>()), position);
    const auto plays =
        generator.generate(position, Throw::of(entry["dice"].get<std::vector<int>>()));
    EXPECT_EQ(plays[0].step_count == 0 ? 0 : plays.size(), entry["count"].get<std::size_t>());
    std::set<const Play*> named;
    for (const auto& text : entry["plays"]) {
      named.insert(&parse_play(position, plays, text.get<std::string>()));
    }
    EXPECT_EQ(named.size(), entry["plays"].size());
  }
}

}  // namespace
}  // namespace kiansom::shuanglu
