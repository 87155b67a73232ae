#include "search/xingshen/analysis/move_proofs.h"

#include <algorithm>

#include "engine/xingshen/moves.h"

namespace kiansom::xingshen {

MoveProofs::MoveProofs(const Game& game, const std::vector<Move>& moves)
    : position_(game.position()) {
  for (const Move move : moves) moves_.push_back({move, play(game.rules(), position_, move)});
}

void MoveProofs::consult(Source source,
                         const std::function<std::optional<Value>(const Position&)>& value_of) {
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

std::vector<Move> MoveProofs::contenders() const {
  const auto prospect = [&](const ProvenMove& it) {
    if (it.value == Value::kWin || (root_ && it.value == root_)) return 1;
    return it.value == Value::kLoss ? -1 : 0;
  };
  const int best = prospect(std::ranges::max(moves_, {}, prospect));
  std::vector<Move> moves;
  for (const ProvenMove& it : moves_) {
    if (prospect(it) == best) moves.push_back(it.move);
  }
  return moves;
}

void MoveProofs::apply(Analysis& analysis, int lines) const {
  for (Variation& line : analysis.lines) {
    const ProvenMove& known = *std::ranges::find(moves_, line.move(), &ProvenMove::move);
    if (!known.value || line.proven) continue;
    line.estimate = line.score;
    line.score = proven_score(*known.value, 1);
    line.proven = known.value;
    line.source = known.source;
  }
  std::ranges::stable_sort(analysis.lines, std::greater(), &Variation::score);
  if (std::ssize(analysis.lines) > lines) analysis.lines.resize(lines);
  const Variation& best = analysis.lines.front();
  // A drawn move does not prove a drawn position while another move may win.
  const bool may_do_better =
      best.proven == Value::kDraw && root_ != Value::kDraw && !open_positions().empty();
  analysis.score = best.score;
  analysis.proven = may_do_better ? std::nullopt : best.proven;
}

}  // namespace kiansom::xingshen
