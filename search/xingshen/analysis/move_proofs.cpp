#include "search/xingshen/analysis/move_proofs.h"

#include <algorithm>

#include "engine/xingshen/moves.h"

namespace kiansom::xingshen {

MoveProofs::MoveProofs(const Game& game, const std::vector<Move>& moves)
    : position_(game.position()) {
  for (const Move move : moves) moves_.push_back({move, play(game.rules(), position_, move)});
}

void MoveProofs::consult(Source source, const ValueOf& value_of) {
  if (!root_) root_ = value_of(position_);
  for (ProvenMove& it : moves_) {
    if (it.value) continue;
    const std::optional<Value> value =
        root_ == Value::kLoss ? seen_from(position_, it.next, *root_) : value_of(it.next);
    if (value) it = {it.move, it.next, seen_from(position_, it.next, *value), source};
  }
}

std::vector<Position> MoveProofs::open_positions() const {
  std::vector<Position> positions;
  for (const ProvenMove& it : moves_) {
    if (!it.value) positions.push_back(it.next);
  }
  return positions;
}

bool MoveProofs::all_lose() const {
  return std::ranges::all_of(moves_, [](const ProvenMove& it) { return it.value == Value::kLoss; });
}

void MoveProofs::weigh(const KnownMoves& known) {
  const auto merit_of = [&](ProvenMove& it) -> std::optional<double> {
    if (it.value == Value::kWin) return it.ease = known.ease(position_, it.move);
    const std::optional<std::vector<Move>> replies = known.winning_replies(position_, it.move);
    return replies ? std::optional(-static_cast<double>(replies->size())) : std::nullopt;
  };
  for (const Value value : {Value::kWin, Value::kLoss}) {
    bool all_known = true;
    for (ProvenMove& it : moves_) {
      if (it.value != value) continue;
      const std::optional<double> merit = merit_of(it);
      all_known = all_known && merit;
      it.merit = merit.value_or(0);
    }
    for (ProvenMove& it : moves_) {
      if (it.value == value && !all_known) it.merit = 0;
    }
  }
}

const MoveProofs::ProvenMove& MoveProofs::proof_of(Move move) const {
  return *std::ranges::find(moves_, move, &ProvenMove::move);
}

std::vector<Move> MoveProofs::contenders() const {
  const auto prospect = [&](const ProvenMove& it) {
    const bool is_best = it.value == Value::kWin || (root_ && it.value == root_);
    return std::pair(is_best ? 1 : it.value == Value::kLoss ? -1 : 0, it.merit);
  };
  const auto best = prospect(std::ranges::max(moves_, {}, prospect));
  std::vector<Move> moves;
  for (const ProvenMove& it : moves_) {
    if (prospect(it) == best) moves.push_back(it.move);
  }
  return moves;
}

void MoveProofs::apply(Analysis& analysis, int lines) const {
  for (Variation& line : analysis.lines) {
    const ProvenMove& known = proof_of(line.move());
    line.ease = known.ease;
    if (!known.value || line.proven) continue;
    line.estimate = line.score;
    line.score = proven_score(*known.value, 1);
    line.proven = known.value;
    line.source = known.source;
  }
  std::ranges::stable_sort(analysis.lines, std::greater(), [&](const Variation& line) {
    return std::pair(line.score, proof_of(line.move()).merit);
  });
  if (std::ssize(analysis.lines) > lines) analysis.lines.resize(lines);
  const Variation& best = analysis.lines.front();
  // A drawn move does not prove a drawn position while another move may win.
  const bool may_do_better =
      best.proven == Value::kDraw && root_ != Value::kDraw && !open_positions().empty();
  analysis.score = best.score;
  analysis.proven = may_do_better ? std::nullopt : best.proven;
}

}  // namespace kiansom::xingshen
