#include "cli/app/xingshen/analysis_json.h"
#include "cli/app/xingshen/board_text.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/commands.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/proof_options.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/analysis/draw_rules.h"
#include "search/xingshen/analysis/solution.h"
#include "search/xingshen/analysis/table_play.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

// The value ignores the draw rules, but the move that is offered and the remarks do not.
std::pair<Solution, std::vector<Message>> solve_in_game(const Tablebase& tables, const Game& game,
                                                        const SolveRequest& request) {
  const Position& position = game.position();
  const auto is_decisive = [&](std::optional<Value> value) {
    return !game.result() && value.value_or(Value::kDraw) != Value::kDraw;
  };
  const Stopwatch clock;
  const std::optional<Analysis> analysis =
      position.phase == Phase::kSlide && is_decisive(tables.value(position))
          ? analyse_with_tables(tables, game, game.legal_moves(), 1)
          : std::nullopt;
  const Solution solution = analysis
                                ? Solution{tables.value(position), analysis->lines.front().move(),
                                           game.legal_moves().size(), clock.seconds()}
                                : solve(tables, position, request);
  if (analysis && !analysis->remarks.empty()) return {solution, analysis->remarks};
  const std::optional<Message> remark = is_decisive(solution.value)
                                            ? quiet_limit_remark(game.rules(), position, &tables)
                                            : std::nullopt;
  return {solution, remark ? std::vector{*remark} : std::vector<Message>()};
}

Message solution_words(const Solution& solution, Side mover, bool is_saved) {
  if (!solution.value) {
    return is_saved
               ? phrase("Not proven yet. The work is saved, and the same command goes on from it.")
               : phrase("Not proven yet.");
  }
  if (solution.value == Value::kDraw) return phrase("Proven: best play draws.");
  return phrase("Proven: {side} wins.",
                side_words(solution.value == Value::kWin ? mover : other(mover)));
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
      .control = proof_control(arguments)};
  if (!request.use_book || !Book::builtin(game.rules()).find(game.position()).value())
    prepare_tables(arguments, game);
  request.solver.network = proof_network_from(arguments, game);
  const Tablebase tables(game.rules(), table_root_from(arguments));
  if (!afresh && !tables.empty()) request.solver.save_file = saved_proofs_path(tables);
  request.solver.read_only = !can_save_proofs(tables);

  const auto [solution, remarks] = solve_in_game(tables, game, request);
  warn_of(remarks);
  if (arguments.json()) {
    Json json = game_json(game);
    json.update({{"proven", value_json(solution.value)},
                 {"best", solution.best ? Json(move_text(*solution.best)) : Json()},
                 {"nodes", solution.nodes},
                 {"seconds", solution.seconds},
                 {"notes", notes_json(remarks, json_voice())}});
    return print_json(json);
  }
  print_line(game_text(game, voice()));
  print_line(say(solution_words(solution, game.position().side,
                                request.solver.save_file && !request.solver.read_only)));
  if (solution.best) {
    const Message move = narration(game.rules(), game.position(), *solution.best);
    print_line(solution.value == Value::kLoss ? say("Every move loses; one try: {move}.", move)
                                              : say("A move that keeps this: {move}.", move));
  }
  print_line(say("{nodes} nodes in {time}.", format_count(solution.nodes),
                 duration_words(solution.seconds)));
}

}  // namespace

Command solve_command() {
  return {.name = "solve",
          .summary = say("Prove the value of a position."),
          .details = say("It searches the placing phase to its end in the tables of 'kiansom "
                         "tablebase build'; without them it can prove only what is in the book, "
                         "and short forced wins. Endless play counts as a draw. Costly proofs are "
                         "saved beside the tables, so a stopped run goes on from there."),
          .options = joined(
              {game_options(),
               {tables_option(),
                {"time", "SECONDS", say("give up after this long (default: never)")},
                {"no-book", "", say("do not take the opening book's word")},
                {"afresh", "", say("use neither the book nor saved proofs, and save none")},
                {"no-symmetry", "", say("prove afresh, treating twin positions as different")},
                {"plain", "", say("prove afresh by a slow search that has none of the shortcuts")},
                from_nothing_option(),
                threads_option(),
                {"hash", "MB",
                 say("memory for the search (default: {early} before ply 5, then {late})",
                     kProofHashMegabytes, kDefaultHashMegabytes)},
                weights_option(),
                json_option()}}),
          .examples = {R"(kiansom solve --position "BB.B..../WW...W../..B..... b slide")"},
          .run = run_solve};
}

}  // namespace kiansom::cli
