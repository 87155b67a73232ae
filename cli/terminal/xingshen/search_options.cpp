#include "cli/terminal/xingshen/search_options.h"

#include <limits>

#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/analysis_text.h"
#include "cli/terminal/xingshen/game_options.h"
#include "engine/common/error.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/eval/network.h"

namespace kiansom::cli {

using namespace xingshen;

std::vector<Option> limit_options(double default_seconds) {
  return {{"time", "SECONDS",
           fmt::format("search this long (default, with no other limit: {})", default_seconds)},
          {"depth", "PLIES",
           fmt::format("search this deep (MCTS: {} playouts for each ply)", kPlayoutsPerPly)},
          {"nodes", "N", "search about this many positions"}};
}

Limits limits_from(const Arguments& arguments, double default_seconds) {
  constexpr double kYear = 365 * 24 * 3600;
  Limits limits{.seconds = arguments.number("time", 0, kYear),
                .depth = arguments.integer("depth", 1, kMaxDepth),
                .nodes = arguments.count("nodes", 1, std::numeric_limits<std::int64_t>::max())};
  if (!limits.seconds && !limits.depth && !limits.nodes) limits.seconds = default_seconds;
  return limits;
}

Option engine_option() { return {"engine", "NAME", "alphabeta (default) or mcts"}; }

Engine engine_from(const Arguments& arguments) {
  return static_cast<Engine>(arguments.choice("engine", {"alphabeta", "mcts"}).value_or(0));
}

Option hash_option(int default_megabytes) {
  return {"hash", "MB", fmt::format("memory for the search (default: {})", default_megabytes)};
}

std::size_t hash_bytes_from(const Arguments& arguments, int default_megabytes) {
  const std::size_t megabytes =
      arguments.integer("hash", 1, kMaxHashMegabytes).value_or(default_megabytes);
  return megabytes << 20;
}

Option weights_option() { return {"weights", "FILE", "evaluate by weights from 'kiansom train'"}; }

std::shared_ptr<const Network> network_from(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.text("weights");
  return path ? Network::read(*path) : nullptr;
}

std::vector<Option> analyser_options() {
  return {
      engine_option(),
      {"exhaustive", "", "alpha-beta reduces and skips no move: slower, and exact to its depth"},
      threads_option(),
      {"seed", "N", "accepted everywhere; neither engine uses random numbers"},
      hash_option(),
      weights_option(),
      {"no-book", "", "do not use the opening book"},
      {"no-tables", "", "do not use the endgame tables"},
      tables_option()};
}

AnalyserOptions analyser_options_from(const Arguments& arguments) {
  AnalyserOptions options{.hash_bytes = hash_bytes_from(arguments),
                          .use_book = !arguments.has("no-book"),
                          .network = network_from(arguments)};
  if (arguments.has("no-tables")) return options;
  options.table_root = table_root_from(arguments);
  std::error_code ignored;
  if (arguments.has("tables") && !std::filesystem::is_directory(*options.table_root, ignored)) {
    warn(fmt::format("there is no folder {}, so no tables are used", options.table_root->string()));
  }
  return options;
}

AnalysisRequest request_from(const Arguments& arguments, const Game& game, double default_seconds) {
  (void)arguments.seed();  // checks it
  return {.limits = limits_from(arguments, default_seconds),
          .engine = engine_from(arguments),
          .exhaustive = arguments.has("exhaustive"),
          .control = arguments.control(),
          .on_update = [&game](const Analysis& now) {
            show_status(fmt::format("depth {}  {} for {}  {} nodes  {}", now.depth,
                                    score_text(now.lines.front()), side_name(game.position().side),
                                    format_count(now.nodes), moves_text(now.lines.front().pv)));
          }};
}

}  // namespace kiansom::cli
