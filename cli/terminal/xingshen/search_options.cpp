#include "cli/terminal/xingshen/search_options.h"

#include "cli/app/xingshen/analysis_text.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/game_options.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/eval/network.h"

namespace kiansom::cli {

using namespace xingshen;

std::vector<Option> limit_options(double default_seconds) {
  return {{"time", "SECONDS",
           say("search this long (default, with no other limit: {seconds})", default_seconds)},
          {"depth", "PLIES",
           say("search this deep (MCTS: {playouts} playouts for each ply)", kPlayoutsPerPly)},
          {"nodes", "N", say("search about this many positions")}};
}

Option engine_option() { return {"engine", "NAME", say("alphabeta (default) or mcts")}; }

Option hash_option(int default_megabytes) {
  return {"hash", "MB", say("memory for the search (default: {megabytes})", default_megabytes)};
}

std::size_t hash_bytes_from(const Arguments& arguments, int default_megabytes) {
  const std::size_t megabytes =
      arguments.integer("hash", 1, kMaxHashMegabytes).value_or(default_megabytes);
  return megabytes << 20;
}

Option weights_option() {
  return {"weights", "FILE", say("evaluate by weights from 'kiansom train'")};
}

std::shared_ptr<const Network> network_from(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.text("weights");
  return path ? Network::read(*path) : nullptr;
}

std::vector<Option> knowledge_options() {
  return {no_book_option(), no_tables_option(), tables_option()};
}

Option no_book_option() { return {"no-book", "", say("do not use the opening book")}; }

Option no_tables_option() { return {"no-tables", "", say("do not use the endgame tables")}; }

std::vector<Option> analyser_options() {
  return joined({{engine_option(),
                  {"exhaustive", "",
                   say("alpha-beta reduces and skips no move: slower, and exact to its depth")},
                  threads_option(),
                  {"seed", "N", say("accepted everywhere; neither engine uses random numbers")},
                  hash_option(),
                  weights_option()},
                 knowledge_options()});
}

AnalyserOptions analyser_options_from(const Arguments& arguments) {
  AnalyserOptions options{.hash_bytes = hash_bytes_from(arguments),
                          .use_book = !arguments.has("no-book"),
                          .network = network_from(arguments)};
  if (arguments.has("no-tables")) return options;
  options.table_root = table_root_from(arguments);
  std::error_code ignored;
  if (arguments.has("tables") && !std::filesystem::is_directory(*options.table_root, ignored)) {
    warn(say("there is no folder {folder}, so no tables are used", options.table_root->string()));
  }
  return options;
}

AnalysisRequest request_from(const Arguments& arguments, const Game& game, double default_seconds) {
  AnalysisRequest request = analysis_request(arguments, {default_seconds}, arguments.control());
  request.on_update = [&game](const Analysis& now) {
    const Variation& best = now.lines.front();
    show_status(say("depth {depth}  {score} for {side}  {nodes} nodes  {line}", now.depth,
                    score_words(best), side_words(game.position().side), format_count(now.nodes),
                    moves_text(best.pv)));
  };
  return request;
}

}  // namespace kiansom::cli
