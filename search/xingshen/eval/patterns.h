// Patterns: small sets of points, each state of which has a row of learned weights.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/xingshen/symmetry.h"

namespace kiansom::xingshen {

struct Pattern {
  std::vector<Point> points;
  bool sees_covers = false;  // or else takes a covered point for an empty one

  [[nodiscard]] int states_of_a_point() const { return sees_covers ? 4 : 3; }
};

// Numbers the rows of one phase's patterns. A pattern lies on the board in several places, which
// share its rows; and states that are twins share their weights, so twin positions score alike.
class PatternLayout {
 public:
  static constexpr int kMostPlaces = 16;
  using Rows = std::uint32_t __attribute__((vector_size(4 * kMostPlaces)));

  PatternLayout(const std::vector<Pattern>& patterns, SymmetryGroup group);

  // The row of each place. A state's number is a sum over its points, so each ring of stones adds
  // one looked-up vector to all the places at once.
  [[gnu::always_inline]] [[nodiscard]] Rows rows(Bitboard own, Bitboard enemy,
                                                 Bitboard covered) const {
    Numbers states = numbers(own) + 2 * numbers(enemy);
    if (covered != 0) states += cover_digits_ * numbers(covered);
    return first_rows_ + __builtin_convertvector(states, Rows);
  }

  [[nodiscard]] int places() const { return places_; }
  // For each row, the first one that must have the same weights.
  [[nodiscard]] const std::vector<std::uint32_t>& first_twins() const { return first_twins_; }

 private:
  using Numbers = std::uint16_t __attribute__((vector_size(2 * kMostPlaces)));

  [[gnu::always_inline]] [[nodiscard]] Numbers numbers(Bitboard stones) const {
    return by_ring_[0][stones & 0xFF] + by_ring_[1][stones >> 8 & 0xFF] + by_ring_[2][stones >> 16];
  }

  void add_rows(const Pattern& pattern, SymmetryGroup group);
  void add_place(const Pattern& pattern, std::uint32_t first_row);

  alignas(64) std::array<std::array<Numbers, 256>, 3> by_ring_{};
  alignas(64) Rows first_rows_{};
  alignas(32) Numbers cover_digits_{};
  int places_ = 0;
  std::vector<std::uint32_t> first_twins_;
};

}  // namespace kiansom::xingshen
