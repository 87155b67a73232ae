#include "search/xingshen/tree/mcts.h"

#include <mutex>

#include "search/xingshen/tree/mcts_playouts.h"
#include "search/xingshen/tree/search_budget.h"

namespace kiansom::xingshen {
namespace {

// Proofs outrank estimates, and among estimates the most visited move is the most trusted.
auto standing(const MctsNode& node) {
  return std::tuple(node.proof.load(std::memory_order_relaxed),
                    node.visits.load(std::memory_order_relaxed), node.prior);
}

// The mean foretells the result better than the minimax does, until it nears certainty.
Score score_of(const MctsNode& node) {
  constexpr float kSurest = 0.98F;
  if (const Score proof = node.proof; proof != 0) return proof;
  const Score minimax = node.estimate;
  if (node.visits == 0) return minimax;
  const float mean = std::clamp(node.mean(), 1 - kSurest, kSurest);
  const auto score = static_cast<Score>(std::lround(kScorePerLogit * std::log(mean / (1 - mean))));
  return mean == kSurest       ? std::max(score, minimax)
         : mean == 1 - kSurest ? std::min(score, minimax)
                               : score;
}

Variation line_from(const MctsTree& tree, const MctsNode& first) {
  const Score score = score_of(first);
  Variation line{.score = score, .proven = proven_by(score)};
  for (const MctsNode* node = &first; line.pv.empty() || node->visits > 0;) {
    line.pv.push_back(node->move);
    const std::span<MctsNode> children = tree.children(*node);
    if (children.empty()) break;
    node = &*std::ranges::max_element(children, {}, standing);
  }
  return line;
}

Analysis read_tree(const MctsTree& tree, int lines, const SearchBudget& budget) {
  // Other threads may still be counting, so the order is taken from one reading of each node.
  std::vector<std::pair<decltype(standing(tree.root())), const MctsNode*>> ranking;
  for (const MctsNode& child : tree.children(tree.root()))
    ranking.emplace_back(standing(child), &child);
  std::ranges::sort(ranking, std::greater());
  ranking.resize(std::min<std::size_t>(ranking.size(), lines));

  Analysis analysis{.nodes = budget.nodes(), .seconds = budget.seconds()};
  for (const auto& [ignored, child] : ranking) analysis.lines.push_back(line_from(tree, *child));
  analysis.score = analysis.lines.front().score;
  analysis.proven = analysis.lines.front().proven;
  analysis.depth = static_cast<int>(analysis.lines.front().pv.size());
  return analysis;
}

Analysis grow_tree(const Game& game, const std::vector<Move>& moves, const AnalysisRequest& request,
                   MctsTree& tree, const Tablebase* tables) {
  constexpr std::uint64_t kPlayoutsBetweenChecks = 128;
  constexpr double kSecondsBetweenUpdates = 0.25;
  const Network& network = network_for(game.rules(), request.network);  // before the clock starts
  SearchBudget budget(request.limits.in_playouts(), request.control);

  const auto run = [&](Playouts& playouts, std::uint64_t wanted) {
    const std::uint32_t done = playouts.run(static_cast<std::uint32_t>(wanted));
    if (done < wanted) budget.finish();
    budget.spend(done);
  };
  // However small the limits, every root move gets one playout.
  Playouts first(game, network, tree, tables, kAllMoves);
  first.expand(tree.root(), game.position(), moves);
  run(first, moves.size());

  std::mutex updating;
  double next_update = kSecondsBetweenUpdates;
  while (!budget.finished()) {
    if (tree.full()) tree.prune();
    run_search_workers(request.control.threads, budget, [&] {
      Playouts playouts(game, network, tree, tables, request.lines);
      while (!budget.finished() && !tree.full()) {
        run(playouts, budget.allowance(kPlayoutsBetweenChecks));
        if (!request.on_update) continue;
        const std::scoped_lock lock(updating);
        if (budget.seconds() < next_update) continue;
        next_update = budget.seconds() + kSecondsBetweenUpdates;
        request.on_update(read_tree(tree, request.lines, budget));
      }
    });
  }
  return read_tree(tree, request.lines, budget);
}

}  // namespace

Analysis search_mcts(const Game& game, const std::vector<Move>& moves,
                     const AnalysisRequest& request, std::size_t bytes, const Tablebase* tables) {
  MctsTree tree(bytes);
  return search_mcts(game, moves, request, tree, tables);
}

Analysis search_mcts(const Game& game, const std::vector<Move>& moves,
                     const AnalysisRequest& request, MctsTree& tree, const Tablebase* tables) {
  tree.clear();
  return grow_tree(game, moves, request, tree, tables);
}

}  // namespace kiansom::xingshen
