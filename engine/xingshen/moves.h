// Generating and playing moves. The draw rules need a history, and are Game's business.
#pragma once

#include <optional>
#include <vector>

#include "engine/xingshen/move.h"
#include "engine/xingshen/position.h"
#include "engine/xingshen/rules.h"
#include "engine/xingshen/targets.h"

namespace kiansom::xingshen {

inline Position play(const Rules& rules, const Position& position, Move move) {
  Position next{.own = position.enemy & ~move.taken(),
                .enemy = position.own ^ bit(move.from()) ^ bit(move.to()),
                .side = other(position.side),
                .phase = position.phase};
  if (position.phase == Phase::kSlide) return next;
  if (position.phase == Phase::kPlace) {
    next.covered = position.covered | move.taken();
    if (next.empty() != 0) return next;
    if (next.covered == 0) {
      next.phase = Phase::kRemove;
      return next;
    }
  } else if (position.side == Side::kBlack) {
    return next;
  }
  // Sliding begins. White has just moved, and under some rules moves again.
  if (rules.choices().first_slider == Side::kBlack) {
    return {next.own, next.enemy, 0, Side::kBlack, Phase::kSlide};
  }
  return {next.enemy, next.own, 0, Side::kWhite, Phase::kSlide};
}

constexpr bool is_blocked(const Position& position) {
  return position.phase == Phase::kSlide && (neighbours(position.own) & position.empty()) == 0;
}

// The value for the side to move, if the game is over.
inline std::optional<Value> final_value(const Rules& rules, const Position& position) {
  if (position.own_material() < kFewestStones) return Value::kLoss;
  if (position.enemy_material() < kFewestStones) return Value::kWin;
  if (position.phase == Phase::kRemove) {
    if (rules.choices().full_board == FullBoard::kBlackLoses) return Value::kLoss;
    if (rules.choices().full_board == FullBoard::kDraw) return Value::kDraw;
  }
  if (is_blocked(position) && rules.choices().blocked == Blocked::kLoses) return Value::kLoss;
  return std::nullopt;
}

namespace detail {

// Adds `move` once for each set of two or more victims.
[[gnu::noinline]] void add_victim_sets(const Rules& rules, Bitboard enemy, Move move, int victims,
                                       MoveList& moves);
// The moves of a blocked side that removes a stone.
[[gnu::noinline]] void add_clearing_moves(const Rules& rules, const Position& position,
                                          MoveList& moves);

// Adds the step from `from` to `to` once for each choice of victims.
inline void add_step(const Rules& rules, Bitboard own, Bitboard enemy, Move step, MoveList& moves) {
  const Captures captures = rules.captures(own & ~bit(step.from()), enemy, step.to());
  const Move move = step.taking(captures.taken);
  const Bitboard left = enemy & ~captures.taken;
  if (captures.soms == 0 || left == 0) return moves.push_back(move);
  const int victims = rules.victims_due(captures.soms);
  if (victims > 1) return add_victim_sets(rules, left, move, victims, moves);
  for (const Point victim : PointsOf(rules.exposed(left))) moves.push_back(move.choosing(victim));
}

// Calls `visit(step)` for each placement or slide to an `open` point that is a target (or, if not
// `wanted`, is none).
template <bool wanted, typename Visit>
[[gnu::always_inline]] inline void for_each_step(const Position& position,
                                                 const Targets<Bitboard>& targets, Bitboard open,
                                                 Visit visit) {
  const auto pick = [open](Bitboard points) { return open & (wanted ? points : ~points); };
  if (position.phase == Phase::kPlace) {
    for (const Point to : PointsOf(pick(targets.by_placing()))) visit(Move(kNoPoint, to));
    return;
  }
  const Bitboard own = position.own;
  for (const Point to : PointsOf(clockwise(own) & pick(targets.by_clockwise_slide()))) {
    visit(Move((to & 24) | ((to + 7) & 7), to));
  }
  for (const Point to : PointsOf(anticlockwise(own) & pick(targets.by_anticlockwise_slide()))) {
    visit(Move((to & 24) | ((to + 1) & 7), to));
  }
  const Bitboard radial = pick(targets.by_radial_slide());
  for (const Point to : PointsOf(inward(own) & radial)) visit(Move(to - 8, to));
  for (const Point to : PointsOf(outward(own) & radial)) visit(Move(to + 8, to));
}

}  // namespace detail

// Generates the moves of an unfinished game in two stages, so that a search can stop after one.
class MoveGenerator {
 public:
  MoveGenerator(const Rules& rules, const Position& position)
      : MoveGenerator(rules, position, capture_targets(rules, position.own, position.enemy)) {}
  // For a caller that already has the mover's capture_targets.
  MoveGenerator(const Rules& rules, const Position& position, const Targets<Bitboard>& targets)
      : rules_(rules), position_(position), targets_(targets) {}

  // Calls `visit` with each placement or slide that captures, before anything is taken.
  template <typename Visit>
  void for_each_capturing_step(Visit visit) const {
    detail::for_each_step<true>(position_, targets_, position_.empty(), visit);
  }
  // Calls `visit` with each one to some of the `points` that does not.
  template <typename Visit>
  void for_each_quiet_step(Bitboard points, Visit visit) const {
    if (position_.phase == Phase::kRemove) return;
    detail::for_each_step<false>(position_, targets_, position_.empty() & points, visit);
  }
  [[nodiscard]] bool must_pass() const {
    return rules_.choices().blocked == Blocked::kPasses && is_blocked(position_);
  }

  // Removals count as captures, and so does a som with no stone left to take.
  void add_captures(MoveList& moves) const {
    if (position_.phase == Phase::kRemove) {
      for (const Point victim : PointsOf(rules_.exposed(position_.enemy))) {
        moves.push_back(Move::pass().choosing(victim));
      }
    } else if (rules_.choices().blocked == Blocked::kRemoves && is_blocked(position_)) {
      // A copy, so that the generator itself can stay in registers.
      detail::add_clearing_moves(rules_, Position(position_), moves);
    } else {
      for_each_capturing_step([&](Move step) {
        detail::add_step(rules_, position_.own, position_.enemy, step, moves);
      });
    }
  }

  void add_quiet_moves(MoveList& moves) const {
    if (must_pass()) return moves.push_back(Move::pass());
    for_each_quiet_step(kAllPoints, [&](Move step) { moves.push_back(step); });
  }

  void add_all(MoveList& moves) const {
    add_captures(moves);
    add_quiet_moves(moves);
  }

  // Counts without listing the quiet placements.
  [[nodiscard]] int count_all() const {
    MoveList moves;
    add_captures(moves);
    if (position_.phase == Phase::kPlace) {
      return moves.size() + count(position_.empty() & ~targets_.by_placing());
    }
    add_quiet_moves(moves);
    return moves.size();
  }

 private:
  const Rules& rules_;
  Position position_;
  Targets<Bitboard> targets_;
};

// For use outside inner loops. Empty when the game is over.
std::vector<Move> legal_moves(const Rules& rules, const Position& position);

// The value that `position` has through a move, given the value of the position after it.
template <typename ValueOrScore>
constexpr ValueOrScore seen_from(const Position& position, const Position& next,
                                 ValueOrScore value) {
  return next.side == position.side ? value : -value;
}

// Sorts `moves` into groups that lead to symmetric positions, keeping their order.
std::vector<std::vector<Move>> group_by_symmetry(const Rules& rules, const Position& position,
                                                 const std::vector<Move>& moves);

}  // namespace kiansom::xingshen
