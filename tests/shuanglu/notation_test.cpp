// Positions, dice, plays, game files and records as text.
#include "engine/common/file.h"
#include "engine/shuanglu/play_text.h"
#include "engine/shuanglu/plays.h"
#include "engine/shuanglu/record.h"
#include "search/shuanglu/simple_player.h"
#include "tests/shuanglu/support.h"

namespace kiansom::shuanglu {
namespace {

std::string position_error(const char* id, const std::string& text) {
  return input_error([&] { parse_position(game_named(id), text); });
}

std::string rules_error(const std::string& text) {
  return input_error([&] { parse_rules(text, "mine.toml"); });
}

std::string read_play(const std::string& text, const std::string& dice, const std::string& play) {
  const Rules& rules = game_named("backgammon");
  const Position position = parse_position(rules, text);
  PlayGenerator generator(rules);
  const auto legal = generator.generate(position, parse_throw(rules.dice, dice));
  return position_text(parse_play(position, legal, play).after);
}

TEST(ShuangluNotation, ReadsAPositionAsAnInputMethodTypesIt) {
  EXPECT_EQ(
      position_text(parse_position(game_named("ping"), " ＢＡＲ：１，６ ： ２ ／ ５：３、４：１ ")),
      "bar:1,6:2 / 5:3,4:1");
}

TEST(ShuangluNotation, NamesWhatIsWrongWithAPosition) {
  EXPECT_THAT(position_error("ping", "8:6,7:6,6:4 / 6:1"), HasSubstr("too many horses: 16"));
  EXPECT_THAT(position_error("ping", "6:256 / 6:1"), HasSubstr("too many horses"));
  EXPECT_THAT(position_error("ping", "6:1 / 19:1"), HasSubstr("both sides are on one point"));
  EXPECT_THAT(position_error("ping", "6:7 / 6:1"), HasSubstr("holds 6 at most"));
  EXPECT_THAT(position_error("ping", "6:1,6:1 / 6:1"), HasSubstr("twice"));
  EXPECT_THAT(position_error("ping", "25:1 / 6:1"), HasSubstr("from 1 to 24"));
  EXPECT_THAT(position_error("ping", "6:1"), HasSubstr("'/'"));
  EXPECT_THAT(position_error("ping", " / "), HasSubstr("both sides have already"));
  EXPECT_THAT(position_error("ping", "4HPwATDgc/ABMA"), HasSubstr("for backgammon"));
  EXPECT_THAT(position_error("backgammon", "/////////////w"), HasSubstr("too many horses"));
  EXPECT_THAT(position_error("buda", "bar:1 / 6:1"), HasSubstr("nothing is hit"));
  EXPECT_THAT(position_error("fo", "7:1 / 6:1"), HasSubstr("outside home"));
  EXPECT_THAT(position_error("dajian", "1:3,13:6,14:6 / 24:3,13:6,14:6"), HasSubstr("one point"));
  EXPECT_THAT(position_error("dajian", "1:3,13:6,14:6 / 23:3,13:6,14:6"), HasSubstr("never form"));
}

TEST(ShuangluNotation, ReadsAPositionIdWithItsMatchId) {
  const Rules& rules = game_named("backgammon");
  EXPECT_EQ(parse_position(rules, "4HPwATDgc/ABMA:cAkAAAAAAAAA"), rules.start());
}

TEST(ShuangluNotation, ReadsDiceAndRefusesImpossibleOnes) {
  const auto read = [](const char* id, const char* text) {
    return throw_text(parse_throw(game_named(id).dice, text));
  };
  for (const char* text : {"3,1", "1-3", "3 1", "31", "３，１"})
    EXPECT_EQ(read("ping", text), "3-1");
  for (const char* text : {"7,1", "0,1", "3", "3,1,2"}) {
    EXPECT_THAT(input_error([&] { read("ping", text); }), HasSubstr("impossible dice"));
  }
  EXPECT_THAT(input_error([&] { read("buda", "3,1"); }), HasSubstr("4-3, 5-2, 6-1"));
}

TEST(ShuangluNotation, ReadsPlaysInEverySpelling) {
  EXPECT_EQ(read_play("13:2 / 1:1", "3,3", "13/7(2)"), "7:2 / 1:1");
  EXPECT_EQ(read_play("13:1 / 15:1", "3,2", "13/8"), "8:1 / 15:1");
  EXPECT_EQ(read_play("13:1 / 15:1", "3,2", "13/10*/8"), "8:1 / bar:1");
  EXPECT_EQ(read_play("13:1 / 15:1", "3,2", "10/8，１３/10"), "8:1 / bar:1");
  EXPECT_THAT(input_error([] { read_play("13:1 / 15:1,14:1", "3,2", "13/8"); }),
              HasSubstr("could be"));
  EXPECT_THAT(input_error([] { read_play("13:1 / 15:1", "3,2", "12/7"); }),
              HasSubstr("too few horses on 12"));
}

TEST(ShuangluGameFiles, EveryFileIsBuiltInUnderItsNames) {
  ASSERT_EQ(builtin_games().size(), 15);
  for (const Rules& game : builtin_games()) {
    EXPECT_FALSE(game.assumptions.empty());
    for (const std::string& alias : game.aliases) EXPECT_EQ(find_builtin_game(alias), &game);
  }
  EXPECT_EQ(load_rules("囉贏雙陸").id, "luoying");
  EXPECT_THAT(input_error([] { load_rules("pingg"); }), HasSubstr("did you mean 'ping'"));
}

TEST(ShuangluGameFiles, WhatIsLeftOutIsAsInPing) {
  const Rules rules = parse_rules("name = 'ours'", "dir/mine.toml");
  EXPECT_EQ(rules.id, "mine");
  EXPECT_EQ(rules.fingerprint(), game_named("ping").fingerprint());
  EXPECT_NE(parse_rules("board.gate = 6", "x").fingerprint(), rules.fingerprint());
}

TEST(ShuangluGameFiles, NameTheLineOfAMistake) {
  EXPECT_THAT(rules_error("[dice]\ncuont = 3"), HasSubstr("line 2: unknown key 'cuont'"));
  EXPECT_THAT(rules_error("[board]\n\nlayout = '24:2,1:2'"), HasSubstr("line 3: in the layout"));
  EXPECT_THAT(rules_error("dice = {count = 3, faces = [1, 2]}"), HasSubstr("every throw"));
  EXPECT_THAT(rules_error("dice = {count = 3, doubles_move = 4}"), HasSubstr("two dice"));
  EXPECT_THAT(rules_error("goal.kind = 'home'\nstakes.sweep = 2"), HasSubstr("cannot be won"));
  EXPECT_THAT(rules_error("version = 2"), HasSubstr("newer release"));
}

TEST(ShuangluMixes, NeedAWeightAndKnownNames) {
  EXPECT_EQ(parse_mix("hitter = 2\nrandom = 0.5", "mix").random, 0.5);
  EXPECT_THAT(input_error([] { parse_mix("runner = 0", "mix"); }), HasSubstr("above 0"));
  EXPECT_THAT(input_error([] { parse_mix("biulder = 1", "mix"); }), HasSubstr("'builder'"));
}

TEST(ShuangluRecords, KeepAnIdThatNeedsEscapes) {
  const Rules rules = parse_rules(R"(id = "a\"b\\c\n")", "mine.toml");
  EXPECT_EQ(parse_record(rules, record_text(rules, {.seed = 9}), "record").seed, 9);
}

TEST(ShuangluRecords, AreWrittenBackAlikeAndNameTheLineOfAMistake) {
  const Rules& rules = game_named("ping");
  const std::string text =
      read_text_file(test::source_path("tests/formats/shuanglu-record.format-2.toml"));
  const MatchRecord match = parse_record(rules, text, "record");
  EXPECT_EQ(match.score(), (std::array{0, 1}));
  EXPECT_EQ(match.games.back().colour_on_roll(), kBlack);
  EXPECT_EQ(record_text(rules, match), text);
  EXPECT_THAT(input_error([&] { parse_record(game_named("fo"), text, "record"); }),
              HasSubstr("not of fo"));
  std::string wrong = text;
  wrong.replace(wrong.find("8/5"), 3, "8/4");
  EXPECT_THAT(input_error([&] { parse_record(rules, wrong, "record"); }), HasSubstr("line 19"));
}

}  // namespace
}  // namespace kiansom::shuanglu
