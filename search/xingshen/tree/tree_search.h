// One thread's principal variation search.
//
// It reduces and skips moves, yet a decisive score is a proof. A node may skip a move only once
// another is known not to lose; a reduced move is still searched, and a loss found with less depth
// is still a loss; and every guess is an evaluation, which is never decisive. So behind a decisive
// score, each move of the losing side has been followed to a finished game or a table.
#pragma once

#include <absl/container/inlined_vector.h>

#include <atomic>
#include <span>
#include <vector>

#include "search/xingshen/tables/tablebase.h"
#include "search/xingshen/tree/busy_set.h"
#include "search/xingshen/tree/draw_tracker.h"
#include "search/xingshen/tree/move_order.h"
#include "search/xingshen/tree/nearby_table.h"
#include "search/xingshen/tree/pruning.h"
#include "search/xingshen/tree/quiescence.h"
#include "search/xingshen/tree/search_budget.h"

namespace kiansom::xingshen {

// What the threads of one search have in common.
struct SharedSearch {
  const Network& network;
  TranspositionTable& table;
  const Tablebase* tables;  // may be null
  SearchBudget& budget;
  BusySet* busy;  // null with one thread
  std::atomic<int> finished_depth = 0;
};

template <Isa isa>
class TreeSearch {
 public:
  TreeSearch(const Game& game, SharedSearch& shared)
      : rules_(game.rules()), shared_(shared), draws_(game), quiescence_(rules_, shared.network) {}

  // The search gives up as soon as any thread has finished this depth. Depth 1 is never given up,
  // so that there is always a move to answer with.
  void begin_iteration(int depth, bool selective) {
    iteration_ = depth;
    selective_ = selective;
    abandoned_ = false;
    nearby_->age();
    check_in();
  }
  // Once this is true, scores mean nothing.
  [[nodiscard]] bool abandoned() const { return abandoned_; }

  // The score of a root move, searched `depth` plies deep with the move itself.
  Score search_move(const Position& root, Move move, int depth, Score alpha, Score beta) {
    return CompiledFor<isa>::call([&] {
      return beta - alpha > 1 ? descend<true>(root, {move}, depth - 1, alpha, beta, 1)
                              : descend<false>(root, {move}, depth - 1, alpha, beta, 1);
    });
  }

  // The line that the last search_move found, if its score fell within its window.
  [[nodiscard]] std::vector<Move> line_after(Move move) const {
    std::vector<Move> line = {move};
    line.insert(line.end(), lines_[1].moves.begin(), lines_[1].moves.begin() + lines_[1].length);
    return line;
  }

  // Reports the nodes visited, and sees whether to go on.
  void check_in() {
    constexpr std::uint64_t kNodesBetweenChecks = 2048;
    shared_.budget.spend(std::exchange(quiescence_.nodes, 0));
    // A table probe can wait for the disk, so with tables the clock is read more often.
    allowance_ =
        shared_.budget.allowance(kNodesBetweenChecks / (shared_.tables != nullptr ? 8 : 1));
    abandoned_ =
        iteration_ > 1 && (shared_.budget.finished() ||
                           shared_.finished_depth.load(std::memory_order_relaxed) >= iteration_);
  }

 private:
  // Near the leaves a cache miss costs more than the shared table saves, so each thread keeps a
  // small table of its own for them; and at the last ply not even that pays.
  static constexpr int kLeastStoredDepth = 2;
  static constexpr int kLeastSharedDepth = 5;
  // Placements are quick to evaluate together, and are always ordered so. Slides are, from here.
  static constexpr int kLeastJudgedDepth = 3;
  // Threads that split smaller subtrees search more nodes between them, not fewer.
  static constexpr int kLeastSplitDepth = 6;
  // Twin positions are common only while the board is nearly empty.
  static constexpr int kLeastEmptyForSymmetry = 14;

  // In place of an evaluation that has not been made.
  static constexpr Score kUnknown = kInfinity;

  struct PrincipalLine {
    int length = 0;
    std::array<Move, kMaxPly> moves;
  };

  struct RankedMove {
    Move move;
    int rank = 0;
    int reduction = 0;
    Score evaluation = kUnknown;  // for the side that makes it
    PositionKey key = 0;          // of the position after it, where threads share the node
  };
  using PutOffMoves = absl::InlinedVector<RankedMove, 4>;

  struct TableKey {
    PositionKey key = 0;
    Symmetry symmetry = 0;
  };

  [[nodiscard]] TableKey table_key(const Position& position) const {
    if (position.placements_left() < kLeastEmptyForSymmetry) return {key_of(position)};
    const auto [boards, symmetry] = canonical(position.boards(), rules_.symmetries());
    return {key_of(boards, position.phase), symmetry};
  }

