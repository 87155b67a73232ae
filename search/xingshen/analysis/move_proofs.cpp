#include "search/xingshen/analysis/move_proofs.h"

#include <algorithm>
#include <tuple>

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
  const auto for_all_or_none = [&](Value value, auto field, auto measure) {
    const bool all_known = std::ranges::all_of(moves_, [&](ProvenMove& it) {
      return it.value != value || (it.*field = measure(it.move)).has_value();
    });
    if (!all_known) std::ranges::for_each(moves_, [&](ProvenMove& it) { (it.*field).reset(); });
  };
  for_all_or_none(Value::kWin, &ProvenMove::ease,
                  [&](Move move) { return known.ease(position_, move); });
  for_all_or_none(Value::kLoss, &ProvenMove::winning_replies, [&](Move move) {
    const std::optional<std::vector<Move>> replies = known.winning_replies(position_, move);
    return replies ? std::optional(static_cast<int>(replies->size())) : std::nullopt;
  });
}

int MoveProofs::lines_for_the_best() const {
  constexpr int kDefencesCompared = 4;
  return all_lose() && moves_.front().winning_replies ? kDefencesCompared : 1;
}

const MoveProofs::ProvenMove& MoveProofs::proof_of(Move move) const {
  return *std::ranges::find(moves_, move, &ProvenMove::move);
}

std::vector<Move> MoveProofs::contenders() const {
  const auto prospect = [&](const ProvenMove& it) {
    const bool is_best = it.value == Value::kWin || (root_ && it.value == root_);
    return std::pair(is_best ? 1 : it.value == Value::kLoss ? -1 : 0, it.ease);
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
  // A sacrifice may leave few winning replies, but they are the obvious ones. In matches the count
  // alone did far worse than the estimate, so it chooses only among moves that give nothing away.
  constexpr Score kSoundMargin = 15;
  Score soundest = -kInfinity;
  for (const Variation& line : analysis.lines) {
    if (line.proven == Value::kLoss)
      soundest = std::max(soundest, line.estimate.value_or(soundest));
  }
  std::ranges::stable_sort(analysis.lines, std::greater(), [&](const Variation& line) {
    const std::optional<int> replies = proof_of(line.move()).winning_replies;
    const bool is_sound = line.estimate.value_or(soundest) >= soundest - kSoundMargin;
    return std::tuple(line.score, line.ease, is_sound, is_sound ? -replies.value_or(0) : 0);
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
