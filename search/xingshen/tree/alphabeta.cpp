#include "search/xingshen/tree/alphabeta.h"

#include <deque>
#include <memory>
#include <mutex>

#include "search/xingshen/tree/tree_search.h"

namespace kiansom::xingshen {
namespace {

// Shallow iterations searched in full miss no short win. They are dear on an open board, though,
// where the end is far off; so there they are full only if no deeper one will follow.
int last_full_depth(const Position& position, const Limits& limits) {
  constexpr int kShallow = 6;
  const bool is_open = position.placements_left() > kShallow &&
                       std::min(position.own_material(), position.enemy_material()) > 8;
  return is_open && limits.depth.value_or(kMaxDepth) > kShallow ? 0 : kShallow;
}

// The deepest iteration that any thread has finished.
class SharedResult {
 public:
  SharedResult(const std::vector<Move>& moves, const AnalysisRequest& request, SharedSearch& shared)
      : request_(request), shared_(shared) {
    for (const Move move : moves) ranking_.push_back({.pv = {move}});
  }

  // The next depth to search, and all the moves in their present order.
  std::pair<int, std::vector<Variation>> next_iteration() {
    const std::scoped_lock lock(mutex_);
    return {shared_.finished_depth + 1, ranking_};
  }

  // `whole` is false for an iteration that was cut short after it had found a better move.
  void publish(int depth, std::vector<Variation> ranking, bool whole) {
    const std::scoped_lock lock(mutex_);
    if (depth <= shared_.finished_depth) return;
    ranking_ = std::move(ranking);
    if (!whole) return;
    shared_.finished_depth = depth;
    const Analysis now = analysis();
    const auto is_settled = [&](const Variation& line) {
      return line.proven && depth >= plies_to_end(line.score).value_or(0);
    };
    if (depth >= std::min(request_.limits.depth.value_or(kMaxDepth), kMaxDepth) ||
        std::ranges::all_of(now.lines, is_settled)) {
      shared_.budget.finish();
    }
    if (request_.on_update) request_.on_update(now);
  }

  [[nodiscard]] Analysis analysis() const {
    const auto shown = std::min<std::ptrdiff_t>(request_.lines, std::ssize(ranking_));
    return {.lines = {ranking_.begin(), ranking_.begin() + shown},
            .score = ranking_.front().score,
            .proven = ranking_.front().proven,
            .depth = shared_.finished_depth,
            .nodes = shared_.budget.nodes(),
            .seconds = shared_.budget.seconds()};
  }

 private:
  const AnalysisRequest& request_;
  SharedSearch& shared_;
  std::mutex mutex_;
  std::vector<Variation> ranking_;
};

template <Isa isa>
class RootSearch {
 public:
  RootSearch(const Game& game, const AnalysisRequest& request, SharedSearch& shared)
      : game_(game), request_(request), shared_(shared), tree_(game, shared) {}

  void deepen(SharedResult& result) {
    do {
      auto [depth, ranking] = result.next_iteration();
      depth_ = depth;
      tree_.begin_iteration(depth, !request_.exhaustive &&
                                       depth > last_full_depth(game_.position(), request_.limits));
      const bool changed_its_mind = rank(ranking);
      const bool whole = !tree_.abandoned();
      tree_.check_in();
      if (whole || changed_its_mind) result.publish(depth, std::move(ranking), whole);
    } while (!shared_.budget.finished());
  }

 private:
  // Gives the best `lines` moves exact scores and puts them first; the others need only be shown
  // to be no better. True if a single line has a new best move, which holds even if abandoned;
  // but not if that move loses, because the moves that were not reached may not.
  bool rank(std::vector<Variation>& ranking) {
    const Move former_best = ranking.front().move();
    std::deque<std::pair<Variation, bool>> waiting;  // with whether it has been put off already
    for (Variation& line : ranking) waiting.emplace_back(std::move(line), waiting.empty());
    ranking.clear();
    for (; !waiting.empty(); waiting.pop_front()) {
      auto& [line, put_off] = waiting.front();
      const PositionKey key = key_of(play(game_.rules(), game_.position(), line.move()));
      if (shared_.busy != nullptr && !put_off && shared_.busy->contains(key)) {
        waiting.emplace_back(std::move(line), true);
        continue;
      }
      if (shared_.busy != nullptr) shared_.busy->enter(key);
      const auto shown = std::min<std::ptrdiff_t>(request_.lines, std::ssize(ranking));
      const bool is_shown =
          score_above(line, shown == request_.lines ? ranking[shown - 1].score : -kInfinity);
      if (shared_.busy != nullptr) shared_.busy->leave(key);
      const auto place =
          std::find_if(ranking.begin(), ranking.begin() + shown,
                       [score = line.score](const Variation& it) { return it.score < score; });
      ranking.insert(is_shown ? place : ranking.end(), std::move(line));
    }
    return request_.lines == 1 && ranking.front().move() != former_best &&
           ranking.front().proven != Value::kLoss;
  }

  // Updates the line if it scores above `floor`, through windows that widen around its old score.
  bool score_above(Variation& line, Score floor) {
    constexpr Score kFirstMargin = 8;
    constexpr Score kWidestMargin = 500;
    const auto search = [&](Score alpha, Score beta) {
      return tree_.abandoned()
                 ? 0
                 : tree_.search_move(game_.position(), line.move(), depth_, alpha, beta);
    };
    if (floor > -kInfinity && search(floor, floor + 1) <= floor) return false;
    Score score = std::max(line.score, floor);
    Score alpha = kInfinity;
    Score beta = -kInfinity;
    for (Score margin = kFirstMargin; score <= alpha || score >= beta; margin *= 3) {
      const bool wide_open = depth_ < 4 || margin > kWidestMargin || is_decisive(score);
      if (score <= alpha) alpha = wide_open ? floor : std::max(score - margin, floor);
      if (score >= beta) beta = wide_open ? kInfinity : score + margin;
      score = search(alpha, beta);
      if (tree_.abandoned() || score <= floor) return false;
    }
    // A proof that an earlier iteration found stands, even if this one has pruned it away.
    if (line.proven && !is_decisive(score)) return line.score > floor;
    line = {.pv = tree_.line_after(line.move()), .score = score, .proven = proven_by(score)};
    return true;
  }

  const Game& game_;
  const AnalysisRequest& request_;
  SharedSearch& shared_;
  TreeSearch<isa> tree_;
  int depth_ = 0;
};

}  // namespace

Analysis search_alphabeta(const Game& game, const std::vector<Move>& moves,
                          const AnalysisRequest& request, TranspositionTable& table,
                          const Tablebase* tables) {
  SearchBudget budget(request.limits, request.control);
  const auto busy = request.control.threads > 1 ? std::make_unique<BusySet>() : nullptr;
  SharedSearch shared{network_for(game.rules(), request.network), table, tables, budget,
                      busy.get()};
  SharedResult result(moves, request, shared);
  table.age();
  run_search_workers(request.control.threads, budget, [&] {
    with_best_isa([&](auto isa) {
      std::make_unique<RootSearch<isa.value>>(game, request, shared)->deepen(result);
    });
  });
  return result.analysis();
}

}  // namespace kiansom::xingshen