  // Plays the move and scores it for the side that played it. `ply` and `depth` are the child's.
  template <bool on_pv>
  [[gnu::always_inline]] Score descend(const Position& position, const RankedMove& ranked,
                                       int depth, Score alpha, Score beta, int ply) {
    const Move move = ranked.move;
    const Position next = play(rules_, position, move);
    const ChildWindow window(position, next, alpha, beta);
    // A move that was evaluated has been counted.
    const bool is_new = ranked.evaluation == kUnknown;
    const Score evaluation = is_new ? kUnknown : seen_from(position, next, ranked.evaluation);
    quiescence_.nodes += is_new ? 1 : 0;
    if (selective_) depth += extension(position);
    if (on_pv) lines_[ply].length = 0;
    Score score = 0;
    if (const std::optional<Value> final = final_value(rules_, next)) {
      score = final_score(*final, ply);
    } else if (draws_.draws(position, move, next, ply)) {
      score = 0;
    } else if (const std::optional<Value> known = table_value(next)) {
      score = proven_score(*known, ply);
    } else if (depth <= 0) {
      score =
          quiescence_.search_from(evaluate(next, evaluation), next, window.alpha, window.beta, ply);
    } else {
      last_moves_[ply] = move;
      score = CompiledFor<isa>::call(Recurse<on_pv>{this}, &next, evaluation, depth, window.alpha,
                                     window.beta, ply);
    }
    return seen_from(position, next, score);
  }

  [[gnu::always_inline]] [[nodiscard]] Score evaluate(const Position& position, Score known) const {
    return known != kUnknown ? known : shared_.network.evaluate(rules_, position);
  }

  [[nodiscard]] std::optional<Value> table_value(const Position& position) const {
    if (shared_.tables == nullptr || position.phase != Phase::kSlide) return std::nullopt;
    return shared_.tables->value(position);
  }

  template <bool on_pv>
  struct Recurse {
    TreeSearch* self;
    [[gnu::always_inline]] Score operator()(const Position* position, Score evaluation, int depth,
                                            Score alpha, Score beta, int ply) const {
      return self->search<on_pv>(*position, evaluation, depth, alpha, beta, ply);
    }
  };

  // What the move loop needs to know about its node.
  struct Node {
    const Position& position;
    const Outlook& outlook;
    int depth;
    int ply;
    Score alpha;
    Score beta;
    // No quiet move is expected to score above this; kInfinity where none may be skipped.
    Score quiet_ceiling = kInfinity;
    Score best = -kInfinity;
    MoveHint best_move;
  };

  template <bool on_pv>
  [[gnu::always_inline]] Score search(const Position& position, Score evaluation, int depth,
                                      Score alpha, Score beta, int ply) {
    if (quiescence_.nodes >= allowance_) check_in();
    if (abandoned_) return 0;
    // No line from here can beat a quicker win that is already known.
    if (alpha >= kWinScore - ply - 1) return alpha;
    if (beta <= -kWinScore + ply + 1) return beta;

    const bool uses_table = depth >= kLeastStoredDepth && !draws_.limit_within(depth, ply);
    const TableKey where = uses_table ? table_key(position) : TableKey{};
    TranspositionTable& table = depth >= kLeastSharedDepth ? shared_.table : *nearby_;
    if (uses_table) table.prefetch(where.key);

    const Pruning pruning(position, depth);
    const bool may_prune = !on_pv && selective_ && !is_decisive(beta);
    if (may_prune) {
      evaluation = evaluate(position, evaluation);
      if (pruning.floor(evaluation) >= beta) return evaluation;
    }

    MoveHint hint;
    std::optional<Stored> stored = uses_table ? table.find(where.key) : std::nullopt;
    if (!stored && uses_table && depth >= kLeastSharedDepth) stored = nearby_->find(where.key);
    if (stored) {
      const Score score = delayed(stored->score, ply);
      if (!on_pv && stored->depth >= depth && stored->decides(score, alpha, beta)) return score;
      hint = stored->move.transformed(inverse(where.symmetry));
    }

    if (may_prune && evaluation >= beta && pruning.tries_shallow_search()) {
      const Score bar = beta + pruning.shallow_margin();
      const Score score = CompiledFor<isa>::call(Recurse<false>{this}, &position, evaluation,
                                                 pruning.shallow_depth(), bar - 1, bar, ply);
      if (score >= bar) return is_decisive(score) ? score : score - pruning.shallow_margin();
    }

    const Outlook outlook(rules_, position);
    Node node{position, outlook, depth, ply, alpha, beta};
    if (may_prune) node.quiet_ceiling = pruning.quiet_ceiling(evaluation);
    if (selective_ && !stored) node.depth -= pruning.reduction_if_new();

    search_moves<on_pv>(node, hint);
    if (uses_table && !abandoned_) {
      table.store(where.key, {.score = static_cast<std::int16_t>(delayed(node.best, -ply)),
                              .move = node.best_move.transformed(where.symmetry),
                              .depth = static_cast<std::uint8_t>(depth),
                              .bound = node.best >= beta   ? Bound::kLower
                                       : node.best > alpha ? Bound::kExact
                                                           : Bound::kUpper});
    }
    return node.best;
  }

