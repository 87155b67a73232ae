#include "search/analysis/analyser.h"

#include <algorithm>
#include <utility>

#include "engine/xingshen/moves.h"
#include "search/analysis/table_play.h"
#include "search/solver/solver.h"
#include "search/xingshen/alphabeta.h"
#include "search/xingshen/mcts.h"
#include "search/xingshen/mcts_tree.h"
#include "search/xingshen/transposition_table.h"

namespace kiansom::xingshen {
namespace {

std::vector<std::vector<Move>> move_groups(const Game& game) {
  const std::vector<Move> moves = game.legal_moves();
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

// The solver gets half of the limits, and a modest number of nodes if only the depth is limited.
Limits solver_share(const Limits& limits) {
  constexpr std::uint64_t kNodesWithoutALimit = 4'000'000;
  Limits share;
  if (limits.seconds) share.seconds = *limits.seconds / 2;
  if (limits.nodes) share.nodes = *limits.nodes / 2;
  if (!limits.seconds && !limits.nodes) share.nodes = kNodesWithoutALimit;
  return share;
}

}  // namespace

// The values that the book and the solver have for a placing position and its moves.
class Analyser::Proofs {
 public:
  Proofs(const Game& game, const std::vector<Move>& moves) : game_(game) {
    for (const Move move : moves) moves_.push_back({move});
  }

  // Asks `value_of(position)` about whatever is still open.
  template <typename Oracle>
  void consult(Source source, Oracle value_of) {
    if (!root_) root_ = value_of(game_.position());
    for (ProvenMove& it : moves_) {
      if (it.value) continue;
      const Position next = play(game_.rules(), game_.position(), it.move);
      const std::optional<Value> value =
          root_ == Value::kLoss ? seen_from(game_.position(), next, *root_) : value_of(next);
      if (value) it = {it.move, seen_from(game_.position(), next, *value), source};
    }
  }

  [[nodiscard]] bool any() const {
    return std::ranges::any_of(moves_, [](const ProvenMove& it) { return it.value.has_value(); });
  }

  // The moves that may still be the best.
  [[nodiscard]] std::vector<Move> contenders() const {
    const auto moves_where = [&](auto test) {
      std::vector<Move> moves;
      for (const ProvenMove& it : moves_) {
        if (test(it.value)) moves.push_back(it.move);
      }
      return moves;
    };
    for (const std::vector<Move>& moves :
         {moves_where(
              [&](auto value) { return value == Value::kWin || (root_ && value == root_); }),
          moves_where([](auto value) { return value != Value::kLoss; })}) {
      if (!moves.empty()) return moves;
    }
    return moves_where([](auto) { return true; });
  }

  // Puts proofs in the place of estimates. The estimates still order moves of the same value.
  void apply(Analysis& analysis, int lines) const {
    for (Variation& line : analysis.lines) {
      const ProvenMove& known = *std::ranges::find(moves_, line.move(), &ProvenMove::move);
      if (!known.value || line.proven) continue;
      line.estimate = line.score;
      line.score = proven_score(*known.value, 1);
      line.proven = known.value;
      line.source = known.source;
    }
    std::ranges::stable_sort(analysis.lines, std::greater(), &Variation::score);
    if (std::ssize(analysis.lines) > lines) analysis.lines.resize(lines);
    const Variation& best = analysis.lines.front();
    const bool all_known =
        std::ranges::all_of(moves_, [](const ProvenMove& it) { return it.value.has_value(); });
    // A drawn move does not prove a drawn position while another move may win.
    const bool may_do_better = best.proven == Value::kDraw && root_ != Value::kDraw && !all_known;
    analysis.score = best.score;
    analysis.proven = may_do_better ? std::nullopt : best.proven;
  }

 private:
  struct ProvenMove {
    Move move;
    std::optional<Value> value;
    Source source = Source::kSearch;
  };

