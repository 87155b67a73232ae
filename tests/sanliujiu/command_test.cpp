#include <gmock/gmock.h>

#include "engine/common/file.h"
#include "tests/common/program.h"

namespace kiansom::sanliujiu {
namespace {

using test::run_kiansom;
using test::run_kiansom_json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(OddsCommand, PrintsTheSameOnOneThreadAndTwo) {
  const auto output = [](const char* threads, const char* seed) {
    return run_kiansom({"sanliujiu", "odds", "jipo-dong", "--precision", "0.4%", "--json", "--seed",
                        seed, "--threads", threads})
        .out;
  };
  EXPECT_EQ(output("1", "5"), output("2", "5"));
  EXPECT_NE(output("1", "5"), output("1", "6"));
}

TEST(OddsCommand, GivesAVerdictAndTheAssumptions) {
  EXPECT_THAT(
      run_kiansom({"sanliujiu", "odds", "蜈蚣棋", "--exact"}).out,
      AllOf(HasSubstr("87.29%"), HasSubstr("unfair: take seat 1"), HasSubstr("each holds three")));
}

TEST(OddsCommand, BadHoldsAreBadInput) {
  for (const char* hold : {"4=1,1", "1=1,1,1,1,1", "1=0,0", "1=-1,2", "1,1", "1=1,,1", "all=1"}) {
    EXPECT_EQ(run_kiansom({"sanliujiu", "odds", "qigai", "--hold", hold}).status, 2) << hold;
  }
}

TEST(OddsCommand, NamesTheReadingThatMattersOrSaysThatNoneDoes) {
  const auto told = [](const char* game) {
    return run_kiansom_json({"sanliujiu", "odds", game, "--exact"})["fairness"]["summary"]
        .get<std::string>();
  };
  EXPECT_THAT(told("qigai"), AllOf(HasSubstr("by symmetry alone"), HasSubstr("with zero-to-369")));
  EXPECT_THAT(told("shangtian"), HasSubstr("is fair under every reading"));
  EXPECT_THAT(told("wugong"), Not(HasSubstr("symmetry")));
}

TEST(OddsCommand, APositionFromBeforeACorrectionStillOpens) {
  EXPECT_EQ(run_kiansom_json({"sanliujiu", "odds", "zou-tianti", "--exact", "--position",
                              "22 20 20"})["chosen_options"][0],
            "stones");
  EXPECT_THAT(
      run_kiansom({"sanliujiu", "odds", "sanliujiu-zhuang", "--exact", "--position", "7 0 0"}).err,
      HasSubstr("--option two-detours"));
}

TEST(Provenance, EveryFormatCarriesTheSeedGamesVersionAndConditions) {
  const test::ScratchFolder folder;
  const std::string version =
      run_kiansom_json({"sanliujiu", "odds", "qigai", "--exact"})["version"];
  const auto cites = AllOf(HasSubstr("qigai"), HasSubstr("4711"), HasSubstr("613"),
                           HasSubstr(version), HasSubstr("2=1,5"));
  for (const std::string command : {"odds", "compare", "sensitivity"}) {
    for (const std::string format : {"--lang=en", "--json", "--csv"}) {
      if (command == "odds" && format == "--csv") continue;
      EXPECT_THAT(run_kiansom({"sanliujiu", command, "qigai", "--games", "613", "--seed", "4711",
                               "--hold", "2=1,5", "--svg", folder / "chart.svg", format})
                      .out,
                  cites);
      EXPECT_THAT(read_text_file(folder / "chart.svg"), cites);
    }
  }
}

TEST(Provenance, AChangedCopyDoesNotPassForTheBuiltInGame) {
  const test::ScratchFolder folder;
  const std::string file = folder / "qigai.toml";
  const auto cited = [](const std::string& game) {
    return run_kiansom_json({"sanliujiu", "odds", game, "--games", "9"})["conditions"].value(
        "rules", "");
  };
  const auto cited_copy = [&](const std::string& more) {
    write_file(file, run_kiansom({"sanliujiu", "show", "qigai", "--toml"}).out + more);
    return cited(file);
  };
  EXPECT_EQ(cited("qigai"), "");
  const std::string unchanged = cited_copy("");
  EXPECT_EQ(cited_copy("# a comment\n"), unchanged);
  const std::string changed = cited_copy("[[zone]]\ncells = ['well']\nstop = 2\n");
  EXPECT_NE(changed, unchanged);
  EXPECT_THAT(run_kiansom({"sanliujiu", "compare", file, "qigai", "--games", "9"}).out,
              HasSubstr(changed));
}

TEST(Provenance, ExactOddsNameTheSeedOfReadingsThatWereSimulated) {
  const auto conditions = [](const char* game) {
    return run_kiansom_json({"sanliujiu", "odds", game, "--exact", "--seed", "7"})["conditions"];
  };
  EXPECT_EQ(conditions("tianwang")["seed"], "7");
  EXPECT_FALSE(conditions("qigai").contains("seed"));
}

TEST(CompareCommand, ShowsNoBiasFromTooFewGames) {
  EXPECT_THAT(run_kiansom({"sanliujiu", "compare", "dengshan", "--games", "1"}).out,
              testing::ContainsRegex(" - +- +unclear"));
}

TEST(ShowCommand, ABoardThatNeedsTwoPagesGetsTwoFiles) {
  const test::ScratchFolder folder;
  run_kiansom({"sanliujiu", "show", "jin-huangcheng", "--board", folder / "board.svg"});
  EXPECT_THAT(read_text_file(folder / "board.svg"), HasSubstr("Row 1 of 2"));
  EXPECT_THAT(read_text_file(folder / "board-2.svg"), HasSubstr("stones in a fist"));
}

TEST(ShowCommand, ACopiedFileRunsAndItsNamesStayText) {
  const test::ScratchFolder folder;
  std::string text = run_kiansom({"sanliujiu", "show", "qigai", "--toml"}).out;
  text.replace(text.find("乞丐棋"), std::string("乞丐棋").size(), "=<b>");
  write_file(folder / "mine.toml", text);
  EXPECT_EQ(run_kiansom_json({"sanliujiu", "odds", folder / "mine.toml", "--exact"})["mean_throws"],
            run_kiansom_json({"sanliujiu", "odds", "qigai", "--exact"})["mean_throws"]);
  EXPECT_THAT(run_kiansom({"sanliujiu", "compare", folder / "mine.toml", "--csv"}).out,
              HasSubstr("mine,'=<b>,"));
  run_kiansom({"sanliujiu", "show", folder / "mine.toml", "--svg", folder / "board.svg"});
  EXPECT_THAT(read_text_file(folder / "board.svg"),
              AllOf(HasSubstr("=&lt;b&gt;"), Not(HasSubstr("<b>"))));
}

TEST(ShowCommand, DrawsAGameThatHasNoDrawing) {
  const test::ScratchFolder folder;
  write_file(folder / "bare.toml",
             "seat = [{totals = [1], route = ['a', 'z']}, {totals = [2], route = ['b', 'y']}]");
  run_kiansom({"sanliujiu", "show", folder / "bare.toml", "--svg", folder / "board.svg"});
  EXPECT_THAT(read_text_file(folder / "board.svg"),
              AllOf(HasSubstr("<circle"), Not(HasSubstr("nan"))));
}

TEST(StrategyCommand, SaysWhatItCannotMeasureInAGameTooLarge) {
  const auto json =
      run_kiansom_json({"sanliujiu", "strategy", "zaiyang", "--players", "4", "--position",
                        "9+13 10+10 11+11 12+12", "--max-states", "10"});
  EXPECT_EQ(json["method"], "neutral hiding");
  EXPECT_EQ(json["exploitability_covers_choices"], false);
}

TEST(PlayCommand, APersonPlaysUndoesAndLeavesWithThePosition) {
  const auto run =
      run_kiansom({"sanliujiu", "play", "dengshan", "--hold", "all=1"}, "１\n9\n2\nundo\nquit\n");
  EXPECT_THAT(run.out, AllOf(HasSubstr("1+0+0 = 1: seat 1 moves to left1"),
                             HasSubstr("from 0 to 3, not '9'"), HasSubstr("--position \"1 0 0\"")));
}

TEST(PlayCommand, AWatchedGameEndsWithItsWinnersThrow) {
  const auto json = run_kiansom_json({"sanliujiu", "play", "huiwen", "--watch"});
  EXPECT_EQ(json["throws"].back()["mover"], json["winner"]);
  EXPECT_THAT(json["throws"].back()["text"].get<std::string>(),
              HasSubstr("moves to goal and finishes"));
}

}  // namespace
}  // namespace kiansom::sanliujiu
