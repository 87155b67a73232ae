// One thread's playouts: down the tree by PUCT, one expansion, and its value back up.
//
// A node's mean is worked out afresh from its children's, so it also gains from the playouts that
// came to them by another order of moves. Children stand in the order of their evaluations, and get
// their first visits in that order; so a loop over them stops at the first that has had none.
//
// A node that has had many visits gets its next ones in a batch. One more would hardly change the
// choice, and so the top of the tree, which all threads share, is seldom read or written.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "engine/common/cpu.h"
#include "search/xingshen/eval/move_scorer.h"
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
                                      std::span<const Move> moves,
                                      std::optional<PositionKey> key = std::nullopt) {
    branches_.clear();
    // Only a playout that goes there makes a proof of a finished game.
    const MoveScorer scorer(network_, rules_, position);
    for (const Move move : moves) branches_.push_back({move, as_estimate(scorer(move)), 0});
    sort_by(&MctsBranch::estimate, std::span(branches_));
    const Score best = branches_.front().estimate;
    // Every move keeps some prior, since a proof of a loss has to visit them all.
    constexpr float kLeastLogit = -4.2F;
    float total = 0;
    for (MctsBranch& branch : branches_) {
      const float logit = static_cast<float>(branch.estimate - best) / kPriorTemperature;
      total += branch.prior = std::exp(std::max(logit, kLeastLogit));
    }
    for (MctsBranch& branch : branches_) branch.prior /= total;
    tree_.expand(leaf, branches_, key);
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
  static constexpr float kPriorTemperature = 42;
  static constexpr float kExploration = 1;
  static constexpr std::uint32_t kVisitsForEachInABatch = 6;
  // Means cancel the errors of the evaluation, but alone are slow to see a single refutation.
  static constexpr float kMinimaxShare = 0.42F;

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

  // All for the side to move.
  struct Batch {
    std::uint32_t count = 0;
    float mean = 0;
    Score score = 0;  // the minimax of the leaves, and decisive if that is proven
  };

  Batch run_below(const MctsNode& node, const Position& position, int ply, std::uint32_t wanted) {
    const std::span<MctsNode> children = tree_.children(node);
    std::uint32_t count = 0;
    while (count < wanted) {
      MctsNode* child = select(children, ply == 0);
      if (child == nullptr) break;
      const std::uint32_t share =
          std::min(wanted - count, 1 + child->visits.load(kRelaxed) / kVisitsForEachInABatch);
      child->visitors.fetch_add(1, kRelaxed);
      const Position next = play(rules_, position, child->move);
      const Batch batch = visit(*child, position, next, ply + 1, share);

      const Score score = seen_from(position, next, batch.score);
      const float mean = next.side == position.side ? batch.mean : 1 - batch.mean;
      const std::int64_t visits = child->visits.fetch_add(batch.count, kRelaxed) + batch.count;
      child->reward.store(static_cast<std::int64_t>(mean * MctsNode::kWholeWin) * visits, kRelaxed);
      child->estimate.store(static_cast<std::int16_t>(as_estimate(score)), kRelaxed);
      if (is_decisive(score))
        child->proof.store(static_cast<std::int16_t>(delayed(score, 1)), kRelaxed);
      child->visitors.fetch_sub(1, kRelaxed);
      count += batch.count;
    }
    return sum_up(children, count, position.phase);
  }

  // At least one playout, and at most `wanted`.
  Batch visit(MctsNode& node, const Position& before, const Position& position, int ply,
              std::uint32_t wanted) {
    const auto single = [](Score score) { return Batch{1, quick_chance(score), score}; };
    if (const std::optional<Value> final = final_value(rules_, position))
      return single(final_score(*final, 0));
    if (draws_.draws(before, node.move, position, ply)) return {wanted, 0.5F, 0};
    // The draw rules make a position after a quiet slide depend on the way to it.
    const bool has_history = before.phase == Phase::kSlide && node.move.taken() == 0;
    const auto key = has_history ? std::nullopt : std::optional(key_of(position));
    if (key && tree_.children(node).empty()) tree_.share(node, *key);
    if (!tree_.children(node).empty() && ply < kMaxDepth) {
      const Batch batch = run_below(node, position, ply, wanted);
      return batch.count > 0 ? batch : single(batch.score);  // proven by another way, or thread
    }
    if (const auto known = tables_ != nullptr ? tables_->value(position) : std::nullopt)
      return single(proven_score(*known, 0));
    if (ply >= kMaxDepth) return single(seen_from(before, position, Score{node.evaluation}));
    return single(run_with_best_isa([&] {
      MoveList moves;
      MoveGenerator(rules_, position).add_all(moves);
      return expand(node, position, moves, key);
    }));
  }

  // PUCT among the children that are still open; null if their proofs settle the node.
  [[nodiscard]] MctsNode* select(std::span<MctsNode> children, bool is_root) const {
    const int wins_wanted = is_root ? lines_ : 1;
    int wins = 0;
    float visits = 1;
    float chances = quick_chance(children.front().evaluation);
    for (MctsNode& child : children) {
      if (child.is_untried()) {
        // Each root move is looked at once, so that each has a score.
        if (is_root && wins < wins_wanted) return &child;
        break;
      }
      visits += static_cast<float>(child.visits.load(kRelaxed));
      chances += chances_of(child);
      wins += child.proof.load(kRelaxed) > 0 ? 1 : 0;
    }
    if (wins >= wins_wanted) return nullptr;

    // Where the result is hardly in doubt, small differences of chance count for more.
    constexpr float kLeastDoubt = 0.01F;
    const float mean = std::min(chances / visits, 1.0F);
    const float doubt = is_root ? 1 : 4 * mean * (1 - mean) + kLeastDoubt;
    const float urge = kExploration * std::sqrt(visits * doubt) / MctsNode::kWholePrior;
    MctsNode* chosen = nullptr;
    float highest = std::numeric_limits<float>::lowest();
    for (MctsNode& child : children) {
      if (child.proof.load(kRelaxed) != 0) continue;
      if (const float appeal = appeal_of(child, urge); appeal > highest) {
        highest = appeal;
        chosen = &child;
      }
      if (child.is_untried()) break;
    }
    return chosen;
  }

  static float chances_of(const MctsNode& node) {
    return static_cast<float>(node.reward.load(kRelaxed)) / MctsNode::kWholeWin;
  }

  static float appeal_of(const MctsNode& node, float urge) {
    // Another thread's visit counts as half a loss, and a little more, until it is over.
    constexpr float kLossOfAVisit = 0.5F;
    constexpr float kCrowding = 0.02F;
    const auto visits = static_cast<float>(node.visits.load(kRelaxed));
    const auto visitors = static_cast<float>(node.visitors.load(kRelaxed));
    const float minimax = quick_chance(node.estimate.load(kRelaxed));
    const float mean = visits == 0 ? minimax : chances_of(node) / visits;
    return kMinimaxShare * minimax + (1 - kMinimaxShare) * mean - kCrowding * visitors +
           (urge * static_cast<float>(node.prior) - kLossOfAVisit * visitors) / (1 + visits);
  }

  static Batch sum_up(std::span<const MctsNode> children, std::uint32_t count, Phase phase) {
    Score proof = -kInfinity;
    Score estimate = -kInfinity;
    float visits = 0;
    float chances = 0;
    for (const MctsNode& child : children) {
      const Score child_proof = child.proof.load(kRelaxed);
      proof = std::max(proof, child_proof);
      estimate = std::max<Score>(estimate, child.estimate.load(kRelaxed));
      if (child.is_untried()) break;
      if (child_proof < 0) continue;
      visits += static_cast<float>(child.visits.load(kRelaxed));
      chances += chances_of(child);
    }
    // The best of the proofs is decisive if one child wins or all lose; otherwise it is 0.
    if (proof != 0) return {count, quick_chance(proof), proof};
    // The evaluation errs in other ways than the search below it does, so it keeps a share.
    constexpr float kLeastWeight = 0.7F;
    const float share = phase == Phase::kSlide ? 0.005F : 0.025F;
    const float weight = kLeastWeight + share * visits;
    chances += weight * quick_chance(children.front().evaluation);
    return {count, chances / (visits + weight), estimate};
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
