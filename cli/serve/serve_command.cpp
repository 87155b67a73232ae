#include "cli/serve/commands.h"
#include "cli/serve/web_server.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom::cli {
namespace {

constexpr int kServedHashMegabytes = 16;

void run_serve(const Arguments& arguments) {
  ServerSettings settings{.port = arguments.integer("port", 0, 65535)};
  settings.host = trim(folded_text(arguments.text("host").value_or(settings.host)));
  if (settings.host.empty()) throw InputError("--host is empty");
  settings.max_seconds = arguments.number("max-time", 0.1, 600).value_or(settings.max_seconds);
  for (const std::string& name : arguments.texts("allow-host")) {
    settings.other_names.push_back(folded_text(name));
  }
  xingshen::AnalyserOptions options = analyser_options_from(arguments);
  options.hash_bytes = hash_bytes_from(arguments, kServedHashMegabytes);

  std::vector<Route> routes = board_routes(options, settings.max_seconds);
  for (Route& route : odds_routes()) routes.push_back(std::move(route));
  serve(settings, routes, catch_interrupt(), [&](const std::string& address) {
    if (!settings.is_loopback()) warn("anyone who can reach this machine can use the board");
    print_line("The board is at {}\nCtrl-C stops the server.", address);
  });
}

}  // namespace

Command serve_command() {
  return {
      .name = "serve",
      .summary = "Open the web board: play, learn and explore all three games in a browser.",
      .options = {{"port", "N",
                   fmt::format("0 for any (default: the first that is free from {})",
                               kDefaultPort)},
                  {"host", "ADDRESS", "listen here; 0.0.0.0 for everywhere (default: 127.0.0.1)"},
                  {"allow-host", "NAME", "another name by which browsers reach the server", true},
                  {"max-time", "SECONDS",
                   fmt::format("the longest search (default: {})", ServerSettings().max_seconds)},
                  hash_option(kServedHashMegabytes),
                  {"no-book", "", "do not use the opening book"},
                  {"no-tables", "", "do not use the endgame tables"},
                  tables_option()},
      .examples = {"kiansom serve --port 8000"},
      .run = run_serve};
}

}  // namespace kiansom::cli
