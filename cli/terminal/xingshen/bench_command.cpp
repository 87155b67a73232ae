#include "cli/app/common/json.h"
#include "cli/app/common/table.h"
#include "cli/app/xingshen/typed_board.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/commands.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/common/cpu.h"
#include "engine/xingshen/narration.h"
#include "search/xingshen/analysis/benchmark.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

void run_bench(const Arguments& arguments) {
  constexpr int kMctsDepth = 5;
  const bool one_game =
      start_field_given(arguments) || arguments.has("moves") || arguments.has("record");
  const std::vector<Game> games =
      one_game ? std::vector{game_from(arguments)} : benchmark_games(rules_from(arguments));
  AnalysisRequest request{.engine = engine_request(arguments), .control = arguments.control()};
  request.limits.depth =
      arguments.integer("depth", 1, kMaxDepth)
          .value_or(request.engine == Engine::kMcts ? kMctsDepth : kBenchmarkDepth);
  std::vector<int> thread_counts = {request.control.threads};
  if (!arguments.has("threads") && request.control.threads > 1)
    thread_counts.insert(thread_counts.begin(), 1);

  Table table({{say("threads"), Align::kRight},
               {say("nodes"), Align::kRight},
               {say("seconds"), Align::kRight},
               {say("nodes a second"), Align::kRight}});
  Json runs = Json::array();
  for (const int threads : thread_counts) {
    request.control.threads = threads;
    const auto [nodes, seconds] = run_benchmark(games, request, hash_bytes_from(arguments));
    const auto rate = std::llround(static_cast<double>(nodes) / std::max(seconds, 1e-9));
    table.add_row(
        {std::to_string(threads), format_count(nodes), format_fixed(seconds), format_count(rate)});
    runs.push_back(
        {{"nodes", nodes}, {"seconds", seconds}, {"nodes_per_second", rate}, {"threads", threads}});
    if (request.control.stopped()) break;
  }
  if (request.control.stopped())
    warn(say("stopped early, so the last count is of part of the work"));

  const Message isa = best_isa() == Isa::kAvx2 ? verbatim("AVX2") : term("code", "portable");
  const Rules& rules = games.front().rules();
  if (arguments.json()) {
    Json json = runs.front();
    json.update({{"rules", rules.name()},
                 {"depth", *request.limits.depth},
                 {"code", isa.english()},
                 {"runs", runs}});
    return print_json(json);
  }
  print_line(
      say(counted(games.size(), "{count} position to depth {depth}, {rules} rules, {kind} code.",
                  "{count} positions to depth {depth}, {rules} rules, {kind} code.", games.size(),
                  *request.limits.depth, rules_words(rules), isa)));
  print_line("\n" + table.text());
  print_line(say("With one thread, the node count is the same on every run."));
}

}  // namespace

Command bench_command() {
  return {
      .name = "bench",
      .aliases = {"benchmark"},
      .summary = say("Time the search on a fixed set of positions."),
      .details =
          say("It runs on one thread and then on all, unless --threads is given. The book and the "
              "tables are off. With --position or --moves it times that position alone."),
      .options = joined({game_options(),
                         {{"depth", "PLIES", say("how deep (default: {plies})", kBenchmarkDepth)},
                          engine_option(),
                          threads_option(),
                          hash_option(),
                          json_option()}}),
      .examples = {"kiansom bench --rules da-san-qi --depth 12"},
      .run = run_bench};
}

}  // namespace kiansom::cli
