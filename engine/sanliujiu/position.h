// Where a game stands between two throws.
#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include "engine/sanliujiu/rules.h"

namespace kiansom::sanliujiu {

struct Piece {
  std::uint16_t step = 0;
  CellId cell = kOffBoard;    // the step's cell, unless the piece is lifted or has arrived
  std::uint16_t pinners = 0;  // a bit for each seat that landed on it in this debt, and stayed
  std::uint8_t owes = 0;      // throws, under a pin
  std::uint8_t waits = 0;     // throws, whatever the others do
  std::uint8_t level = 0;     // in its pile, from the bottom; 0 where piles do not matter

  auto operator<=>(const Piece&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct Position {
  std::array<Piece, kMaxPieces> pieces{};  // seat by seat; of a seat's two, the hindmost first
  std::array<std::uint8_t, kMaxSeats> places{};  // from 1 once a seat has finished
  std::uint8_t finished = 0;
  std::uint8_t caller = 0;  // the seat that guesses first

  bool operator==(const Position&) const = default;
};

Position start_position(const Rules& rules);

inline const Step& step_of(const Rules& rules, const Position& position, int piece) {
  return rules.seats[piece / rules.pieces].route[position.pieces[piece].step];
}

inline bool is_lifted(const Rules& rules, const Position& position, int piece) {
  return position.pieces[piece].cell == kOffBoard && step_of(rules, position, piece).on_board;
}

inline bool is_over(const Rules& rules, const Position& position) {
  return position.finished >= (rules.ranks.empty() ? 1 : rules.seat_count() - 1);
}

// Whether a rival lies above the piece in a pile.
bool is_covered(const Rules& rules, const Position& position, int piece);

// All that a throw depends on.
struct Phase {
  std::array<std::uint8_t, kMaxSeats> hands{};  // the most that each seat can hide
  std::uint8_t caller = 0;

  auto operator<=>(const Phase&) const = default;  // NOLINT(modernize-use-nullptr)
};

Phase phase_of(const Rules& rules, const Position& position);

inline bool phase_varies(const Rules& rules) {
  return (rules.lay > 0 && !rules.lays_spare_stones) || rules.throw_kind == ThrowKind::kGuessInTurn;
}

// How a game ended. Seats that have not finished are placed by the steps they have left.
struct Standings {
  static constexpr std::uint8_t kNoTitle = 255;

  std::array<std::uint8_t, kMaxSeats> ahead{};  // the seats ahead of each; equal for a tie
  std::array<std::uint8_t, kMaxSeats> titles{};

  auto operator<=>(const Standings&) const = default;  // NOLINT(modernize-use-nullptr)
};

Standings standings_of(const Rules& rules, const Position& position);

}  // namespace kiansom::sanliujiu
