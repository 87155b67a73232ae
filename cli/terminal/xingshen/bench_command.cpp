#include "cli/app/common/json.h"
#include "cli/app/common/table.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/commands.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/common/cpu.h"
#include "search/xingshen/analysis/benchmark.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

void run_bench(const Arguments& arguments) {
  constexpr int kMctsDepth = 5;
  const bool one_game =
      arguments.has("position") || arguments.has("moves") || arguments.has("record");
  const std::vector<Game> games =
      one_game ? std::vector{game_from(arguments)} : benchmark_games(rules_from(arguments));
  AnalysisRequest request{.engine = engine_from(arguments), .control = arguments.control()};
  request.limits.depth =
      arguments.integer("depth", 1, kMaxDepth)
          .value_or(request.engine == Engine::kMcts ? kMctsDepth : kBenchmarkDepth);
  std::vector<int> thread_counts = {request.control.threads};
  if (!arguments.has("threads") && request.control.threads > 1)
    thread_counts.insert(thread_counts.begin(), 1);

  Table table({{"threads", Align::kRight},
               {"nodes", Align::kRight},
               {"seconds", Align::kRight},
               {"nodes a second", Align::kRight}});
  Json runs = Json::array();
  for (const int threads : thread_counts) {
    request.control.threads = threads;
    const auto [nodes, seconds] = run_benchmark(games, request, hash_bytes_from(arguments));
    const auto rate = std::llround(static_cast<double>(nodes) / std::max(seconds, 1e-9));
    table.add_row({std::to_string(threads), format_count(nodes), fmt::format("{:.2f}", seconds),
                   format_count(rate)});
    runs.push_back(
        {{"nodes", nodes}, {"seconds", seconds}, {"nodes_per_second", rate}, {"threads", threads}});
    if (request.control.stopped()) break;
  }
  if (request.control.stopped()) warn("stopped early, so the last count is of part of the work");

  const std::string_view isa = best_isa() == Isa::kAvx2 ? "AVX2" : "portable";
  const std::string& rules = games.front().rules().name();
  if (arguments.json()) {
    Json json = runs.front();
    json.update(
        {{"rules", rules}, {"depth", *request.limits.depth}, {"code", isa}, {"runs", runs}});
    return print_json(json);
  }
  print_line(
      "{} position(s) to depth {}, {} rules, {} code.\n\n{}\nWith one thread, the node count is "
      "the same on every run.",
      games.size(), *request.limits.depth, rules, isa, table.text());
}

}  // namespace

Command bench_command() {
  return {.name = "bench",
          .aliases = {"benchmark"},
          .summary = "Time the search on a fixed set of positions.",
          .details =
              "It runs on one thread and then on all, unless --threads is given. The book and the "
              "tables are off.\nWith --position or --moves it times that position alone.",
          .options =
              joined({game_options(),
                      {{"depth", "PLIES", fmt::format("how deep (default: {})", kBenchmarkDepth)},
                       engine_option(),
                       threads_option(),
                       hash_option(),
                       json_option()}}),
          .examples = {"kiansom bench --rules da-san-qi --depth 12"},
          .run = run_bench};
}

}  // namespace kiansom::cli
