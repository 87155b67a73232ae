#include "search/xingshen/analysis/solution.h"

#include "engine/xingshen/moves.h"
#include "search/xingshen/analysis/analyser.h"
#include "search/xingshen/analysis/table_play.h"

namespace kiansom::xingshen {
namespace {

// What the book, or else a short search, can prove with the tables that there are.
Solution solve_by_search(const Tablebase& tables, const Game& game, const SolveRequest& request) {
  constexpr std::uint64_t kNodes = 30'000'000;
  Analyser analyser({.use_book = request.use_book,
                     .table_root = tables.root(),
                     .network = request.solver.network});
  const Analysis analysis = analyser.analyse(
      game,
      {.limits = {.seconds = request.limits.seconds, .nodes = kNodes}, .control = request.control});
  if (!analysis.proven) return {};
  return {analysis.proven, analysis.lines.front().move(), analysis.nodes};
}

Solution solve_by_tables(const Tablebase& tables, const Game& game, const SolveRequest& request) {
  const Position& position = game.position();
  if (position.phase == Phase::kSlide) {
    return {tables.required_value(position), perfect_move(tables, game), game.legal_moves().size()};
  }
  SolverOptions options = request.solver;
  options.check_saved = true;
  Solver solver(tables, options);
  if (request.use_book) solver.trust(Book::builtin(game.rules()));
  Solution solution{solver.value(position, request.limits, request.control)};
  if (solution.value)
    solution.best = solver.best_move(position, *solution.value, request.limits, request.control);
  solution.nodes = solver.nodes();
  solver.save();
  return solution;
}

}  // namespace

Solution solve(const Tablebase& tables, const Position& position, const SolveRequest& request) {
  if (const std::optional<Value> final = final_value(tables.rules(), position)) return {final};
  const Stopwatch stopwatch;
  RuleChoices endless = tables.rules().choices();
  endless.repetitions = endless.quiet_plies = 0;
  const Game game(Rules(endless), position);
  Solution solution;
  try {
    solution = solve_by_tables(tables, game, request);
  } catch (const MissingTable&) {
    solution = solve_by_search(tables, game, request);
    if (!solution.value) throw;
  }
  solution.seconds = stopwatch.seconds();
  return solution;
}

}  // namespace kiansom::xingshen
