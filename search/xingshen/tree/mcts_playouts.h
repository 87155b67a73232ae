// One thread's playouts: down the tree by PUCT, one expansion, and its value back up.
//
// A node that has had many visits gets its next ones in a batch. One more would hardly change the
// choice, and so the top of the tree, which all threads share, is seldom read or written.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "engine/common/cpu.h"
#include "search/xingshen/eval/network.h"
#include "search/xingshen/tables/tablebase.h"
#include "search/xingshen/tree/draw_tracker.h"
#include "search/xingshen/tree/mcts_tree.h"

namespace kiansom::xingshen {

class Playouts {
 public:
  Playouts(const Game& game, const Network& network, MctsTree& tree, const Tablebase* tables,
           int lines)
      : rules_(game.rules()),
        network_(network),
        tree_(tree),
        tables_(tables),
        draws_(game),
        lines_(lines),
        start_(game.position()) {}

  // Gives the best of the moves' evaluations.
  [[gnu::always_inline]] Score expand(MctsNode& leaf, const Position& position,
                                      std::span<const Move> moves) {
    branches_.clear();
    Score best = -kInfinity;
    for (const Move move : moves) {
      const Position next = play(rules_, position, move);
      const std::optional<Value> final = final_value(rules_, next);
      const Score score = seen_from(
          position, next, final ? final_score(*final, 1) : network_.evaluate(rules_, next));
      // Only a playout that goes there makes a proof of a finished game.
      branches_.push_back({move, as_estimate(score), 0});
      best = std::max(best, branches_.back().estimate);
    }
    // Every move keeps some prior, since a proof of a loss has to visit them all.
    constexpr float kLeastLogit = -3.5F;
    float total = 0;
    for (MctsBranch& branch : branches_) {
      const float logit = static_cast<float>(branch.estimate - best) / kPriorTemperature;
      total += branch.prior = std::exp(std::max(logit, kLeastLogit));
    }
    for (MctsBranch& branch : branches_) branch.prior /= total;
    tree_.expand(leaf, branches_);
    return best;
  }

  // Gives the number run, which falls short only once every move that is wanted at the root has
  // been proven.
  std::uint32_t run(std::uint32_t wanted) {
    return run_below(tree_.root(), start_, 0, wanted).count;
  }
  bool run_one() { return run(1) == 1; }

 private:
  static constexpr auto kRelaxed = std::memory_order_relaxed;
  static constexpr float kPriorTemperature = 20;
  static constexpr float kExploration = 1;
  static constexpr std::uint32_t kVisitsForEachInABatch = 8;
  // Means cancel the errors of the evaluation, but alone are slow to see a single refutation.
  static constexpr float kMinimaxShare = 0.15F;

  static constexpr Score as_estimate(Score score) {
    constexpr Score kLargest = 2500;
    return std::clamp(score, -kLargest, kLargest);
  }

  // chance_of without the exponential, for the inner loop.
  static float quick_chance(Score score) {
    constexpr int kWidest = 255;
    static const auto chances = [] {
      std::array<float, 2 * kWidest + 1> table{};
      for (Score each = -kWidest; each <= kWidest; ++each) table[each + kWidest] = chance_of(each);
      return table;
    }();
    return chances[std::clamp(score, -kWidest, kWidest) + kWidest];
  }

  static float worth(const MctsNode& node, std::uint32_t visits) {
    const float minimax = quick_chance(node.estimate.load(kRelaxed));
    return visits == 0 ? minimax : kMinimaxShare * minimax + (1 - kMinimaxShare) * node.mean();
  }

  // All for the side to move.
  struct Batch {
    std::uint32_t count = 0;
    float chances = 0;  // their sum
    Score score = 0;    // the minimax of the leaves, and decisive if that is proven
  };

