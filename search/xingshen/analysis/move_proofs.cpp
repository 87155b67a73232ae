#include "search/xingshen/analysis/move_proofs.h"

#include <algorithm>
#include <map>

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
  const auto merit_of = [&](const ProvenMove& it) -> std::optional<double> {
    if (it.value == Value::kWin) return known.ease(position_, it.move);
    const std::optional<std::vector<Move>> replies = known.winning_replies(position_, it.move);
    return replies ? std::optional(-static_cast<double>(replies->size())) : std::nullopt;
  };
  for (const Value value : {Value::kWin, Value::kLoss}) {
    const bool all_known = std::ranges::all_of(moves_, [&](ProvenMove& it) {
      return it.value != value || (it.merit = merit_of(it)).has_value();
    });
    for (ProvenMove& it : moves_) {
      if (it.value == value && !all_known) it.merit.reset();
    }
  }
}

int MoveProofs::lines_for_the_best() const {
  constexpr int kRivalsCompared = 4;
  return proof_of(contenders().front()).merit ? kRivalsCompared : 1;
}

const MoveProofs::ProvenMove& MoveProofs::proof_of(Move move) const {
  return *std::ranges::find(moves_, move, &ProvenMove::move);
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
    const ProvenMove& known = proof_of(line.move());
    if (known.value == Value::kWin) line.ease = known.merit;
    if (!known.value || line.proven) continue;
    line.estimate = line.score;
    line.score = proven_score(*known.value, 1);
    line.proven = known.value;
    line.source = known.source;
  }
  // A sacrifice may leave few winning replies, but they are the obvious ones. In matches the count
  // alone did far worse than the estimate, so it chooses only among moves that give nothing away.
  constexpr Score kMarginOfAWin = 5;
  constexpr Score kMarginOfALoss = 15;
  std::map<std::optional<Value>, Score> soundest;
  for (const Variation& line : analysis.lines) {
    if (!line.estimate) continue;
    Score& best = soundest.try_emplace(line.proven, *line.estimate).first->second;
    best = std::max(best, *line.estimate);
  }
  std::ranges::stable_sort(analysis.lines, std::greater(), [&](const Variation& line) {
    const Score margin = line.proven == Value::kWin ? kMarginOfAWin : kMarginOfALoss;
    const bool is_sound = !line.estimate || *line.estimate >= soundest[line.proven] - margin;
    return std::pair(line.score, is_sound ? proof_of(line.move()).merit : std::nullopt);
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
