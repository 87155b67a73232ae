// Playing a step at a time, as the page does, and what is said of each game's rules.
#include <set>

#include "cli/app/shuanglu/rule_words.h"
#include "engine/common/file.h"
#include "engine/shuanglu/partial_play.h"
#include "engine/shuanglu/play_text.h"
#include "engine/shuanglu/plays.h"
#include "engine/shuanglu/record.h"
#include "tests/shuanglu/routes_support.h"

namespace kiansom::cli::shuanglu {
namespace {

using testing::ElementsAre;
using testing::Not;

Json after(const Json& state, Json action) {
  action["record"] = state["record"];
  return ask("shuanglu/play", action);
}

// Two people with real dice, of whom White has thrown.
Json thrown_at(Json game, const std::string& position, const std::string& dice) {
  game.update({{"position", position}, {"opponent", "human"}, {"real_dice", true}});
  return after(ask("shuanglu/play", game), {{"dice", dice}});
}

std::vector<std::string> legal_steps(const Json& state) {
  std::vector<std::string> paths;
  for (const Json& path : state["paths"]) {
    std::string& text = paths.emplace_back();
    for (const Json& step : path)
      text += (text.empty() ? "" : " ") + step["step"].get<std::string>();
  }
  return paths;
}

class EveryGameStepwise : public EveryGame {};
INSTANTIATE_TEST_SUITE_P(Shuanglu, EveryGameStepwise, every_game(), by_id);

TEST_P(EveryGameStepwise, TheWaysEndInExactlyTheLegalPlaysUnderEveryOption) {
  std::vector<Rules> readings = {rules()};
  for (const GameOption& option : rules().options) {
    readings.push_back(with_options(rules(), {option.name}));
  }
  Random random(1);
  for (const Rules& reading : readings) {
    PlayGenerator generator(reading);
    GameRecord game(reading, kWhite);
    while (!game.outcome() && game.entries().size() < 200) {
      const Throw thrown = draw(game.next_dice(), random);
      std::set<std::string> legal;
      std::set<std::string> reached;
      for (const Play& play : generator.generate(game.position(), thrown)) {
        legal.insert(position_text(play.after));
      }
      const std::vector<Way> ways = ways_to_play(reading, game.position(), thrown);
      for (const Way& way : ways) reached.insert(position_text(way.play.after));
      ASSERT_EQ(reached, legal) << position_text(game.position()) << " " << throw_text(thrown);
      game.add(thrown, ways[random.below(static_cast<int>(ways.size()))].play);
    }
  }
}

TEST_P(EveryGameStepwise, TheRouteAlonePlaysAWholeGameThatTheTerminalReads) {
  Json state = ask("shuanglu/play", {{"variant", GetParam()}, {"opponent", "runner"}, {"seed", 3}});
  while (state["over"] == false) {
    const Json before = state;
    state = state["due"] == "reply" ? after(state, {{"reply", true}})
                                    : after(state, {{"steps", state["paths"][0][0]["step"]}});
    // The steps, in the board's own numbers, account for all that changed on it.
    auto horses = before["board"][before["side"].get<std::string>()].get<std::vector<int>>();
    for (const Json& step : state["moved"]) {
      --horses[step["from"].get<int>()];
      ++horses[step["to"].get<int>()];
    }
    ASSERT_EQ(Json(horses), state["board"][before["side"].get<std::string>()]);
  }
  const MatchRecord match = parse_record(rules(), state["record"].get<std::string>(), "game.toml");
  EXPECT_TRUE(match.finished());
  EXPECT_EQ(state["log"].size(), match.games[0].entries().size() + 1);
}

TEST(ShuangluSteps, TheSmallerDieIsNotOfferedWhereOnlyOneCanBePlayed) {
  const Json larger = thrown_at({{"variant", "ping"}}, "24:1,1:1 / 8:2", "6-1");
  EXPECT_THAT(legal_steps(larger), ElementsAre("24/18"));
  EXPECT_THAT(input_error([&] {
                after(larger, {{"steps", "24/23"}});
              }),
              HasSubstr("not a step that can be made"));
}

TEST(ShuangluSteps, TwoHorsesGoOffByTheSumInEitherOrder) {
  const Json state =
      thrown_at({{"variant", "huihui"}, {"options", {"sum"}}}, "5:1,1:2 / 6:5", "4-2");
  EXPECT_THAT(legal_steps(state), testing::IsSupersetOf({"5/off", "1/off"}));
  EXPECT_THAT(legal_steps(after(state, {{"steps", "1/off"}})), ElementsAre("5/off"));
}

TEST(ShuangluSteps, AHorseTakesSeveralDiceAtOnceButNeverHitsOnTheWay) {
  const Json around = thrown_at({{"variant", "ping"}}, "13:1 / 17:1,6:2", "5-2");
  EXPECT_THAT(legal_steps(around), testing::UnorderedElementsAre("13/8", "13/11", "13/11 11/6"));
  EXPECT_EQ(after(around, {{"steps", {"13/11", "11/6"}}})["moved"].size(), 2);
  EXPECT_THAT(input_error([&] {
                after(around, {{"steps", {"13/11", "11/6", "6/5"}}});
              }),
              HasSubstr("turn is over"));
  EXPECT_THAT(legal_steps(thrown_at({{"variant", "ping"}}, "13:1 / 17:1,14:1", "5-2")),
              testing::UnorderedElementsAre("13/8", "13/11"));
}

TEST(ShuangluSteps, TheLogCountsPointsAsTheBoardDid) {
  const Json thrown = thrown_at({{"variant", "ping"}, {"first", "black"}}, "13:1 / 6:2", "5-2");
  const Json played = after(thrown, {{"play", "13/8 8/6"}});
  EXPECT_EQ(played["log"][0], "Black 5-2: 13→8, 8→6");
  EXPECT_EQ(after(played, {{"opponent", "runner"}})["log"][0], "Black 5-2: 12→17, 17→19");
}

TEST(ShuangluSteps, ARuleFileAppliesOnlyToARecordOfItsGame) {
  const auto loaded = [](const std::string& record) {
    return ask("shuanglu/play", {{"record", record},
                                 {"variant", "ours.toml"},
                                 {"rules_toml", "version = 1\nboard.layout = \"9:3\"\n"}});
  };
  EXPECT_EQ(loaded("version = 2\ngame = \"ours\"")["board"]["white"][9], 3);
  const Json other = loaded("version = 2\ngame = \"ping\"\nbear_off = \"any\"");
  EXPECT_EQ(other["choice"], Json({{"variant", "ping"}, {"options", Json::array()}}));
  EXPECT_THAT(other["changed_rule"].get<std::string>(), HasSubstr("any horse"));
}

TEST(ShuangluSteps, UndoTakesBackAStepThenTheDiceThenAPlay) {
  const Json thrown = thrown_at({{"variant", "ping"}}, "13:2 / 17:1,6:2", "5-2");
  const Json hit = after(thrown, {{"steps", "13/8"}});
  EXPECT_EQ(hit["board"]["black"][kBar], 1);
  EXPECT_EQ(hit["numbers"][0], Json({{"number", 5}, {"used", true}}));
  EXPECT_EQ(after(hit, Json::object())["board"], hit["board"]);
  EXPECT_EQ(after(hit, {{"undo", true}}), thrown);
  EXPECT_EQ(after(thrown, {{"undo", true}})["due"], "dice");
  const Json played = after(hit, {{"steps", "8/6"}});
  EXPECT_EQ(played["log"][0], "White 5-2: 13→8 (hits), 8→6");
  EXPECT_EQ(after(played, {{"undo", true}}), thrown);
}

TEST(ShuangluSteps, AHintGivesWhatIsLeftOfEachPlay) {
  const Json thrown = thrown_at({{"variant", "ping"}}, "13:1,6:1 / 6:2", "5-2");
  const Json hint = ask("shuanglu/hint", {{"record", after(thrown, {{"steps", "6/4"}})["record"]}});
  ASSERT_EQ(hint["plays"].size(), 3);
  for (const Json& play : hint["plays"]) {
    EXPECT_EQ(play["steps"].size(), play["play"] == "13/8 6/4" ? 1 : 0) << play["play"];
  }
}

TEST(ShuangluSteps, ARecordCarriesItsOpponentAndItsRuleFile) {
  const Json choice = {{"variant", "ours.toml"},
                       {"options", Json::array()},
                       {"rules_toml", "version = 1\nboard.layout = \"9:3\"\n"}};
  Json request = choice;
  request["opponent"] = "hitter";
  const Json loaded = after(ask("shuanglu/play", request), Json::object());
  EXPECT_EQ(loaded["choice"], choice);
  EXPECT_EQ(loaded["opponent"], "hitter");
  EXPECT_EQ(loaded["board"]["white"][9], 3);
  EXPECT_EQ(after(loaded, {{"opponent", "human"}})["opponent"], "human");
}

TEST(ShuangluSteps, AStoredRecordOpensInTheMiddleOfAPlay) {
  const std::string record =
      read_text_file(test::source_path("tests/formats/shuanglu-record.page.toml"));
  const Json state = ask("shuanglu/play", {{"record", record}});
  EXPECT_EQ(state["status"], "White (you) to play 5-2.");
  EXPECT_THAT(legal_steps(state), testing::UnorderedElementsAre("9/7", "4/2"));
}

TEST(ShuangluSteps, ABadRequestNamesItsFault) {
  const Json state = ask("shuanglu/play", {{"variant", "nanpi"}, {"real_dice", true}});
  const std::string record = state["record"];
  for (const auto& [request, cause] : std::vector<std::pair<Json, std::string>>{
           {{{"record", record}, {"dice", "6-1"}}, "6"},
           {{{"record", record}, {"steps", "13/8"}}, "not the moment"},
           {{{"record", record}, {"reply", true}}, "not the moment"},
           {{{"record", record}, {"next_game", true}}, "not the moment"},
           {{{"record", record}, {"undo", true}}, "nothing to undo"},
           {{{"record", record}, {"undo", true}, {"dice", "5-2"}}, "at a time"},
           {{{"record", record}, {"opponent", "rollout"}}, "no strategy"},
           {{{"record", record + "# kiansom: {\"real_dice\": 3}"}}, "real_dice"},
           {{{"record", record + "# kiansom: {"}}, "is damaged"},
           {{{"record", "variant = 'qigai'"}}, "no record of 双陆: line 1"},
           {{{"record", read_text_file(test::source_path("tests/formats/shuanglu-match.mat"))}},
            "this record was written"},
           {{{"record", "version = 2\ngame = \"ours\""}}, "rule file"}}) {
    const Json& asked = request;
    EXPECT_THAT(input_error([&] { ask("shuanglu/play", asked); }), HasSubstr(cause));
  }
}

std::string all_said_of(const std::string& game, const std::vector<std::string>& options) {
  const Json shown = ask("shuanglu/show", {{"variant", game}, {"options", options}});
  std::string said;
  for (const char* key : {"summary", "rules", "from_book", "from_digest", "assumptions"}) {
    said += shown[key].dump();
  }
  return said;
}

TEST(ShuangluRuleWords, AnOptionWithdrawsWhatItMakesUntrue) {
  for (const auto& [game, option, before, now] : std::vector<std::array<std::string, 4>>{
           {"ping", "larger", "exactly its number", "farthest"},
           {"ping", "no-extra-throw", "another throw", "no extra throw"},
           {"qiliang", "shared-points", "closes its point", "nothing is blocked"},
           {"luoying", "ping-layout", "five horses", "seen from the other side"},
           {"nanpi", "no-limit", "horses at most", "any number"},
           {"dashi", "turn-gate", "between 7 and 6", "between 13 and 12"},
           {"huihui", "sum", "any two horses", "add up"}}) {
    EXPECT_THAT(all_said_of(game, {}), HasSubstr(before));
    EXPECT_THAT(all_said_of(game, {option}),
                testing::AllOf(Not(HasSubstr(before)), HasSubstr(now)));
  }
  EXPECT_THAT(input_error([] { parse_rules("[option.x]\nreplaces = [\"dice\"]", "ours.toml"); }),
              HasSubstr("no rule or assumption"));
}

TEST_P(EveryGameStepwise, EveryOptionShowsInTheRulesOrOnTheBoard) {
  for (const GameOption& option : rules().options) {
    const Rules with = with_options(rules(), {option.name});
    const Rules without = option.needs.empty() ? rules() : with_options(rules(), {option.needs});
    EXPECT_TRUE(rule_words(with) != rule_words(without) || with.layout != without.layout)
        << option.name;
  }
}

}  // namespace
}  // namespace kiansom::cli::shuanglu
