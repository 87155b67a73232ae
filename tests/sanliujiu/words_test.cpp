#include <gmock/gmock.h>

#include <regex>

#include "cli/app/sanliujiu/play_dialogue.h"
#include "cli/app/sanliujiu/show.h"
#include "engine/common/error.h"
#include "tests/sanliujiu/routes_support.h"

namespace kiansom::cli::sanliujiu {
namespace {

using testing::HasSubstr;

// Ids of cells stand alone; only a sentence has two English words in a row.
bool has_english(const std::string& text) {
  static const std::regex words("[a-z]{2} [a-z]{2}");
  return std::regex_search(text, words);
}

TEST(RaceWords, EveryGameIsToldAndPlayedInChinese) {
  for (const Rules& rules : builtin_games()) {
    EXPECT_FALSE(has_english(show_text(rules, kInTraditional))) << rules.about.id;
    PlayDialogue game(Session({rules, start_position(rules), parse_habits(rules)}), kInTraditional,
                      {});
    while (const std::optional<std::string> text = game.proceed()) {
      ASSERT_FALSE(has_english(*text)) << *text;
    }
  }
}

TEST(RaceWords, AGameAnswersToTheNameThatItIsShownBy) {
  for (const Voice& say : {kInTraditional, kInSimplified}) {
    const Json list = ask_route("list", Json::object(), say);
    for (const Json& game : list["variants"]) {
      EXPECT_EQ(builtin_game_text(game["title"].get<std::string>()).origin, game["id"]);
    }
  }
}

TEST(RaceWords, ALanguageChangesOnlyTheProseOfJson) {
  const Json request = {{"variant", "tianwang"}, {"games", 500}};
  Json english = ask_route("odds", request);
  Json chinese = ask_route("odds", request, kInSimplified);
  for (const char* field : {"/region", "/source", "/assumptions", "/method_text", "/fairness/text",
                            "/fairness/summary"}) {
    const Json::json_pointer path(field);
    EXPECT_FALSE(has_english(chinese[path].dump())) << field;
    chinese[path] = english[path];
  }
  EXPECT_EQ(chinese, english);
}

TEST(RaceWords, ARouteDrawsInItsLanguageAndReadsNoFile) {
  EXPECT_EQ(ask_route("show", {{"variant", "zuochao"}})["title"], "坐朝 · Holding court");
  EXPECT_THAT(ask_route("show", {{"variant", "zuochao"}}, kInSimplified)["svg"].get<std::string>(),
              HasSubstr("宝殿"));
  EXPECT_THROW(ask_route("show", {{"variant", "data/sanliujiu/zuochao.toml"}}), InputError);
}

TEST(RaceWords, AnUnusedPathIsNamedInEitherLanguage) {
  const Rules rules = load_game(
      {"mine",
       "paths = {spare = ['x']}\n"
       "seat = [{totals = [1], route = ['a', 'z']}, {totals = [2], route = ['b', 'y']}]"});
  EXPECT_THAT(show_text(rules, {}), HasSubstr("Nothing uses the path 'spare' on line 1"));
  EXPECT_THAT(show_text(rules, kInTraditional), HasSubstr("第 1 行的路段 'spare'"));
}

}  // namespace
}  // namespace kiansom::cli::sanliujiu
