// The 行參 commands, run as a user or a script would run them.
#include <gmock/gmock.h>

#include "engine/common/file.h"
#include "tests/common/program.h"

namespace kiansom::test {
namespace {

using testing::HasSubstr;

TEST(Commands, EachHasHelpWithAnExample) {
  for (const char* command : {"analyse", "advise", "show", "moves", "rules", "perft", "bench",
                              "tablebase", "solve", "book"}) {
    const ProgramRun run = run_kiansom({command, "--help"});
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.out, HasSubstr(std::string("\n  kiansom ") + command));
  }
}

TEST(Commands, BadInputNamesItsCauseAndExitsWithTwo) {
  for (const auto& [words, cause] : std::vector<std::pair<std::vector<std::string>, std::string>>{
           {{"analise"}, "did you mean 'analyse'"},
           {{"moves", "--move", "d6"}, "did you mean '--moves'"},
           {{"moves", "--moves", "d6", "a1"}, "needs quotes"},
           {{"moves", "--moves", "d6 d6"}, "d6 holds Black's stone"},
           {{"moves", "--rules", "missing.toml"}, "cannot read missing.toml"},
           {{"analyse", "--position", "B......./......../........ b place"}, "White's turn"},
           {{"analyse", "--time", "-1"}, "--time must be"},
           {{"analyse", "--engine", "mtcs"}, "alphabeta, mcts"},
           {{"advise", "--threads", "0"}, "--threads must be"},
           {{"advise", "--svg", "/no/such/folder/a.svg"}, "cannot write"},
           {{"perft"}, "--depth is missing"},
           {{"tablebase", "probe"}, "sliding positions only"}}) {
    const ProgramRun run = run_kiansom(words);
    EXPECT_EQ(run.status, 2) << cause;
    EXPECT_THAT(run.err, HasSubstr(cause));
    EXPECT_EQ(run.out, "");
  }
}

TEST(Commands, MovesAndPerftAnswerInJson) {
  const nlohmann::json moves = run_kiansom_json({"moves", "--moves", "a7 d7"});
  EXPECT_EQ(moves["position"], "BW....../......../........ b place");
  EXPECT_EQ(moves["moves"].size(), 22);
  EXPECT_EQ(moves["result"], nullptr);
  EXPECT_EQ(moves["captures"]["g7"][0]["call"], "kong");
  EXPECT_EQ(run_kiansom_json({"perft", "--depth", "3"})["nodes"], 12'144);
}

TEST(Commands, AFinishedGameHasAResultAndNoMove) {
  const std::string blocked = "BBBW...W/WWW...../........ b slide";
  EXPECT_EQ(run_kiansom_json({"moves", "--position", blocked})["result"], "white");
  const nlohmann::json analysis = run_kiansom_json({"analyse", "--position", blocked});
  EXPECT_EQ(analysis["best"], nullptr);
  EXPECT_EQ(analysis["proven"], "loss");
}

TEST(Commands, AnalyseGivesTheLinesAskedFor) {
  for (const char* engine : {"alphabeta", "mcts"}) {
    const nlohmann::json analysis = run_kiansom_json(
        {"analyse", "--nodes", "3000", "--lines", "6", "--no-book", "--engine", engine});
    EXPECT_EQ(analysis["lines"].size(), 6);
    EXPECT_EQ(analysis["best"], analysis["lines"][0]["pv"][0]);
    EXPECT_EQ(analysis["proven"], nullptr);
  }
}

TEST(Commands, AnalyseReadsAFileAndGoesOnPastABadLine) {
  const ProgramRun run =
      run_kiansom({"analyse", "-", "--depth", "2"},
                  "\xEF\xBB\xBF# openings\r\n\r\nB......./......../........ w place\r\nnonsense\r\n"
                  "BB.B..../WW...W../..B..... b slide\r\n");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("line 4"));
  EXPECT_EQ(std::ranges::count(run.out, '\n'), 3);
  EXPECT_THAT(run.out, HasSubstr(R"("proven":"win")"));
}

TEST(Commands, AdviseRanksEveryMoveAndKeepsNamesAsText) {
  const ScratchFolder folder;
  write_file(folder / "mine.toml", "name = '<script>'");
  const nlohmann::json placements =
      run_kiansom_json({"advise", "--rules", folder / "mine.toml", "--moves", "d6", "--depth", "5",
                        "--svg", folder / "a.svg"})["placements"];
  ASSERT_EQ(placements.size(), 23);
  for (std::size_t i = 1; i < placements.size(); ++i) {
    EXPECT_LE(placements[i]["score"], placements[i - 1]["score"]);
    EXPECT_NE(placements[i]["why"], "");
  }
  EXPECT_THAT(read_text_file(folder / "a.svg"), HasSubstr("&lt;script&gt;"));
}

// A deliberate change to the search or its weights records its new count here.
TEST(Commands, BenchVisitsThePinnedNumberOfNodes) {
  EXPECT_EQ(run_kiansom_json({"bench", "--threads", "1", "--depth", "12"})["nodes"], 220'643);
}

TEST(Commands, BenchRepeatsItsCountOnAnyInstructionSet) {
  const auto nodes = [] {
    return run_kiansom_json({"bench", "--depth", "8", "--hash", "1"})["nodes"];
  };
  const nlohmann::json usual = nodes();
  setenv("KIANSOM_PORTABLE", "1", 1);
  EXPECT_EQ(nodes(), usual);
  unsetenv("KIANSOM_PORTABLE");
}

TEST(Commands, TablesAreBuiltCountedProbedAndUsed) {
  const ScratchFolder folder;
  const std::string tables = folder / "tables";
  const std::string drawn = "W......./.W....../BB...BW. b slide";
  const ProgramRun missing =
      run_kiansom({"tablebase", "probe", "--position", drawn, "--tables", tables});
  EXPECT_EQ(missing.status, 1);
  EXPECT_THAT(missing.err, HasSubstr("no table of 6 stones"));
  setenv("KIANSOM_PORTABLE", "1", 1);
  run_kiansom_json({"tablebase", "build", "--max-stones", "6", "--tables", tables});
  unsetenv("KIANSOM_PORTABLE");
  EXPECT_EQ(run_kiansom_json({"tablebase", "verify", "--tables", tables})["complete"], true);
  EXPECT_EQ(run_kiansom_json({"tablebase", "stats", "--tables", tables})["slices"][0]["draw"],
            773'800);
  EXPECT_EQ(
      run_kiansom_json({"tablebase", "probe", "--position", drawn, "--tables", tables})["proven"],
      "draw");
  for (const char* command : {"analyse", "advise", "solve"}) {
    EXPECT_EQ(run_kiansom_json({command, "--position", drawn, "--tables", tables})["proven"],
              "draw");
  }
}

}  // namespace
}  // namespace kiansom::test
