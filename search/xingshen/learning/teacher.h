// What the network is taught: the values that a short search with that same network finds.
//
// It shares no pruning with the engines, so that tuning them does not change the trained weights.
#pragma once

#include <absl/container/inlined_vector.h>

#include <algorithm>

#include "search/xingshen/eval/move_scorer.h"
#include "search/xingshen/tables/tablebase.h"
#include "search/xingshen/tree/quiescence.h"

namespace kiansom::xingshen {

using ScoredMoves = absl::InlinedVector<ScoredMove, 40>;

template <Isa isa>
class Teacher {
 public:
  // `tables` may be null.
  Teacher(const Rules& rules, const Network& network, const Tablebase* tables)
      : rules_(rules), network_(network), tables_(tables), quiescence_(rules, network) {}

  // Every move with the evaluation after it, best first.
  ScoredMoves ranked(const Position& position) {
    return CompiledFor<isa>::call([&] {
      MoveList moves;
      MoveGenerator(rules_, position).add_all(moves);
      ScoredMoves scored;
      const MoveScorer score(network_, rules_, position);
      for (const Move move : moves) scored.push_back({move, score(move)});
      sort_by(&ScoredMove::score, std::span(scored));
      return scored;
    });
  }

  // By one ply and the captures after it: the first move that reaches `beta`, or else the best.
  ScoredMove best_at_a_glance(const Position& position, Score alpha = -kInfinity,
                              Score beta = kInfinity) {
    ScoredMove best{Move::pass(), -kInfinity};
    for (auto [move, score] : ranked(position)) {
      // The enemy's captures can only lower a score.
      const bool is_hopeless = score <= std::max(alpha, best.score);
      if (!is_hopeless && !is_decisive(score)) {
        const Position next = play(rules_, position, move);
        const ChildWindow window(position, next, std::max(alpha, best.score), beta);
        const Score standing = seen_from(position, next, score);
        score = seen_from(position, next, CompiledFor<isa>::call([&] {
                            return quiescence_.search_from(standing, next, window.alpha,
                                                           window.beta, 1);
                          }));
      }
      if (score > best.score) best = {move, score};
      if (is_hopeless || best.score >= beta) break;
    }
    return best;
  }

  [[nodiscard]] std::optional<Value> known_value(const Position& position) const {
    return tables_ != nullptr ? tables_->value(position) : final_value(rules_, position);
  }

  // For a placing position, given its ranked() moves. The last few placements are searched in full
  // to the tables, if those are all there; and so the truth works its way back to the opening.
  float chance(const Position& position, const ScoredMoves& moves, int depth) {
    constexpr int kMostEmptyProven = 4;
    constexpr Score kSure = 250;
    const int empty = position.placements_left();
    if (empty <= kMostEmptyProven && has_every_table_)
      return chance_of(best_of<true>(position, moves, kMaxDepth, -1, 1));
    // Slides are few and forcing, so a search that reaches them can afford to go further.
    return chance_of(best_of<false>(position, moves, depth + (empty <= 2 ? 2 : 0), -kSure, kSure));
  }

 private:
  Score after_captures(const Position& position, Score alpha, Score beta) {
    return CompiledFor<isa>::call([&] { return quiescence_.search(position, alpha, beta, 1); });
  }

  // Short of a proof, only the few moves that look nearly the best are searched.
  template <bool proving>
  Score best_of(const Position& position, const ScoredMoves& moves, int depth, Score alpha,
                Score beta) {
    constexpr int kMostMoves = 4;
    constexpr Score kMargin = 45;
    Score best = -kInfinity;
    for (int i = 0; i < std::ssize(moves) && best < beta; ++i) {
      const bool is_unlikely = i >= kMostMoves || moves[i].score + kMargin < std::max(alpha, best);
      if (i > 0 && is_unlikely && !proving) break;
      const Position next = play(rules_, position, moves[i].move);
      const ChildWindow window(position, next, std::max(alpha, best), beta);
      best = std::max(best, seen_from(position, next,
                                      search<proving>(next, depth - 1, window.alpha, window.beta)));
    }
    return best;
  }

  template <bool proving>
  Score search(const Position& position, int depth, Score alpha, Score beta) {
    if (const std::optional<Value> known = known_value(position)) return proven_score(*known, 0);
    if (depth == 0) return after_captures(position, alpha, beta);
    if (depth == 1) return best_at_a_glance(position, alpha, beta).score;
    return best_of<proving>(position, ranked(position), depth, alpha, beta);
  }

  const Rules& rules_;
  const Network& network_;
  const Tablebase* tables_;
  bool has_every_table_ = tables_ != nullptr && tables_->complete_up_to() >= kPoints - 1;
  Quiescence<isa> quiescence_;
};

}  // namespace kiansom::xingshen
