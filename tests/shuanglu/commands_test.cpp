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
  const std::string deep = folder / "deep.weights";
  const auto deepen = [&](const std::string& lender) {
    return run_of(
        {"train", game, "--games", "8", "--from", weights, "--deep-from", lender, "--out", deep});
  };
  EXPECT_THAT(deepen(weights).err, HasSubstr("has no deep network"));
  EXPECT_THAT(deepen("ping").out, HasSubstr("deep-from=ping"));
  EXPECT_EQ(json_of({"hint", game, "--dice", "3,1", "--weights", deep})["plays"].size(),
            json_of({"moves", game, "--dice", "3,1"})["plays"].size());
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

TEST(ShuangluCommands, EachTakesTheDiceAndScoreOfAnId) {
  // The side on roll has thrown 2-1, which leaves its last horse on the board.
  const Words id = {"--position", "XGID=------A-----------------a-:0:0:1:21:4:6:0:7:10"};
  const auto with_id = [&](Words words) {
    words.insert(words.end(), id.begin(), id.end());
    return words;
  };
  EXPECT_EQ(json_of(with_id({"show", "backgammon"}))["score"], (nlohmann::json{4, 6}));
  EXPECT_EQ(json_of(with_id({"moves", "backgammon"}))["dice"], "2-1");
  EXPECT_EQ(json_of(with_id({"moves", "backgammon", "--dice", "65"}))["dice"], "6-5");
  EXPECT_EQ(json_of(with_id({"hint", "backgammon"}))["plays"][0]["match_win"], 0);
  EXPECT_EQ(json_of(with_id(
                {"hint", "backgammon", "--dice", "65", "--score", "6-6"}))["plays"][0]["match_win"],
            1);
  const auto odds = json_of(with_id({"odds", "backgammon", "--exact", "--games", "10"}));
  EXPECT_EQ(odds["win"], 0);
  EXPECT_EQ(odds["match"]["loss"], 1);
  EXPECT_EQ(
      json_of(with_id({"duel", "backgammon", "runner", "hitter", "--games", "4"}))["mean_throws"],
      2);
  EXPECT_THAT(run_of(with_id({"play", "backgammon"})).out, HasSubstr("white 4, black 7"));
}

TEST(ShuangluCommands, PlayTakesWholeTurnsAndKeepsAMatFile) {
  const test::ScratchFolder folder;
  const std::string mat = folder / "game.mat";
  const Words play = {"play", "backgammon", "--real-dice", "--opponent", "human", "--record", mat};
  Words first = play;
  first.insert(first.end(), {"--first", "black"});
  run_of(first, "31: 8/3\n31: 8/5 6/5\n65\n64: 24/13\n65: 24/13\n");
  Words later = play;
  later.emplace_back("--resume");
  run_of(later, "42: 8/4 6/4\n");
  EXPECT_THAT(read_text_file(mat),
              testing::EndsWith("  1)                             31: 8/5 6/5\n"
                                "  2) 65: 24/18 18/13             42: 8/4 6/4\n"));
  EXPECT_THAT(run_of({"play", "ping", "--record", folder / "ping.mat"}).err,
              HasSubstr("only backgammon"));
}

TEST(ShuangluCommands, ReviewFindsTheBlunderThatAHintWouldHaveSpared) {
  const std::string mat = test::source_path("tests/formats/shuanglu-match.mat");
  const auto review = json_of({"review", mat, "--depth", "1", "--threads", "1"});
  EXPECT_EQ(review, json_of({"review", "backgammon", mat, "--depth", "1", "--threads", "2"}));
  const auto& turn = review["turns"][3];
  EXPECT_EQ(turn["grade"], "blunder");
  const auto hints = json_of({"hint", "backgammon", "--position", turn["position"], "--dice", "61",
                              "--score", "0-0", "--depth", "1"})["plays"];
  const auto played = std::find_if(hints.begin(), hints.end(),
                                   [&](const auto& row) { return row["play"] == turn["play"]; });
  EXPECT_EQ(turn["best"], hints[0]["play"]);
  EXPECT_NEAR(turn["equity_lost"].get<double>(),
              hints[0]["equity"].get<double>() - (*played)["equity"].get<double>(), 1e-9);
  EXPECT_GT(review["turns"][0]["luck"], 0.1);  // 3-1 is the best opening throw
  EXPECT_EQ(review["turns"][5]["grade"], "forced");
  EXPECT_EQ(review["sides"][0]["choices"], 4);
  EXPECT_THAT(run_of({"review", mat, "--depth", "0"}).out, HasSubstr("cube is not graded"));
  EXPECT_THAT(run_of({"review", "ping", mat}).err,
              HasSubstr("a record of 'Backgammon', not of ping"));
}

TEST(ShuangluCommands, AFileOfAnotherKindIsNamedWithTheCommandThatReadsIt) {
  const auto sample = [](const std::string& name) -> std::string {
    return test::source_path("tests/formats/" + name);
  };
  const test::ScratchFolder folder;
  write_file(folder / "go.sgf", "(;GM[1];B[dd])");
  write_file(folder / "tags.pgn", "[Site \"PlayOK\"]\n\n1. 5 13\n");
  write_file(folder / "cut.mat", " Game 1\n");
  write_file(folder / "plain", "1. d6 a7\n");
  const std::vector<std::pair<Words, std::string>> mistakes = {
      {{"review", sample("record.format-1.som")}, "a record of 行參; 'kiansom review'"},
      {{"review", folder / "tags.pgn"}, "a record in PGN"},
      {{"review", folder / "cut.mat"}, "lacks the line 'N point match'"},
      {{"review", folder / "plain"}, "a record of 行參"},
      {{"review", "backgammon", folder / "go.sgf"}, "a record of Go, not of 双陆"},
      {{"show", sample("sanliujiu-game.format-1.toml")}, "'kiansom sanliujiu show'"},
      {{"rules", sample("rules.format-1.toml")}, "'kiansom rules'"},
      {{"odds", sample("shuanglu-match.mat")}, "'kiansom shuanglu review'"},
      {{"play", "ping", "--resume", "--record", sample("shuanglu-game.format-1.toml")},
       "a game of 双陆"},
      {{"duel", "ping", "runner", sample("rules.format-1.toml")}, "a rule file of 行參"},
      {{"odds", "ping", "--weights", sample("xingshen.format-1.weights")}, "a network of 行參"}};
  for (const auto& [words, cause] : mistakes) EXPECT_THAT(run_of(words).err, HasSubstr(cause));
}

TEST(ShuangluCommands, ReviewReadsEachVersionOfOurRecords) {
  for (const int version : {1, 2, 3}) {
    const std::string record =
        test::source_path(fmt::format("tests/formats/shuanglu-record.format-{}.toml", version));
    EXPECT_FALSE(json_of({"review", record, "--depth", "0"})["turns"].empty()) << version;
  }
}

}  // namespace
}  // namespace kiansom::shuanglu