  Batch run_below(const MctsNode& node, const Position& position, int ply, std::uint32_t wanted) {
    Batch all;
    while (all.count < wanted) {
      MctsNode* child = select(node, ply == 0);
      if (child == nullptr) break;
      const std::uint32_t share =
          std::min(wanted - all.count, 1 + child->visits.load(kRelaxed) / kVisitsForEachInABatch);
      child->visits.fetch_add(share, kRelaxed);
      const Position next = play(rules_, position, child->move);
      const Batch batch = visit(*child, position, next, ply + 1, share);
      if (batch.count < share) child->visits.fetch_sub(share - batch.count, kRelaxed);

      const float chances = next.side == position.side
                                ? batch.chances
                                : static_cast<float>(batch.count) - batch.chances;
      const Score score = seen_from(position, next, batch.score);
      child->reward.fetch_add(static_cast<std::int64_t>(chances * MctsNode::kWholeWin), kRelaxed);
      child->estimate.store(static_cast<std::int16_t>(as_estimate(score)), kRelaxed);
      if (is_decisive(score))
        child->proof.store(static_cast<std::int16_t>(delayed(score, 1)), kRelaxed);
      all.count += batch.count;
      all.chances += chances;
    }
    all.score = best_below(node);
    return all;
  }

  // At least one playout, and at most `wanted`.
  Batch visit(MctsNode& node, const Position& before, const Position& position, int ply,
              std::uint32_t wanted) {
    const auto single = [](Score score) { return Batch{1, quick_chance(score), score}; };
    if (const std::optional<Value> final = final_value(rules_, position))
      return single(final_score(*final, 0));
    if (draws_.draws(before, node.move, position, ply))
      return {wanted, static_cast<float>(wanted) / 2, 0};
    if (!tree_.children(node).empty()) {
      const Batch batch = run_below(node, position, ply, wanted);
      return batch.count > 0 ? batch : single(batch.score);  // another thread has proven it
    }
    if (const auto known = tables_ != nullptr ? tables_->value(position) : std::nullopt)
      return single(proven_score(*known, 0));
    if (ply >= kMaxDepth) return single(seen_from(before, position, Score{node.estimate}));
    return single(run_with_best_isa([&] {
      MoveList moves;
      MoveGenerator(rules_, position).add_all(moves);
      return expand(node, position, moves);
    }));
  }

  // PUCT among the children that are still open; null if their proofs settle the node.
  [[nodiscard]] MctsNode* select(const MctsNode& node, bool is_root) const {
    const std::span<MctsNode> children = tree_.children(node);
    float visits = 1;
    int wins = 0;
    for (const MctsNode& child : children) {
      visits += static_cast<float>(child.visits.load(kRelaxed));
      wins += child.proof.load(kRelaxed) > 0 ? 1 : 0;
    }
    if (wins >= (is_root ? lines_ : 1)) return nullptr;

    const float urge = kExploration * std::sqrt(visits) / MctsNode::kWholePrior;
    MctsNode* chosen = nullptr;
    float highest = -1;
    for (MctsNode& child : children) {
      if (child.proof.load(kRelaxed) != 0) continue;
      const std::uint32_t child_visits = child.visits.load(kRelaxed);
      // Each root move is looked at once, so that each has a score.
      if (is_root && child_visits == 0) return &child;
      const float appeal = worth(child, child_visits) + urge * static_cast<float>(child.prior) /
                                                            static_cast<float>(1 + child_visits);
      if (appeal > highest) {
        highest = appeal;
        chosen = &child;
      }
    }
    return chosen;
  }

  // The best of the children's proofs is decisive if one child wins or all lose; otherwise it is 0.
  [[nodiscard]] Score best_below(const MctsNode& node) const {
    Score proof = -kInfinity;
    Score estimate = -kInfinity;
    for (const MctsNode& child : tree_.children(node)) {
      proof = std::max<Score>(proof, child.proof.load(kRelaxed));
      estimate = std::max<Score>(estimate, child.estimate.load(kRelaxed));
    }
    return proof != 0 ? proof : estimate;
  }

  const Rules& rules_;
  const Network& network_;
  MctsTree& tree_;
  const Tablebase* tables_;
  DrawTracker draws_;
  int lines_;
  Position start_;
  std::vector<MctsBranch> branches_;
};

}  // namespace kiansom::xingshen
