#include "engine/common/file.h"
#include "tests/shuanglu/support.h"

namespace kiansom::shuanglu {
namespace {

using Words = std::vector<std::string>;

nlohmann::json json_of(Words words) {
  words.insert(words.begin(), "shuanglu");
  return test::run_kiansom_json(words);
}

test::ProgramRun run_of(Words words, std::string_view input = "") {
  words.insert(words.begin(), "shuanglu");
  return test::run_kiansom(words, input);
}

TEST(ShuangluCommands, ListNamesTheGamesAndStrategies) {
  const auto json = json_of({"list"});
  EXPECT_EQ(json["variants"].size(), 15);
  EXPECT_EQ(json["strategies"].size(), 7);
  EXPECT_THAT(run_of({"list"}).out, HasSubstr("大食双陆"));
}

TEST(ShuangluCommands, MovesIsEmptyWhenNothingIsLegal) {
  EXPECT_EQ(json_of({"moves", "backgammon", "--dice", "3,1"})["plays"].size(), 16);
  EXPECT_TRUE(
      json_of({"moves", "ping", "--position", "1:1/1:1", "--dice", "6,5"})["plays"].empty());
}

TEST(ShuangluCommands, BadInputGetsItsCauseAndStatusTwo) {
  const std::vector<std::pair<Words, std::string>> mistakes = {
      {{"show", "backgammon", "--position", "6:16 / 6:1"}, "too many horses"},
      {{"odds", "ping", "--position", "24:1 / 1:1"}, "both sides"},
      {{"hint", "ping", "--dice", "7,1"}, "impossible dice"},
      {{"moves", "ping"}, "--dice"},
      {{"duel", "ping", "runer", "hitter"}, "did you mean 'runner'"},
      {{"duel", test::source_path("tests/formats/shuanglu-game.format-1.toml"), "learned",
        "runner"},
       "shuanglu train"},
      {{"odds", "ping", "--exact"}, "can still meet"},
      {{"odds", "ping", "--score", "5-0"}, "from 0 to 4"}};
  for (const auto& [words, cause] : mistakes) {
    const test::ProgramRun run = run_of(words);
    EXPECT_EQ(run.status, 2) << cause;
    EXPECT_THAT(run.err, HasSubstr(cause));
  }
}

TEST(ShuangluCommands, OddsNameTheirMethodAndAssumptions) {
  const auto exact = json_of({"odds", "backgammon", "--position", "6:1 / 1:1", "--exact"});
  EXPECT_NEAR(exact["equity"].get<double>(), 0.5, 1e-9);
  EXPECT_THAT(exact["method"], HasSubstr("two-sided"));
  const auto large = json_of({"odds", "backgammon", "--position", "5:10 / 4:15", "--exact"});
  EXPECT_THAT(large["method"], HasSubstr("one-sided approximation"));
  const std::string text = run_of({"odds", "ping", "--games", "10", "--match"}).out;
  for (const char* part : {"learned against learned", "match to 5", "Assumed:"}) {
    EXPECT_THAT(text, HasSubstr(part));
  }
}

TEST(ShuangluCommands, HintsAreSortedAndTheSameOnAnyThreads) {
  const auto hint = [](const char* threads) {
    return json_of({"hint", "ping", "--dice", "4,4", "--games", "8", "--threads", threads});
  };
  const auto json = hint("1");
  EXPECT_EQ(json, hint("2"));
  EXPECT_EQ(json["plays"][0]["games"], 8);
  EXPECT_TRUE(
      std::is_sorted(json["plays"].begin(), json["plays"].end(),
                     [](const auto& a, const auto& b) { return a["equity"] > b["equity"]; }));
}

TEST(ShuangluCommands, AGameAndAMixOfOnesOwnCanBeTrainedAndPlayed) {
  const test::ScratchFolder folder;
  const std::string game = folder / "mine.toml";
  const std::string weights = folder / "mine.weights";
  write_file(game, "name = '<b>&'\n[board]\nlayout = '24:2,8:2'\n");
  write_file(folder / "mix.toml", "hitter = 1\nbuilder = 2\n");
  const Words train = {"train", game, "--games", "128", "--from", "ping", "--out", weights};
  EXPECT_EQ(json_of(train)["games"], 128);
  EXPECT_THAT(run_of(train).err, HasSubstr("exists"));
  const auto table = json_of({"tournament", game, "learned:" + weights, folder / "mix.toml",
                              "random", "--games", "200", "--svg", folder / "chart.svg"});
  EXPECT_EQ(table["duels"].size(), 3);
  EXPECT_EQ(table["standings"][2]["strategy"], "random");
  EXPECT_THAT(read_text_file(folder / "chart.svg"), HasSubstr("&lt;b&gt;&amp;"));
}

TEST(ShuangluCommands, ShowDrawsEveryHorse) {
  const test::ScratchFolder folder;
  const std::string text = run_of({"show", "riben", "--svg", folder / "board.svg"}).out;
  const std::string board = text.substr(text.find('+'), text.rfind('+') - text.find('+'));
  EXPECT_EQ(std::ranges::count(board, 'O'), 15);
  EXPECT_EQ(std::ranges::count(board, 'X'), 15);
  EXPECT_THAT(read_text_file(folder / "board.svg"), HasSubstr("日本双陆"));
}

TEST(ShuangluCommands, PlayTakesRealDiceUndoesSavesAndResumes) {
  const test::ScratchFolder folder;
  const std::string record = folder / "game.toml";
  const Words play = {"play", "ping", "--real-dice", "--record", record};
  Words first = play;
  first.insert(first.end(), {"--first", "white"});
  const std::string text = run_of(first, "9,9\n3,1\n13/2\n13/9\nundo\nhint\n8/5 6/5\n6 5\n").out;
  EXPECT_THAT(text, HasSubstr("impossible dice"));
  EXPECT_THAT(text, HasSubstr("is not legal"));
  EXPECT_THAT(read_text_file(record), HasSubstr("[\n  \"3-1: 8/5 6/5\",  # white\n  \"6-5: "));
  EXPECT_EQ(run_of(first).status, 2);  // the record is not overwritten
  Words later = play;
  later.emplace_back("--resume");
  EXPECT_THAT(run_of(later, "2,1\n1\n").out, HasSubstr("white (you) 2-1: "));
}

TEST(ShuangluCommands, ARecordIsTheSameInEveryLanguage) {
  const test::ScratchFolder folder;
  const auto play = [&](const std::string& language, const std::string& typed) {
    run_of({"play", "ping", "--seed", "2", "--lang", language},
           typed + folder / language + "\n2\n");
    return read_text_file(folder / language);
  };
  const std::string english = play("en", "1\nundo\n3\nsave ");
  EXPECT_THAT(english, HasSubstr("# white"));
  EXPECT_EQ(play("zh-Hant", "1\n悔棋\n3\n存檔　"), english);
  EXPECT_EQ(play("zh-Hans", "1\n悔棋\n3\n存档 "), english);
}

TEST(ShuangluCommands, PlayGoesOnToTheEndOfAMatch) {
  std::string first_plays;
  for (int turn = 0; turn < 2000; ++turn) first_plays += "1\n";
  EXPECT_THAT(run_of({"play", "dashi", "--match", "--seed", "1"}, first_plays).out,
              HasSubstr("wins the match"));
}

}  // namespace
}  // namespace kiansom::shuanglu
