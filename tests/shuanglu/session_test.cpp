#include "cli/app/shuanglu/session.h"

#include "engine/common/file.h"
#include "tests/shuanglu/routes_support.h"

namespace kiansom::cli::shuanglu {
namespace {

Session session_of(const Json& object) {
  return Session(play_request(fields_of(object), FileAccess::kNone, 5));
}

// The person always makes the first legal play.
void step(Session& session) {
  switch (session.state().due) {
    case Due::kNewGame: session.begin_game(); break;
    case Due::kThrow: session.throw_dice(); break;
    case Due::kProgramPlay: session.let_program_play(); break;
    default: session.play(session.state().plays.front());
  }
}

TEST(ShuangluSession, ASeedGivesTheReleasedGame) {
  Session session = session_of({{"variant", "ping"}, {"opponent", "hitter"}});
  while (session.state().due != Due::kNothing) step(session);
  EXPECT_THAT(
      session.record(),
      testing::EndsWith("\"2-1: 4/2 4/3\",  # white\n  \"2-2: 2/off 2/off\",  # black\n]\n"));
  EXPECT_EQ(session.state().game().entries().size(), 59);
}

TEST(ShuangluSession, UndoingChangesNoLaterDice) {
  const Json request = {{"variant", "riben"}, {"opponent", "random"}, {"match", true}};
  Session straight = session_of(request);
  Session wavering = session_of(request);
  while (straight.state().due != Due::kNothing) {
    if (wavering.state().due == Due::kPersonPlay && wavering.state().plays.size() > 1) {
      wavering.play(wavering.state().plays.back());
      EXPECT_EQ(wavering.undo().thrown, straight.state().thrown);
    }
    step(straight);
    step(wavering);
  }
  EXPECT_EQ(wavering.record(), straight.record());
}

TEST(ShuangluSession, ARefusedActionChangesNothing) {
  Session session = session_of({{"variant", "nanpi"}, {"real-dice", true}, {"first", "white"}});
  EXPECT_THAT(input_error([&] { session.undo(); }), HasSubstr("nothing to undo"));
  session.begin_game();
  EXPECT_THAT(input_error([&] { session.throw_dice(); }), HasSubstr("not the moment"));
  EXPECT_THAT(input_error([&] {
                session.give_dice(Throw::of(std::array{6, 1}));
              }),
              HasSubstr("cannot show"));
  session.give_dice(Throw::of(std::array{5, 2}));
  EXPECT_THAT(input_error([&] { session.play({}); }), HasSubstr("not a play"));
  EXPECT_THAT(input_error([&] { session.let_program_play(); }), HasSubstr("not the moment"));
  EXPECT_EQ(session.state().due, Due::kPersonPlay);
  EXPECT_EQ(session.undo().due, Due::kRealDice);
}

TEST(ShuangluRoutes, ALanguageChangesOnlyTheProse) {
  const Json english = ask("shuanglu/show", {{"variant", "luoying"}});
  const Json chinese = ask("shuanglu/show", {{"variant", "luoying"}}, Language::kTraditional);
  for (const auto& item : english.items()) {
    const bool is_prose =
        std::set<std::string>{"title",   "summary", "source", "from_digest", "assumptions",
                              "options", "svg",     "region", "rules"}
            .contains(item.key());
    EXPECT_EQ(chinese[item.key()] != item.value(), is_prose) << item.key();
  }
  EXPECT_EQ(chinese["title"], "囉贏雙陸");
  EXPECT_EQ(
      ask("shuanglu/list", Json::object(), Language::kTraditional)["strategy_help"][3]["title"],
      "築梁");
}

TEST(ShuangluRoutes, EveryTitleNamesItsGame) {
  for (const Language language : {Language::kTraditional, Language::kSimplified}) {
    const Json list = ask("shuanglu/list", Json::object(), language);
    for (const Json& game : list["variants"]) {
      EXPECT_EQ(builtin_game(game["title"].get<std::string>()).id, game["id"]);
    }
  }
}

TEST(ShuangluRoutes, NoNameMeansAFile) {
  const test::ScratchFolder folder;
  const std::string game = folder / "game.toml";
  const std::string mix = folder / "mix.toml";
  const std::string weights = test::source_path("tests/formats/shuanglu-ping.format-1.weights");
  write_file(game, builtin_rules_text("ping"));
  write_file(mix, "runner = 1");
  EXPECT_THAT(input_error([&] {
                ask("shuanglu/show", {{"variant", game}});
              }),
              HasSubstr("unknown game"));
  for (const std::string& name : {mix, weights, "learned:" + weights}) {
    const Json request = {{"variant", "ping"}, {"opponent", name}};
    EXPECT_THAT(input_error([&] { ask("shuanglu/odds", request); }), HasSubstr("no strategy"));
    EXPECT_THAT(input_error([&] { session_of(request); }), HasSubstr("unknown"));
  }
}

}  // namespace
}  // namespace kiansom::cli::shuanglu
