// One thread's playouts: down the tree by PUCT, one expansion, and its value back up.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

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
        lines_(lines) {
    path_[0] = {&tree.root(), game.position()};
  }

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

  // False when every move that is wanted at the root has been proven.
  [[gnu::always_inline]] bool run_one() {
    int ply = 0;
    std::optional<Score> score;  // for the side to move at path_[ply]
    while (!score) {
      const auto& [node, position] = path_[ply];
      MctsNode* child = select(*node, ply == 0);
      if (child == nullptr && ply == 0) return false;
      if (child == nullptr) {
        score = best_below<&MctsNode::proof>(*node);
        break;
      }
      child->visits.fetch_add(1, kRelaxed);
      path_[++ply] = {child, play(rules_, position, child->move)};
      score = leaf_score(ply);
    }
    back_up(ply, *score);
    return true;
  }

 private:
  static constexpr auto kRelaxed = std::memory_order_relaxed;
  static constexpr float kPriorTemperature = 45;
  static constexpr float kExploration = 1;
  // Means alone are slow to see a single refutation, and this game is full of them.
  static constexpr float kMinimaxShare = 0.75F;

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

  struct Step {
    MctsNode* node = nullptr;
    Position position;
  };

  // Nothing if the playout goes on below this node.
  [[gnu::always_inline]] std::optional<Score> leaf_score(int ply) {
    const auto& [node, position] = path_[ply];
    if (const std::optional<Value> final = final_value(rules_, position))
      return final_score(*final, 0);
    if (draws_.draws(path_[ply - 1].position, node->move, position, ply)) return 0;
    if (!tree_.children(*node).empty()) return std::nullopt;
    if (const auto known = tables_ != nullptr ? tables_->value(position) : std::nullopt) {
      return proven_score(*known, 0);
    }
    if (ply >= kMaxDepth)
      return seen_from(path_[ply - 1].position, position, Score{node->estimate});
    MoveList moves;
    MoveGenerator(rules_, position).add_all(moves);
    return expand(*node, position, moves);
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
  template <auto field>
  [[nodiscard]] Score best_below(const MctsNode& node) const {
    Score best = -kInfinity;
    for (const MctsNode& child : tree_.children(node))
      best = std::max<Score>(best, (child.*field).load(kRelaxed));
    return best;
  }

  void back_up(int ply, Score score) {
    float chance = quick_chance(score);
    Score minimax = score;  // for the side to move at path_[ply]
    bool changed = true;
    for (; ply > 0; --ply) {
      const auto& [parent, before] = path_[ply - 1];
      const auto& [node, position] = path_[ply];
      if (position.side != before.side) chance = 1 - chance;
      node->reward.fetch_add(static_cast<std::int64_t>(chance * MctsNode::kWholeWin), kRelaxed);
      if (changed) {
        const auto estimate =
            static_cast<std::int16_t>(as_estimate(seen_from(before, position, minimax)));
        changed = node->estimate.load(kRelaxed) != estimate;
        if (changed) {
          node->estimate.store(estimate, kRelaxed);
          minimax = best_below<&MctsNode::estimate>(*parent);
        }
      }
      if (!is_decisive(score)) continue;
      node->proof.store(static_cast<std::int16_t>(delayed(seen_from(before, position, score), 1)),
                        kRelaxed);
      score = best_below<&MctsNode::proof>(*parent);
    }
  }

  const Rules& rules_;
  const Network& network_;
  MctsTree& tree_;
  const Tablebase* tables_;
  DrawTracker draws_;
  int lines_;
  std::array<Step, kMaxPly> path_;
  std::vector<MctsBranch> branches_;
};

}  // namespace kiansom::xingshen