  template <bool on_pv>
  [[gnu::always_inline]] void search_moves(Node& node, MoveHint hint) {
    const MoveHistory::Context history = history_.context(node.position, last_moves_[node.ply]);
    MovePicker picker(rules_, node.position, node.outlook, hint, history, killers_[node.ply]);
    if (node.depth >= kLeastJudgedDepth || node.position.phase == Phase::kPlace)
      picker.judge_by(shared_.network, quiescence_.nodes);
    BusySet* busy = node.depth >= kLeastSplitDepth ? shared_.busy : nullptr;
    PutOffMoves put_off;
    std::array<Move, 8> failures;
    std::size_t failure_count = 0;

    for (int picked = 0;;) {
      const bool is_futile = node.quiet_ceiling <= node.alpha && node.best > -kDecisive;
      // A move that the other thread has finished with comes first, for it may end this node.
      const bool resume = !put_off.empty() && !busy->contains(put_off.front().key);
      const std::optional<Move> fresh = resume ? std::nullopt : picker.next(!is_futile);
      if (!fresh && put_off.empty()) {
        if (is_futile) node.best = std::max(node.best, node.quiet_ceiling);
        return;
      }
      RankedMove next = fresh ? RankedMove{*fresh, picked++} : put_off.front();
      if (!fresh) put_off.erase(put_off.begin());
      const Move move = next.move;

      if (fresh) next.evaluation = picker.estimate().value_or(kUnknown);
      if (next.evaluation != kUnknown && passes_over(node, next.evaluation)) {
        if (fresh && put_off.empty()) return;  // the rest are worse still
        continue;
      }
      if (fresh && selective_) next.reduction = reduction_of(node, next, on_pv);

      if (busy != nullptr && next.rank > 0) {
        next.key = key_of(play(rules_, node.position, move));
        if (fresh && busy->contains(next.key)) {
          put_off.push_back(next);
          continue;
        }
        busy->enter(next.key);
      }
      const Score score = search_child<on_pv>(node, next);
      if (next.key != 0) busy->leave(next.key);
      if (abandoned_) return;

      node.best = std::max(node.best, score);
      if (score > node.alpha) {
        node.alpha = score;
        node.best_move = MoveHint(move);
        if (on_pv) extend_line(node.ply, move);
        if (score >= node.beta)
          return reward(node, history, move, {failures.data(), failure_count});
      }
      if (move.taken() == 0 && failure_count < failures.size()) failures[failure_count++] = move;
    }
  }

  // Whether a move that is evaluated at `estimate` may be left unsearched. If so, the node takes
  // the most that it could be expected to score.
  bool passes_over(Node& node, Score estimate) const {
    const Score ceiling = Pruning(node.position, node.depth).move_ceiling(estimate);
    if (!selective_ || node.best <= -kDecisive || ceiling > node.alpha) return false;
    node.best = std::max(node.best, ceiling);
    return true;
  }

  static int reduction_of(const Node& node, const RankedMove& it, bool on_pv) {
    return it.evaluation != kUnknown
               ? judged_move_reduction(node.depth, it.rank, on_pv, node.alpha - it.evaluation)
               : late_move_reduction(node.depth, it.rank, on_pv || it.move.taken() != 0);
  }

  // Later moves are first only tested against alpha, and with less depth.
  template <bool on_pv>
  [[gnu::always_inline]] Score search_child(const Node& node, const RankedMove& move) {
    const int depth = node.depth - 1;
    const int ply = node.ply + 1;
    if (!on_pv || move.rank > 0) {
      int reduced_by = move.reduction;
      Score score = 0;
      do {
        score = descend<false>(node.position, move, depth - reduced_by, node.alpha, node.alpha + 1,
                               ply);
      } while (score > node.alpha && std::exchange(reduced_by, 0) > 0);
      if (!on_pv || score <= node.alpha) return score;
    }
    return descend<on_pv>(node.position, move, depth, node.alpha, node.beta, ply);
  }

  void reward(const Node& node, MoveHistory::Context history, Move move,
              std::span<const Move> failures) {
    if (move.taken() != 0) return;
    killers_[node.ply] = move.to();
    const int bonus = std::min(8 * node.depth * node.depth, MoveHistory::kLimit / 8);
    history.adjust(move, bonus);
    for (const Move failure : failures) history.adjust(failure, -bonus);
  }

  void extend_line(int ply, Move move) {
    const PrincipalLine& rest = lines_[ply + 1];
    lines_[ply].moves[0] = move;
    std::copy_n(rest.moves.begin(), rest.length, lines_[ply].moves.begin() + 1);
    lines_[ply].length = rest.length + 1;
  }

  const Rules& rules_;
  SharedSearch& shared_;
  DrawTracker draws_;
  Quiescence<isa> quiescence_;  // its counter holds all nodes since the last check-in
  std::uint64_t allowance_ = 0;
  int iteration_ = 0;
  bool selective_ = false;
  bool abandoned_ = false;
  NearbyTable nearby_;
  MoveHistory history_;
  std::array<Point, kMaxPly> killers_{};
  std::array<Move, kMaxPly> last_moves_{};
  std::array<PrincipalLine, kMaxPly> lines_{};
};

}  // namespace kiansom::xingshen
