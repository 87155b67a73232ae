#include "search/xingshen/match/plain_uct.h"

#include <cmath>
#include <span>

#include "engine/common/cpu.h"
#include "engine/xingshen/moves.h"
#include "search/xingshen/tree/search_budget.h"

namespace kiansom::xingshen {
namespace {

class PlainUct {
 public:
  PlainUct(const Game& game, Random& random)
      : rules_(game.rules()), root_(game.position()), random_(random) {
    expand(0, root_);
  }

  void play_out() {
    path_.assign({{0, root_.side}});
    Position position = root_;
    while (!final_value(rules_, position)) {
      const std::size_t node = path_.back().first;
      if (nodes_[node].child_count == 0) {
        if (nodes_[node].visits == 0 || nodes_.size() >= kMostNodes) break;
        expand(node, position);
      }
      path_.emplace_back(select(node), position.side);
      position = play(rules_, position, nodes_[path_.back().first].move);
    }
    const double for_black = random_ending(position);
    for (const auto& [node, mover] : path_) {
      nodes_[node].visits += 1;
      nodes_[node].reward += mover == Side::kBlack ? for_black : 1 - for_black;
    }
  }

  [[nodiscard]] Move most_visited() const {
    const auto children = std::span(nodes_).subspan(nodes_[0].first_child, nodes_[0].child_count);
    return std::ranges::max_element(children, {}, &Node::visits)->move;
  }

 private:
  static constexpr std::size_t kMostNodes = 4'000'000;
  static constexpr int kLongestPlayout = 200;  // plies, after which it is a draw

  struct Node {
    Move move = Move::pass();
    double visits = 0;
    double reward = 0;  // for the side that made the move
    std::uint32_t first_child = 0;
    std::uint32_t child_count = 0;
  };

  void expand(std::size_t node, const Position& position) {
    MoveList moves;
    MoveGenerator(rules_, position).add_all(moves);
    nodes_[node].first_child = static_cast<std::uint32_t>(nodes_.size());
    nodes_[node].child_count = moves.size();
    for (const Move move : moves) nodes_.push_back({move});
  }

  [[nodiscard]] std::size_t select(std::size_t node) const {
    const Node& parent = nodes_[node];
    const double urge = std::log(parent.visits + 1);
    std::pair<double, std::size_t> best(-1, 0);
    for (std::size_t i = parent.first_child; i < parent.first_child + parent.child_count; ++i) {
      const Node& child = nodes_[i];
      if (child.visits == 0) return i;
      best = std::max(best, {child.reward / child.visits + std::sqrt(urge / child.visits), i});
    }
    return best.second;
  }

  // Black's share of the points.
  double random_ending(Position position) {
    for (int ply = 0; ply < kLongestPlayout; ++ply) {
      if (const std::optional<Value> value = final_value(rules_, position))
        return (1 + static_cast<int>(position.side == Side::kBlack ? *value : -*value)) / 2.0;
      MoveList moves;
      MoveGenerator(rules_, position).add_all(moves);
      position = play(rules_, position, moves[random_.below(moves.size())]);
    }
    return 0.5;
  }

  const Rules& rules_;
  Position root_;
  Random& random_;
  std::vector<Node> nodes_{1};
  std::vector<std::pair<std::size_t, Side>> path_;  // each node, with the side that moved to it
};

}  // namespace

Move plain_uct_move(const Game& game, const Limits& limits, Random& random,
                    const Control& control) {
  constexpr std::uint64_t kPlayoutsBetweenChecks = 16;
  SearchBudget budget(limits.in_playouts(), control);
  PlainUct tree(game, random);
  while (!budget.finished()) {
    const std::uint64_t playouts = budget.allowance(kPlayoutsBetweenChecks);
    run_with_best_isa([&] {
      for (std::uint64_t i = 0; i < playouts; ++i) tree.play_out();
    });
    budget.spend(playouts);
  }
  return tree.most_visited();
}

}  // namespace kiansom::xingshen