  const Game& game_;
  std::optional<Value> root_;
  std::vector<ProvenMove> moves_;
};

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
  book_ = nullptr;
  tables_ =
      options_.table_root ? std::make_unique<Tablebase>(rules, *options_.table_root) : nullptr;
  if (tables_ && tables_->empty()) tables_.reset();
}

Analysis Analyser::analyse(const Game& game, const AnalysisRequest& request) {
  if (game.result()) return finished_game(game);
  adopt(game.rules());
  const std::vector<std::vector<Move>> groups = move_groups(game);
  const auto first_of = [](const std::vector<Move>& group) { return group.front(); };
  std::vector<Move> moves(groups.size());
  std::ranges::transform(groups, moves.begin(), first_of);

  Analysis analysis;
  try {
    analysis = judge(game, moves, request);
  } catch (const TableError& error) {
    forget();
    tables_.reset();
    analysis = judge(game, moves, request);
    analysis.notes.emplace_back(error.what());
  }
  for (Variation& line : analysis.lines) {
    const std::vector<Move>& group = *std::ranges::find(groups, line.move(), first_of);
    line.twins.assign(group.begin() + 1, group.end());
  }
  return analysis;
}

Analysis Analyser::judge(const Game& game, const std::vector<Move>& moves,
                         const AnalysisRequest& request) {
  if (tables_) {
    if (auto perfect = analyse_with_tables(*tables_, game, moves, request.lines))
      return *std::move(perfect);
  }
  if (game.position().phase == Phase::kSlide) return run_engine(game, moves, request);

  const Stopwatch stopwatch;
  const std::uint64_t nodes_before = solver_ ? solver_->nodes() : 0;
  Proofs proofs(game, moves);
  prove(proofs, game, request);
  const double seconds = stopwatch.seconds();
  const std::uint64_t nodes = solver_ ? solver_->nodes() - nodes_before : 0;
  const auto completed = [&](Analysis analysis) {
    proofs.apply(analysis, request.lines);
    analysis.seconds += seconds;
    analysis.nodes += nodes;
    return analysis;
  };

  AnalysisRequest rest = request;
  // Unpacking the book or cold tables can overrun, and the engine still gets its half.
  if (rest.limits.seconds) *rest.limits.seconds -= std::min(seconds, *rest.limits.seconds / 2);
  if (rest.limits.nodes) *rest.limits.nodes -= std::min(nodes, *rest.limits.nodes);
  if (request.on_update)
    rest.on_update = [&](const Analysis& now) { request.on_update(completed(now)); };
  // Proofs may reorder the engine's lines, so it must then score them all.
  if (proofs.any() && request.lines > 1) rest.lines = kAllMoves;
  return completed(run_engine(game, request.lines > 1 ? moves : proofs.contenders(), rest));
}

void Analyser::prove(Proofs& proofs, const Game& game, const AnalysisRequest& request) {
  if (options_.use_book) {
    book_ = &Book::builtin(game.rules());
    proofs.consult(Source::kBook,
                   [&](const Position& position) { return book_->find(position).value(); });
  }
  const int most_stones = kPoints - std::max(1, count(game.position().covered));
  if (!tables_ || tables_->complete_up_to() < most_stones) return;
  // Earlier positions take much longer than a user waits, so trying would only rob the engine of
  // its time.
  constexpr int kMostEmptyToProve = 14;
  if (game.position().placements_left() > kMostEmptyToProve) return;

  if (!solver_) {
    solver_ = std::make_unique<Solver>(
        *tables_, SolverOptions{.hash_bytes = options_.hash_bytes, .network = options_.network});
    if (book_ != nullptr) solver_->trust(*book_);
  }
  solver_->restart_clock();
  const Limits limits = solver_share(request.limits);
  const Control control{.threads = request.control.threads, .stop = request.control.stop};
  const std::optional<Value> value = solver_->value(game.position(), limits, control);
  if (value) solver_->best_move(game.position(), *value, limits, control);
  proofs.consult(Source::kSolver, [&](const Position& position) {
    return request.lines > 1 ? solver_->value(position, limits, control)
                             : solver_->known(position).value();
  });
}

Analysis Analyser::run_engine(const Game& game, const std::vector<Move>& moves,
                              AnalysisRequest request) {
  if (request.network == nullptr) request.network = options_.network.get();
  if (request.engine == Engine::kMcts) {
    table_.reset();
    if (!tree_) tree_ = std::make_unique<MctsTree>(options_.hash_bytes);
    return search_mcts(game, moves, request, *tree_, tables_.get());
  }
  tree_.reset();
  if (!table_) table_ = std::make_unique<TranspositionTable>(options_.hash_bytes);
  return search_alphabeta(game, moves, request, *table_, tables_.get());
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
