#include "cli/app/sanliujiu/sitting.h"

#include <gmock/gmock.h>

#include <regex>

#include "cli/app/sanliujiu/sitting_json.h"
#include "engine/common/error.h"
#include "tests/sanliujiu/routes_support.h"

namespace kiansom::cli::sanliujiu {
namespace {

using testing::HasSubstr;

Record record_of(const Json& request) {
  return read_record(Fields(request, {"variant", "options", "people", "throwing", "record"}));
}

void play_at_random(Sitting& sitting, Random& random) {
  while (!sitting.over()) {
    const std::optional<Asked> asked = sitting.asked();
    const int number = asked ? asked->least + random.below(asked->most - asked->least + 1) : 0;
    if (!asked) {
      sitting.let_program_throw();
    } else if (std::ranges::count(asked->called, number) == 0) {
      sitting.answer(number);
    }
  }
}

std::vector<Json> every_way_of_playing() {
  std::vector<Json> ways;
  for (const Rules& rules : builtin_games()) {
    ways.push_back({{"variant", rules.about.id}});
    for (const GameOption& option : rules.about.options) {
      ways.push_back({{"variant", rules.about.id}, {"options", option.name}});
    }
  }
  return ways;
}

void expect_no_latin(const Json& told) {
  static const std::regex letters("[A-Za-z]{2}");
  std::string text;
  for (const Json& part : told.flatten()) text += part.is_string() ? part.get<std::string>() : "";
  EXPECT_FALSE(std::regex_search(text, letters)) << text;
}

TEST(RaceSitting, EveryGameIsPlayedToItsEndSavedAndToldWithoutIds) {
  Random random(1);
  int turn = 0;
  for (Json request : every_way_of_playing()) {
    SCOPED_TRACE(request.dump());
    const Json board = ask_route("board", request, kInTraditional);
    for (const Json& label : board["board"]["labels"]) expect_no_latin(label["text"]);
    expect_no_latin(Json::array({board["rules"], board["zones"], board["assumptions"]}));

    request["people"] = ++turn % 3 == 0 ? "2" : "1 2";
    if (turn % 3 == 2) request["throwing"] = "real";
    Sitting sitting(record_of(request), turn);
    play_at_random(sitting, random);
    const Json told = sitting_json(sitting, kInTraditional);
    expect_no_latin(Json::array({told["log"], told["status"], told["seats"]}));
    EXPECT_EQ(ask_route("play", {{"record", told["record"]}}, kInTraditional), told);
    Json link = told["choice"];
    link.update(told["link"]);
    EXPECT_EQ(ask_route("play", link, kInTraditional), told);
  }
}

TEST(RaceSitting, TheThrowsOfTheTerminalsGameLeadToItsPositions) {
  for (const Rules& rules : builtin_games()) {
    if (rules.has_choices() || rules.unclaimed_moves_all) continue;  // a match notes no choices
    Match match(rules, start_position(rules), parse_habits(rules), 2);
    Record record = record_of({{"variant", rules.about.id}});
    while (!match.over()) record.throws.push_back({match.play_throw().showing});
    EXPECT_EQ(Sitting(record, 1).position(), match.position()) << rules.about.id;
  }
}

TEST(RaceSitting, NothingThatIsShownOrSavedDependsOnAHiddenHand) {
  for (const char* game : {"dengshan", "shicheng", "jipo-kejia", "zaiyang"}) {
    const auto after = [&](const char* answers, int seed) {
      Json told = ask_route(
          "play", {{"variant", game}, {"people", "1 3"}, {"answers", answers}, {"seed", seed}});
      EXPECT_EQ(told.erase("pending"), 1U) << game;
      return told;
    };
    EXPECT_EQ(after("0", 1), after("1", 2)) << game;
  }
}

TEST(RaceSitting, TheProgramDoesNotSeeAPersonsHand) {
  for (int seed = 1; seed <= 10; ++seed) {
    const auto hands_against = [&](const char* answers) {
      Json hands = ask_route(
          "play",
          {{"variant", "dengshan"}, {"answers", answers}, {"seed", seed}})["shown"]["hands"];
      hands.erase(0);
      return hands;
    };
    EXPECT_EQ(hands_against("0"), hands_against("3"));
  }
}

TEST(RaceSitting, UndoDropsTheThrowInHandAndThenTheOneBefore) {
  Json request = {{"variant", "dengshan"}, {"people", "1 2"}, {"throws", "1.0.0 2.0.0"}};
  const Json before = ask_route("play", request);
  request.update({{"answers", "3"}, {"undo", true}});
  EXPECT_EQ(ask_route("play", request), before);
  request.erase("answers");
  EXPECT_EQ(ask_route("play", request)["link"]["throws"], "1.0.0");
}

TEST(RaceSitting, AHintCountsTheThrowsThatAHandWins) {
  const Json hint = ask_route("hint", {{"variant", "dengshan"}, {"people", "1 2 3"}});
  for (int hand = 0; hand <= 3; ++hand) {
    int wins = 0;
    for (int others = 0; others < 16; ++others) {
      wins += (hand + others / 4 + others % 4) % 3 == 1 ? 1 : 0;
    }
    EXPECT_NEAR(hint["chances"][hand].get<double>(), wins / 16.0, 1e-12);
  }
  EXPECT_EQ(hint["best"], Json::array({1}));
  EXPECT_THAT(hint["text"].get<std::string>(), HasSubstr("if the other people hide at random"));
}

TEST(RaceSitting, AHintDoesNotDependOnWhatOthersHaveHidden) {
  const auto after = [](const char* answers, int seed) {
    return ask_route(
        "hint", {{"variant", "shicheng"}, {"people", "1 2"}, {"answers", answers}, {"seed", seed}});
  };
  EXPECT_EQ(after("0", 1), after("1", 2));
  EXPECT_EQ(after("1 0", 1), after("1 1", 2));
}

TEST(RaceSitting, BadInputIsRefusedByItsCause) {
  const std::vector<std::pair<Json, std::string>> cases = {
      {{{"answers", "4"}}, "from 0 to 3, not 4"},
      {{{"people", "4"}}, "a person's seat"},
      {{{"names", std::string(41, 'a')}}, "a name has at most"},
      {{{"throws", "1.0.0 1.0"}}, "throw 2: it needs 3 hands"},
      {{{"throws", "1.0.0c2"}}, "throw 1: there is no such choice"},
      {{{"throws", "t10"}}, "throw 1"},
      {{{"undo", true}}, "nothing to undo"},
      {{{"throw", true}}, "not what is asked"},
      {{{"record", "game = 'ping'"}}, "not a saved game"},
      {{{"record", "format = 2\nvariant = 'dengshan'"}}, "format"}};
  for (const auto& [fields, cause] : cases) {
    Json request = fields;
    request["variant"] = "dengshan";
    EXPECT_THAT([&] { ask_route("play", request); },
                testing::ThrowsMessage<InputError>(HasSubstr(cause)))
        << request;
  }
}

TEST(RaceSitting, OddsAreSolvedIfTheyFitAndSimulatedIfNot) {
  const auto odds = [](const Json& how) {
    Json request = {{"variant", "dengshan"}, {"games", 100}};
    request.update(how);
    return ask_route("odds", request);
  };
  EXPECT_EQ(odds({{"solve", 100'000}})["seats"], odds({{"exact", true}})["seats"]);
  EXPECT_EQ(odds({{"solve", 10}})["method"], "simulation");
}

}  // namespace
}  // namespace kiansom::cli::sanliujiu
