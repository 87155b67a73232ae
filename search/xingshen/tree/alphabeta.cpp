#include "search/xingshen/tree/alphabeta.h"

#include <deque>
#include <memory>
#include <mutex>
#include <numeric>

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
  void publish(int depth, std::vector<Variation> ranking, bool whole, bool is_selective) {
    const std::scoped_lock lock(mutex_);
    if (depth <= shared_.finished_depth) return;
    ranking_ = std::move(ranking);
    const std::vector<Variation> earlier =
        std::exchange(shown_, std::vector(ranking_.begin(), ranking_.begin() + shown_count()));
    if (is_selective) steady(earlier);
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
    return {.lines = shown_,
            .score = shown_.front().score,
            .proven = shown_.front().proven,
            .depth = shared_.finished_depth,
            .nodes = shared_.budget.nodes(),
            .seconds = shared_.budget.seconds()};
  }

 private:
  [[nodiscard]] std::ptrdiff_t shown_count() const {
    return std::min<std::ptrdiff_t>(request_.lines, std::ssize(ranking_));
  }

  // A selective search's score is that of one leaf, and swings from depth to depth. A running mean
  // foretells the result better than the deepest score alone.
  void steady(const std::vector<Variation>& earlier) {
    for (Variation& line : shown_) {
      const auto before = std::ranges::find(earlier, line.move(), &Variation::move);
      if (before != earlier.end() && !before->proven && !line.proven)
        line.score = std::midpoint(line.score, before->score);
    }
    std::ranges::stable_sort(shown_, std::greater(), &Variation::score);
  }

  const AnalysisRequest& request_;
  SharedSearch& shared_;
  std::mutex mutex_;
  std::vector<Variation> ranking_;
  std::vector<Variation> shown_;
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
      const bool is_selective =
          !request_.exhaustive && depth > last_full_depth(game_.position(), request_.limits);
      tree_.begin_iteration(depth, is_selective);
      const bool changed_its_mind = rank(ranking);
      const bool whole = !tree_.abandoned();
      tree_.check_in();
      if (whole || changed_its_mind)
        result.publish(depth, std::move(ranking), whole, is_selective && depth > 1);
    } while (!shared_.budget.finished());
  }

 private:
  // Gives the best `lines` moves exact scores and puts them first; the others need only be shown
  // to be no better. True if a single line has a new best move, which holds even if abandoned;
  // but not if that move loses, because the moves that were not reached may not.
  bool rank(std::vector<Variation>& ranking) {
    const Move former_best = ranking.front().move();
    const Score former_score = ranking.front().score;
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
          score_above(line, depth_for(line, former_score),
                      shown == request_.lines ? ranking[shown - 1].score : -kInfinity);
      if (shared_.busy != nullptr) shared_.busy->leave(key);
      const auto place =
          std::find_if(ranking.begin(), ranking.begin() + shown,
                       [score = line.score](const Variation& it) { return it.score < score; });
      ranking.insert(is_shown ? place : ranking.end(), std::move(line));
    }
    return request_.lines == 1 && ranking.front().move() != former_best &&
           ranking.front().proven != Value::kLoss;
  }

  // Of many lines, those matter most that may be the best, or may yet cross zero. So unless a depth
  // was asked for, the others lag behind.
  [[nodiscard]] int depth_for(const Variation& line, Score best) const {
    constexpr int kLeastDepth = 6;
    constexpr int kLongestLag = 8;
    constexpr Score kScorePerPly = 5;
    if (request_.lines == 1 || request_.exhaustive || request_.limits.depth || line.proven)
      return depth_;
    const Score distance = std::min(std::abs(line.score), best - line.score);
    const int lag = std::clamp((distance - 4) / kScorePerPly, 0, kLongestLag);
    return std::max(depth_ - lag, std::min(depth_, kLeastDepth));
  }

  // Updates the line if it scores above `floor`, through windows that widen around its old score.
  bool score_above(Variation& line, int depth, Score floor) {
    constexpr Score kFirstMargin = 8;
    constexpr Score kWidestMargin = 500;
    const auto search = [&](Score alpha, Score beta) {
      return tree_.abandoned()
                 ? 0
                 : tree_.search_move(game_.position(), line.move(), depth, alpha, beta);
    };
    if (floor > -kInfinity && search(floor, floor + 1) <= floor) return false;
    Score score = std::max(line.score, floor);
    Score alpha = kInfinity;
    Score beta = -kInfinity;
    for (Score margin = kFirstMargin; score <= alpha || score >= beta; margin *= 3) {
      const bool wide_open = depth < 4 || margin > kWidestMargin || is_decisive(score);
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
  const Network& network = network_for(game.rules(), request.network);  // before the clock starts
  SearchBudget budget(request.limits, request.control);
  const auto busy = request.control.threads > 1 ? std::make_unique<BusySet>() : nullptr;
  SharedSearch shared{network, table, tables, budget, busy.get()};
  SharedResult result(moves, request, shared);
  table.age();
  run_search_workers(request.control.threads, budget, [&] {
    if (budget.finished() && shared.finished_depth > 0) return;  // it has started too late
    with_best_isa([&](auto isa) {
      std::make_unique<RootSearch<isa.value>>(game, request, shared)->deepen(result);
    });
  });
  return result.analysis();
}

}  // namespace kiansom::xingshen
