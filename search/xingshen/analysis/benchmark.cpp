#include "search/xingshen/analysis/benchmark.h"

#include "engine/xingshen/notation.h"

namespace kiansom::xingshen {

std::vector<Game> benchmark_games(const Rules& rules) {
  std::vector<Game> games;
  for (const char* text :
       {"......../......../........ b place", "......../.B...W../...B.... w place",
        ".B.W...B/.....B../.W...... w place", "B..W..../.WB..B../....W... b place",
        ".W..B..W/B.W..B../..B...W. b place", "W..B.xBW/.W.W...B/..BBB... w place",
        "W.B..W.B/.B.W.B../W...W.B. b slide", ".W.BB.B./.W..B..W/.W.W.B.. w slide",
        "BW..W.B./..B..W../.W..B... b slide", "B.W.B.W./W.B.W.B./B.W.B.W. b slide"}) {
    games.emplace_back(rules, parse_position(rules, text));
  }
  return games;
}

BenchmarkResult run_benchmark(const std::vector<Game>& games, const AnalysisRequest& request,
                              std::size_t hash_bytes) {
  Analyser analyser({.hash_bytes = hash_bytes, .use_book = false});
  analyser.analyse(games.front(), {.limits = {.depth = 1}});  // so that its memory is not timed
  BenchmarkResult result;
  const int threads = request.control.threads;
  const Message task =
      counted(threads, "searching on {threads} thread", "searching on {threads} threads", threads);
  double done = 0;
  for (const Game& game : games) {
    request.control.report(task, done++, static_cast<double>(games.size()));
    if (request.control.stopped()) break;
    analyser.forget();
    const Analysis analysis = analyser.analyse(game, request);
    result.nodes += analysis.nodes;
    result.seconds += analysis.seconds;
  }
  return result;
}

}  // namespace kiansom::xingshen
