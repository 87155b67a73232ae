#include "search/xingshen/analysis/tactics.h"

#include <algorithm>
#include <utility>

#include "engine/xingshen/moves.h"

namespace kiansom::xingshen {
namespace {

constexpr int kMostForcingMoves = 3;

Position with_turn_of(Position position, Side side) {
  if (position.side != side) std::swap(position.own, position.enemy);
  position.side = side;
  return position;
}

// The points on which `side` could capture if it were its turn.
Bitboard threat_points(const Rules& rules, const Position& position, Side side) {
  if (position.phase == Phase::kPlace && position.in_hand(side) == 0) return 0;
  Bitboard points = 0;
  MoveGenerator(rules, with_turn_of(position, side)).for_each_capturing_step([&](Move step) {
    points |= bit(step.to());
  });
  return points;
}

// The attacker is `behind` its goal by so many stones, and has so many moves left.
struct Attack {
  Position position;
  int behind = 1;
  int moves = 1;
};

class StoneHunt {
 public:
  StoneHunt(const Rules& rules, Side attacker) : rules_(rules), attacker_(attacker) {}

  [[nodiscard]] Attack after(const Attack& attack, Move move) const {
    const bool attacks = attack.position.side == attacker_;
    return {play(rules_, attack.position, move),
            attack.behind + (attacks ? -1 : 1) * count(move.taken()),
            attack.moves - (attacks ? 1 : 0)};
  }

  bool succeeds(const Attack& attack) {
    const Position& position = attack.position;
    const bool attacks = position.side == attacker_;
    if (--nodes_left_ < 0) return false;
    if (const std::optional<Value> value = final_value(rules_, position))
      return attack.behind <= 0 && value == (attacks ? Value::kWin : Value::kLoss);
    if (!attacks) return (attack.behind <= 0 || attack.moves > 0) && !escape(attack);
    if (attack.behind <= 0 || attack.moves == 0) return attack.behind <= 0;
    MoveList moves;
    MoveGenerator(rules_, position).add_all(moves);
    return std::ranges::any_of(moves, [&](Move move) { return succeeds_by(attack, move); });
  }

  bool succeeds_by(const Attack& attack, Move move) {
    const Attack next = after(attack, move);
    const bool forces = move.taken() != 0 ||
                        (next.moves > 0 && threat_points(rules_, next.position, attacker_) != 0);
    return forces && succeeds(next);
  }

  // The rest of an attack that succeeds, and would not in fewer moves.
  std::vector<Move> line_of(Attack attack) {
    std::vector<Move> line;
    while (attack.behind > 0) {
      const std::vector<Move> moves = legal_moves(rules_, attack.position);
      std::optional<Move> move;
      if (attack.position.side != attacker_) {
        move = escape({attack.position, attack.behind, attack.moves - 1});
      } else if (const auto found =
                     std::ranges::find_if(moves, [&](Move it) { return succeeds_by(attack, it); });
                 found != moves.end()) {
        move = *found;
      }
      if (!move) break;
      line.push_back(*move);
      attack = after(attack, *move);
    }
    return line;
  }

  // Then a failure means nothing.
  [[nodiscard]] bool gave_up() const { return nodes_left_ < 0; }

 private:
  // A reply that defeats the attack. Blocks come first, being the ones that a player would try.
  std::optional<Move> escape(const Attack& attack) {
    MoveList replies;
    MoveGenerator(rules_, attack.position).add_all(replies);
    const Bitboard blocks = threat_points(rules_, attack.position, attacker_);
    std::stable_partition(replies.begin(), replies.end(),
                          [&](Move it) { return (blocks & bit(it.to())) != 0; });
    const Move* found =
        std::ranges::find_if(replies, [&](Move reply) { return !succeeds(after(attack, reply)); });
    return found != replies.end() ? std::optional(*found) : std::nullopt;
  }

  const Rules& rules_;
  Side attacker_;
  int nodes_left_ = 40'000;  // house rules can give a thousand choices of victims
};

}  // namespace

std::vector<Threat> threats_of(const Rules& rules, const Position& position, Side side) {
  const Position turned = with_turn_of(position, side);
  Bitboard untold = threat_points(rules, position, side);
  std::vector<Threat> threats;
  MoveGenerator(rules, turned).for_each_capturing_step([&](Move step) {
    if (!contains(std::exchange(untold, untold & ~bit(step.to())), step.to())) return;
    threats.push_back({calls_of(rules, turned, step).front().kind, step.to()});
  });
  return threats;
}

std::vector<Move> forcing_line(const Rules& rules, const Position& position,
                               std::span<const Move> first_moves) {
  StoneHunt hunt(rules, position.side);
  for (Attack attack{position}; attack.moves <= kMostForcingMoves; ++attack.moves) {
    for (const Move move : first_moves) {
      if (!hunt.succeeds_by(attack, move)) continue;
      std::vector<Move> line = StoneHunt(rules, position.side).line_of(hunt.after(attack, move));
      line.insert(line.begin(), move);
      return line.back().taken() != 0 ? line : std::vector<Move>();
    }
  }
  return {};
}

std::optional<std::vector<Move>> holding_moves(const Rules& rules, const Position& position) {
  StoneHunt hunt(rules, other(position.side));
  std::vector<Move> moves = legal_moves(rules, position);
  std::erase_if(moves, [&](Move move) { return hunt.succeeds(hunt.after({position}, move)); });
  return hunt.gave_up() ? std::nullopt : std::optional(std::move(moves));
}

}  // namespace kiansom::xingshen
