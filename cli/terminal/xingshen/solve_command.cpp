#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/analysis_json.h"
#include "cli/terminal/xingshen/board_text.h"
#include "cli/terminal/xingshen/commands.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/proof_options.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/analysis/draw_rules.h"
#include "search/xingshen/analysis/solution.h"
#include "search/xingshen/analysis/table_play.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

// The value ignores the draw rules, but the move that is offered and the notes do not.
std::vector<std::string> heed_draw_rules(const Tablebase& tables, const Game& game,
                                         Solution& solution) {
  if (game.result() || solution.value.value_or(Value::kDraw) == Value::kDraw) return {};
  if (game.position().phase == Phase::kSlide) {
    if (const auto analysis = analyse_with_tables(tables, game, game.legal_moves(), 1)) {
      solution.best = analysis->lines.front().move();
      if (!analysis->notes.empty()) return analysis->notes;
    }
  }
  const auto warning = quiet_limit_warning(game.rules(), game.position(), &tables);
  return warning ? std::vector{*warning} : std::vector<std::string>();
}

void run_solve(const Arguments& arguments) {
  const Game game = game_from(arguments);
  const bool afresh =
      arguments.has("afresh") || arguments.has("no-symmetry") || arguments.has("plain");
  SolveRequest request{
      .limits = {.seconds = arguments.number("time", 0, 1e9)},
      .solver = {.hash_bytes = hash_bytes_from(arguments, usual_proof_megabytes(game)),
                 .use_symmetry = !arguments.has("no-symmetry"),
                 .plain = arguments.has("plain")},
      .use_book = !afresh && !arguments.has("no-book"),
      .control = arguments.control()};
  if (!request.use_book || !Book::builtin(game.rules()).find(game.position()).value())
    prepare_tables(arguments, game);
  request.solver.network = proof_network_from(arguments, game);
  const Tablebase tables(game.rules(), table_root_from(arguments));
  if (!afresh && !tables.empty()) request.solver.save_file = saved_proofs_path(tables);
  request.solver.read_only = !can_save_proofs(tables);

  Solution solution = solve(tables, game.position(), request);
  const std::vector<std::string> notes = heed_draw_rules(tables, game, solution);
  for (const std::string& note : notes) warn(note);
  if (arguments.json()) {
    Json json = game_json(game);
    json.update({{"proven", value_json(solution.value)},
                 {"best", solution.best ? Json(move_text(*solution.best)) : Json()},
                 {"nodes", solution.nodes},
                 {"seconds", solution.seconds},
                 {"notes", notes}});
    return print_json(json);
  }
  const Side mover = game.position().side;
  print_line("{}", game_text(game));
  if (!solution.value) {
    print_line("Not proven yet.{}",
               request.solver.save_file && !request.solver.read_only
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
      .options =
          joined({game_options(),
                  {tables_option(),
                   {"time", "SECONDS", "give up after this long (default: never)"},
                   {"no-book", "", "do not take the opening book's word"},
                   {"afresh", "", "use neither the book nor saved proofs, and save none"},
                   {"no-symmetry", "", "prove afresh, treating twin positions as different"},
                   {"plain", "", "prove afresh by a slow search that has none of the shortcuts"},
                   from_nothing_option(),
                   threads_option(),
                   {"hash", "MB",
                    fmt::format("memory for the search (default: {} before ply 5, then {})",
                                kProofHashMegabytes, kDefaultHashMegabytes)},
                   weights_option(),
                   json_option()}}),
      .examples = {R"(kiansom solve --position "BB.B..../WW...W../..B..... b slide")"},
      .run = run_solve};
}

}  // namespace kiansom::cli
