#include "search/xingshen/analysis/analyser.h"

#include <algorithm>
#include <utility>

#include "engine/xingshen/moves.h"
#include "engine/xingshen/narration.h"
#include "search/xingshen/analysis/chance.h"
#include "search/xingshen/analysis/draw_rules.h"
#include "search/xingshen/analysis/move_proofs.h"
#include "search/xingshen/analysis/proof_cost.h"
#include "search/xingshen/analysis/table_play.h"
#include "search/xingshen/eval/network.h"
#include "search/xingshen/eval/weights_file.h"
#include "search/xingshen/proof/solver.h"
#include "search/xingshen/tree/alphabeta.h"
#include "search/xingshen/tree/mcts.h"
#include "search/xingshen/tree/mcts_tree.h"
#include "search/xingshen/tree/transposition_table.h"

namespace kiansom::xingshen {
namespace {

std::vector<std::vector<Move>> move_groups(const Game& game, const std::vector<Move>& moves) {
  if (game.quiet_plies() == 0) return group_by_symmetry(game.rules(), game.position(), moves);
  // Twin moves differ once one of them may repeat an earlier position.
  std::vector<std::vector<Move>> alone;
  alone.reserve(moves.size());
  for (const Move move : moves) alone.push_back({move});
  return alone;
}

Analysis finished_game(const Game& game) {
  const std::optional<Value> value = final_value(game.rules(), game.position());
  return {.score = final_score(value.value_or(Value::kDraw), 0), .proven = value};
}

constexpr double kSolverShare = 0.85;

// Nothing if the proof would take much longer than that, and only rob the engine of its time.
std::optional<Limits> solver_limits(const Position& position, const AnalysisRequest& request) {
  constexpr std::uint64_t kNodesWithoutALimit = 4'000'000;
  constexpr int kMostEmptyAlwaysTried = 14;
  if (request.prove) return Limits();
  const Limits& limits = request.limits;
  Limits share;
  if (limits.seconds) share.seconds = *limits.seconds * kSolverShare;
  if (limits.nodes) share.nodes = std::llround(static_cast<double>(*limits.nodes) * kSolverShare);
  if (!limits.seconds && !limits.nodes) share.nodes = kNodesWithoutALimit;

  const ProofCost cost = usual_proof_cost(position, request.lines > 1, request.control.threads);
  const bool is_hopeless = (share.seconds && cost.seconds > 2 * *share.seconds) ||
                           (share.nodes && cost.nodes / 2 > *share.nodes);
  if (is_hopeless && position.placements_left() > kMostEmptyAlwaysTried) return std::nullopt;
  return share;
}

}  // namespace

Analyser::Analyser(AnalyserOptions options) : options_(std::move(options)) {}

Analyser::~Analyser() = default;

void Analyser::prepare() {
  if (table_) return;
  tree_.reset();
  table_ = std::make_unique<TranspositionTable>(options_.hash_bytes);
  table_->clear();
}

void Analyser::forget() {
  if (table_) table_->clear();
  solver_.reset();
}

void Analyser::adopt(const Rules& rules) {
  if (choices_ == rules.choices()) return;
  if (std::exchange(choices_, rules.choices())) forget();
  tables_ =
      options_.table_root ? std::make_unique<Tablebase>(rules, *options_.table_root) : nullptr;
  if (tables_ && tables_->empty()) tables_.reset();
}

Analysis Analyser::analyse(const Game& game, const AnalysisRequest& request) {
  if (game.result()) return finished_game(game);
  adopt(game.rules());
  if (std::exchange(solver_saves_, request.prove) != request.prove) solver_.reset();
  const std::vector<std::vector<Move>> groups =
      move_groups(game, request.only_moves.empty() ? game.legal_moves() : request.only_moves);
  const auto first_of = [](const std::vector<Move>& group) { return group.front(); };
  std::vector<Move> moves(groups.size());
  std::ranges::transform(groups, moves.begin(), first_of);

  const auto judged = [&] {
    Analysis analysis = judge(game, moves, request);
    for (Variation& line : analysis.lines) {
      const std::vector<Move>& group = *std::ranges::find(groups, line.move(), first_of);
      line.twins.assign(group.begin() + 1, group.end());
      known_moves(game.rules()).complete(game.position(), line);
    }
    warn_of_quiet_limit(analysis, game, tables_.get());
    const bool estimates = std::ranges::any_of(
        analysis.lines, [](const Variation& line) { return !line.proven || line.estimate; });
    if (estimates && request.network == nullptr && !options_.network) {
      if (auto remark = borrowed_weights_remark(game.rules()))
        analysis.add_remark(*std::move(remark));
    }
    return analysis;
  };
  try {
    return judged();
  } catch (const TableError& error) {
    forget();
    if (request.prove) throw;
    tables_.reset();
    Analysis analysis = judged();
    analysis.add_remark(error.message());
    return analysis;
  }
}

KnownMoves Analyser::known_moves(const Rules& rules) const {
  const Book* book = options_.use_book ? &Book::builtin(rules) : nullptr;
  return {rules, [this, book](const Position& position) -> std::optional<Value> {
            if (position.phase == Phase::kSlide)
              return tables_ ? tables_->value(position) : std::nullopt;
            if (solver_) return solver_->known(position).value();  // which trusts the book
            return book != nullptr ? book->find(position).value() : std::nullopt;
          }};
}

Analysis Analyser::judge(const Game& game, const std::vector<Move>& moves,
                         const AnalysisRequest& request) {
  if (tables_) {
    if (auto perfect = analyse_with_tables(*tables_, game, moves, request.lines))
      return *std::move(perfect);
  }
  if (game.position().phase == Phase::kSlide) {
    if (request.prove) require_tables(game);
    return run_engine(game, moves, request);
  }

  const Stopwatch stopwatch;
  const std::uint64_t nodes_before = solver_ ? solver_->nodes() : 0;
  MoveProofs proofs(game, moves);
  prove(proofs, game, request);
  if (options_.practical) proofs.weigh(known_moves(game.rules()));
  const double seconds = stopwatch.seconds();
  const std::uint64_t nodes = solver_ ? solver_->nodes() - nodes_before : 0;
  const auto completed = [&](Analysis analysis) {
    proofs.apply(analysis, request.lines);
    analysis.seconds += seconds;
    analysis.nodes += nodes;
    return analysis;
  };

  AnalysisRequest rest = request;
  // Cold tables can overrun, and the engine still gets its share.
  if (rest.limits.seconds && !request.prove)
    *rest.limits.seconds -= std::min(seconds, *rest.limits.seconds * kSolverShare);
  if (rest.limits.nodes && !request.prove)
    *rest.limits.nodes -= std::min(nodes, *rest.limits.nodes);
  if (request.on_update)
    rest.on_update = [&](const Analysis& now) { request.on_update(completed(now)); };
  // Proofs may reorder the engine's lines, so it must then score them all.
  if (proofs.any()) rest.lines = request.lines > 1 ? kAllMoves : proofs.lines_for_the_best();
  return completed(run_engine(game, request.lines > 1 ? moves : proofs.contenders(), rest));
}

void Analyser::require_tables(const Game& game) const {
  const int stones = most_sliding_stones(game.position());
  if (tables_ && tables_->complete_up_to() >= stones) return;
  throw MissingTable(clauses({phrase("a proof needs the {rules} tables up to {stones} stones",
                                     rules_words(game.rules()), stones),
                              Message(NextStep::kBuildTables)}));
}

void Analyser::prove(MoveProofs& proofs, const Game& game, const AnalysisRequest& request) {
  const Position& position = game.position();
  if (options_.use_book) {
    proofs.consult(Source::kBook, [&book = Book::builtin(game.rules())](const Position& it) {
      return book.find(it).value();
    });
  }
  if (request.prove && !proofs.open_positions().empty()) require_tables(game);
  if (!tables_) return;
  if (!solver_) {
    solver_ = std::make_unique<Solver>(
        *tables_, SolverOptions{.hash_bytes = options_.hash_bytes,
                                .save_file = saved_proofs_path(*tables_),
                                .network = options_.network,
                                .read_only = !request.prove || !can_save_proofs(*tables_),
                                .check_saved = request.prove});
    if (options_.use_book) solver_->trust(Book::builtin(game.rules()));
  }
  const auto consult_solver = [&] {
    proofs.consult(Source::kSolver, [&](const Position& it) { return solver_->known(it).value(); });
  };
  solver_->check_around(position);
  consult_solver();
  const std::optional<Limits> limits = solver_limits(position, request);
  if (limits && tables_->complete_up_to() >= most_sliding_stones(position)) {
    solver_->restart_clock();
    run_solver(proofs, position, *limits, request);
    consult_solver();
    if (options_.practical && proofs.all_lose() && request.only_moves.empty())
      prove_replies(game, *limits, request);
  }
}

// The toughest defence is known only when every reply to every move is. That is left out unless it
// is likely to be done in time.
void Analyser::prove_replies(const Game& game, const Limits& limits,
                             const AnalysisRequest& request) {
  constexpr double kSecondsWithoutALimit = 1;
  std::vector<Position> positions;
  ProofCost cost{};
  for (const std::vector<Move>& group : move_groups(game, game.legal_moves())) {
    const Position next = play(game.rules(), game.position(), group.front());
    const ProofCost more = usual_proof_cost(next, true, request.control.threads);
    cost = {cost.nodes + more.nodes, cost.seconds + more.seconds};
    for (const Move reply : legal_moves(game.rules(), next))
      positions.push_back(play(game.rules(), next, reply));
  }
  if (cost.seconds > limits.seconds.value_or(kSecondsWithoutALimit) ||
      cost.nodes > limits.nodes.value_or(cost.nodes)) {
    return;
  }
  solver_->values(positions, limits, request.control.part());
}

void Analyser::run_solver(MoveProofs& proofs, const Position& position, const Limits& limits,
                          const AnalysisRequest& request) {
  Control control = request.control;
  if (!request.prove) control.on_progress = nullptr;
  if (request.lines == 1 && !request.prove && request.only_moves.empty()) {
    // Not value(), which would check around the position again.
    const std::optional<Value> value = solver_->values({&position, 1}, limits, control).front();
    if (value) solver_->best_move(position, *value, limits, control);
    return;
  }
  // If the time runs out, the likeliest moves are the ones to have proven.
  const Rules& rules = tables_->rules();
  const Network& network = network_for(rules, options_.network.get());
  std::vector<Position> open = proofs.open_positions();
  std::ranges::stable_sort(open, {},
                           [&](const Position& it) { return network.evaluate(rules, it); });
  const std::vector<std::optional<Value>> values = solver_->values(open, limits, control);
  proofs.consult(Source::kSolver, [&](const Position& it) {
    const auto found = std::ranges::find(open, it);
    return found != open.end() ? values[found - open.begin()] : std::nullopt;
  });
  solver_->save();
}

Analysis Analyser::run_engine(const Game& game, const std::vector<Move>& moves,
                              AnalysisRequest request) {
  if (request.network == nullptr) request.network = options_.network.get();
  Analysis analysis;
  if (request.engine == Engine::kMcts) {
    table_.reset();
    if (!tree_) tree_ = std::make_unique<MctsTree>(options_.hash_bytes);
    analysis = search_mcts(game, moves, request, *tree_, tables_.get());
  } else {
    tree_.reset();
    if (!table_) table_ = std::make_unique<TranspositionTable>(options_.hash_bytes);
    analysis = search_alphabeta(game, moves, request, *table_, tables_.get());
  }
  for (Variation& line : analysis.lines)
    line.chance = chances_of(game.rules(), game.position(), line.score, request.engine).win;
  return analysis;
}

std::vector<Variation> lines_with_twins(const Game& game, const Analysis& analysis) {
  std::vector<Variation> lines;
  for (const Variation& line : analysis.lines) {
    lines.push_back(line);
    for (std::size_t i = 0; i < line.twins.size(); ++i) {
      Variation& twin = lines.emplace_back(line);
      twin.twins[i] = line.move();
      Symmetry symmetry = 0;
      while (!in_group(symmetry, game.rules().symmetries()) ||
             transformed(game.position(), symmetry) != game.position() ||
             transformed(line.move(), symmetry) != line.twins[i]) {
        ++symmetry;
      }
      for (Move& move : twin.pv) move = transformed(move, symmetry);
    }
  }
  return lines;
}

}  // namespace kiansom::xingshen
