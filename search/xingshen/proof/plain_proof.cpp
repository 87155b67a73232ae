#include "search/xingshen/proof/plain_proof.h"

#include <utility>

#include "engine/xingshen/moves.h"
#include "search/xingshen/tree/alphabeta.h"

namespace kiansom::xingshen {

PlainProof::PlainProof(const Tablebase& tables, const Network& network, Side hero,
                       SearchBudget& budget, std::size_t memory_bytes)
    : tables_(tables),
      network_(network),
      hero_(hero),
      budget_(budget),
      most_answers_(memory_bytes / 64),
      guesses_(std::size_t{1} << 20) {}

std::optional<bool> PlainProof::hero_wins(const Position& position) {
  const std::optional<bool> wins = search(position);
  budget_.spend(std::exchange(unspent_, 0));
  return wins;
}

std::optional<bool> PlainProof::search(const Position& position) {
  constexpr std::uint64_t kNodesBetweenChecks = 256;
  constexpr int kLeastEmptyToRemember = 4;
  const bool hero_moves = position.side == hero_;
  if (position.phase == Phase::kSlide || final_value(tables_.rules(), position))
    return ending(position) == (hero_moves ? Value::kWin : Value::kLoss);
  const bool remember = position.placements_left() >= kLeastEmptyToRemember;
  if (remember && answers_.contains(key_of(position))) return answers_.at(key_of(position));

  bool wins = !hero_moves;
  const auto children = children_in_order(position);
  unspent_ += children.size();
  if (unspent_ >= budget_.allowance(kNodesBetweenChecks)) budget_.spend(std::exchange(unspent_, 0));
  for (const auto& [rank, child] : children) {
    const std::optional<bool> answer = budget_.finished() ? std::nullopt : search(child);
    if (!answer) return std::nullopt;
    wins = *answer;
    if (wins == hero_moves) break;
  }
  if (answers_.size() >= most_answers_) answers_.clear();
  if (remember) answers_[key_of(position)] = wins;
  return wins;
}

Value PlainProof::ending(const Position& position) const {
  if (const std::optional<Value> final = final_value(tables_.rules(), position)) return *final;
  const Layer& layer = tables_.required_layer(count(position.own | position.enemy));
  return layer.value(layer.index().entry(position.own, position.enemy));
}

std::vector<std::pair<Score, Position>> PlainProof::children_in_order(const Position& position) {
  constexpr int kLeastEmptyToSearch = 13;
  constexpr Score kClose = 100;
  const Rules& rules = tables_.rules();
  const std::vector<Move> moves = legal_moves(rules, position);
  std::optional<Move> favourite;
  if (position.placements_left() >= kLeastEmptyToSearch &&
      std::abs(network_.evaluate(rules, position)) < kClose) {
    const AnalysisRequest request{.limits = {.depth = position.placements_left() - 9},
                                  .network = &network_};
    favourite = search_alphabeta(Game(rules, position), moves, request, guesses_, nullptr)
                    .lines.front()
                    .move();
  }
  std::vector<std::pair<Score, Position>> ranked;
  ranked.reserve(moves.size());
  for (const Move move : moves) {
    const Position next = play(rules, position, move);
    ranked.emplace_back(move == favourite ? -kInfinity : network_.evaluate(rules, next), next);
  }
  std::ranges::sort(ranked, {}, &std::pair<Score, Position>::first);
  return ranked;
}

}  // namespace kiansom::xingshen
