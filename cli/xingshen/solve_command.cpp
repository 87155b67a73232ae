#include <unistd.h>

#include "cli/common/terminal.h"
#include "cli/xingshen/analysis_json.h"
#include "cli/xingshen/board_text.h"
#include "cli/xingshen/commands.h"
#include "cli/xingshen/game_options.h"
#include "cli/xingshen/search_options.h"
#include "engine/xingshen/notation.h"
#include "search/analysis/solution.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

constexpr int kSolveHashMegabytes = 1024;

void run_solve(const Arguments& arguments) {
  const Game game = game_from(arguments);
  const Tablebase tables(game.rules(), table_root_from(arguments));
  const bool afresh = arguments.has("afresh") || arguments.has("no-symmetry");
  SolveRequest request{.limits = {.seconds = arguments.number("time", 0, 1e9)},
                       .solver = {.hash_bytes = hash_bytes_from(arguments, kSolveHashMegabytes),
                                  .use_symmetry = !arguments.has("no-symmetry"),
                                  .network = network_from(arguments)},
                       .use_book = !afresh && !arguments.has("no-book"),
                       .control = arguments.control()};
  if (!afresh && !tables.empty()) {
    // Tables may be shared from a folder that is read-only.
    const std::filesystem::path path = saved_proofs_path(tables);
    if (access(path.parent_path().c_str(), W_OK) == 0) request.solver.save_file = path;
  }

  const Solution solution = solve(tables, game.position(), request);
  if (arguments.json()) {
    Json json = game_json(game);
    json.update({{"proven", value_json(solution.value)},
                 {"best", solution.best ? Json(move_text(*solution.best)) : Json()},
                 {"nodes", solution.nodes},
                 {"seconds", solution.seconds}});
    return print_json(json);
  }
  const Side mover = game.position().side;
  print_line("{}", game_text(game));
  if (!solution.value) {
    print_line("Not proven yet.{}",
               request.solver.save_file
                   ? " The work is saved, and the same command goes on from it."
                   : "");
  } else if (solution.value == Value::kDraw) {
    print_line("Proven: best play draws.");
  } else {
    print_line("Proven: {} wins.", side_name(solution.value == Value::kWin ? mover : other(mover)));
  }
  if (solution.best) {
    print_line(
        "{}: {}.",
        solution.value == Value::kLoss ? "Every move loses; one try" : "A move that keeps this",
        narrate(game.rules(), game.position(), *solution.best));
  }
  print_line("{} nodes in {}.", format_count(solution.nodes), format_duration(solution.seconds));
}

}  // namespace

Command solve_command() {
  return {
      .name = "solve",
      .summary = "Prove the value of a position.",
      .details =
          "It searches the placing phase to its end in the tables of 'kiansom tablebase build'; "
          "without them\nit can prove only what is in the book, and short forced wins. Endless "
          "play counts as a draw.\nCostly proofs are saved beside the tables, so a stopped run "
          "goes on from there.",
      .options = joined({game_options(),
                         {tables_option(),
                          {"time", "SECONDS", "give up after this long (default: never)"},
                          {"no-book", "", "do not take the opening book's word"},
                          {"afresh", "", "use neither the book nor saved proofs, and save none"},
                          {"no-symmetry", "", "prove afresh, treating twin positions as different"},
                          threads_option(),
                          hash_option(kSolveHashMegabytes),
                          weights_option(),
                          json_option()}}),
      .examples = {R"(kiansom solve --position "BB.B..../WW...W../..B..... b slide")"},
      .run = run_solve};
}

}  // namespace kiansom::cli
