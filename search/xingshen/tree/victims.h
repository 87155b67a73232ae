#pragma once

#include "search/xingshen/eval/outlook.h"

namespace kiansom::xingshen {

// Guesses which enemy stone a som should take: a som has up to a dozen victims, and most searches
// can afford to look properly at only one or two.
class VictimGuess {
 public:
  VictimGuess(const Position& position, const Outlook& outlook) {
    const Bitboard enemy = position.enemy;
    const Bitboard threats = high_board(outlook.threats);
    const Bitboard open = position.empty() | position.covered;
    threatening_ = lines_through(threats) & enemy;
    paired_ = lines_through(high_board(outlook.soms.by_placing()) & open) & enemy;
    // Taking a stone out of a som lets its owner make that som again, once stones can slide.
    loose_ = enemy & ~in_som(enemy);
    beside_own_ = enemy & neighbours(position.own);
  }

  [[nodiscard]] int merit(Bitboard victims) const {
    return 8 * count(victims & threatening_) + 4 * count(victims & paired_) +
           2 * count(victims & loose_) + count(victims & beside_own_);
  }

  // One of the `candidates` with the greatest merit.
  [[nodiscard]] Point best_of(Bitboard candidates) const {
    for (const Bitboard kind : {threatening_, paired_, loose_, beside_own_}) {
      if ((candidates & kind) != 0) candidates &= kind;
    }
    return first_point(candidates);
  }

 private:
  static constexpr Bitboard lines_through(Bitboard points) {
    const Bitboard sides = (points | clockwise(points) | anticlockwise(points)) & kMidpoints;
    const Bitboard radials = (points | points >> 8 | points >> 16) & kOuterRing;
    return sides | clockwise(sides) | anticlockwise(sides) | radials * 0x010101;
  }

  Bitboard threatening_;
  Bitboard paired_;
  Bitboard loose_;
  Bitboard beside_own_;
};

}  // namespace kiansom::xingshen
