// Both engines on one thread and on two. The time is the time to depth.
#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include "engine/xingshen/rule_file.h"
#include "search/xingshen/analysis/benchmark.h"

namespace kiansom::xingshen {
namespace {

void search(benchmark::State& state, Engine engine, int depth, bool empty_board_only) {
  std::vector<Game> games = benchmark_games(builtin_rules("da-san-qi"));
  if (empty_board_only) games.erase(games.begin() + 1, games.end());
  const AnalysisRequest request{.limits = {.depth = depth},
                                .engine = engine,
                                .control = {.threads = static_cast<int>(state.range(0))}};
  double nodes = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const BenchmarkResult result = run_benchmark(games, request, AnalyserOptions().hash_bytes);
    state.SetIterationTime(result.seconds);
    nodes += static_cast<double>(result.nodes);
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  state.counters["nodes"] = {nodes, benchmark::Counter::kIsRate};
  state.counters["peak_MB"] = static_cast<double>(usage.ru_maxrss) / 1024;
}

void on_one_and_two_threads(benchmark::internal::Benchmark* suite) {
  suite->ArgName("threads")->Arg(1)->Arg(2)->UseManualTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(search, alphabeta_empty_board, Engine::kAlphaBeta, 18, true)
    ->Apply(on_one_and_two_threads);
BENCHMARK_CAPTURE(search, alphabeta_ten_positions, Engine::kAlphaBeta, kBenchmarkDepth, false)
    ->Apply(on_one_and_two_threads);
BENCHMARK_CAPTURE(search, mcts_empty_board, Engine::kMcts, 20, true)->Apply(on_one_and_two_threads);

}  // namespace
}  // namespace kiansom::xingshen
