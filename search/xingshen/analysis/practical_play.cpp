#include "search/xingshen/analysis/practical_play.h"

#include <algorithm>

#include "engine/xingshen/moves.h"
#include "search/xingshen/eval/network.h"
#include "search/xingshen/proof/book.h"

namespace kiansom::xingshen {

KnownMoves::KnownMoves(const Rules& rules, const Book& book)
    : KnownMoves(rules, [&book](const Position& it) { return book.find(it).value(); }) {}

std::optional<Value> KnownMoves::value(const Position& position) const {
  const std::optional<Value> final = final_value(rules_, position);
  return final ? final : value_of_(position);
}

std::optional<Value> KnownMoves::value(const Position& position, Move move) const {
  const Position next = play(rules_, position, move);
  const std::optional<Value> known = value(next);
  return known ? std::optional(seen_from(position, next, *known)) : std::nullopt;
}

std::optional<std::vector<Move>> KnownMoves::winning_moves(const Position& position) const {
  std::vector<Move> winning;
  for (const Move move : legal_moves(rules_, position)) {
    const std::optional<Value> known = value(position, move);
    if (!known) return std::nullopt;
    if (known == Value::kWin) winning.push_back(move);
  }
  return winning;
}

std::optional<std::vector<Move>> KnownMoves::winning_replies(const Position& position,
                                                             Move move) const {
  const Position next = play(rules_, position, move);
  if (next.side == position.side || final_value(rules_, next)) return std::nullopt;
  return winning_moves(next);
}

std::optional<double> KnownMoves::ease(const Position& position, Move move) const {
  const Position next = play(rules_, position, move);
  const std::vector<Move> replies = legal_moves(rules_, next);
  if (next.side == position.side || replies.empty()) return std::nullopt;
  double shares = 0;
  for (const Move reply : replies) {
    const Position then = play(rules_, next, reply);
    const std::optional<std::vector<Move>> winning = winning_moves(then);
    if (!winning || then.side != position.side) return std::nullopt;
    const std::size_t moves = legal_moves(rules_, then).size();
    shares += moves == 0 ? 1 : static_cast<double>(winning->size()) / static_cast<double>(moves);
  }
  return shares / static_cast<double>(replies.size());
}

// Any move keeps a loss. Apart from the preferred one, the evaluation chooses.
std::optional<Move> KnownMoves::keeping_move(const Position& position, Value kept,
                                             std::optional<Move> preferred) const {
  const auto keeps = [&](Move move) {
    return kept == Value::kLoss || value(position, move) == kept;
  };
  if (preferred && keeps(*preferred)) return preferred;
  std::vector<Move> moves = legal_moves(rules_, position);
  std::erase_if(moves, std::not_fn(keeps));
  if (moves.empty()) return std::nullopt;
  return std::ranges::max(moves, {}, [&, &network = Network::builtin(rules_)](Move move) {
    return network.evaluate(rules_, position, move);
  });
}

void KnownMoves::follow_proof(Position position, Variation& line) const {
  const Side mover = position.side;
  const Value root_value = line.proven.value();
  for (std::size_t ply = 1;; ++ply) {
    line.proven_plies = static_cast<int>(ply);
    position = play(rules_, position, line.pv[ply - 1]);
    // Past the placing, moves that merely keep a value could go round for ever.
    const bool has_next = ply < line.pv.size();
    if (!has_next && position.phase == Phase::kSlide) return;
    const Value kept = position.side == mover ? root_value : -root_value;
    const std::optional<Move> move =
        keeping_move(position, kept, has_next ? std::optional(line.pv[ply]) : std::nullopt);
    if (!move) {
      // What is left is the engine's guess, unless that is known to be wrong.
      if (has_next && value(position, line.pv[ply])) line.pv.resize(ply);
      return;
    }
    if (has_next && line.pv[ply] == *move) continue;
    line.pv.resize(ply);
    line.pv.push_back(*move);
  }
}

void KnownMoves::complete(const Position& position, Variation& line) const {
  if (!line.proven) return;
  line.chance = line.proven == Value::kWin ? 1 : 0;
  line.proven_plies = static_cast<int>(line.pv.size());  // as the search and the tables prove them
  if (line.source == Source::kBook || line.source == Source::kSolver) follow_proof(position, line);
  if (line.proven == Value::kLoss) {
    if (std::optional<std::vector<Move>> replies = winning_replies(position, line.move())) {
      line.winning_replies = static_cast<int>(replies->size());
      line.refutations = *std::move(replies);
    }
    return;
  }
  line.is_only_move = true;
  bool has_choice = false;
  for (const Move move : legal_moves(rules_, position)) {
    if (move == line.move() || std::ranges::count(line.twins, move) > 0) continue;
    has_choice = true;
    const std::optional<Value> known = value(position, move);
    line.is_only_move = line.is_only_move && known && known < line.proven;
  }
  line.is_only_move = line.is_only_move && has_choice;
}

}  // namespace kiansom::xingshen
