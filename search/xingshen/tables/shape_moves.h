// A slide, seen as something done to every colouring of a shape at once.
#pragma once

#include "engine/xingshen/move.h"
#include "search/xingshen/tables/layer_index.h"
#include "search/xingshen/tables/table_reader.h"

namespace kiansom::xingshen {

// The variable that gives the colour of the stone on `point`.
constexpr int variable_of(Bitboard shape, Point point) {
  return count(shape & ((1U << point) - 1));
}

// Calls visit(from, to) for each slide that some colouring of the shape allows.
template <typename Visit>
void for_each_slide(Bitboard shape, Visit visit) {
  for (const Point to : PointsOf(neighbours(shape) & ~shape)) {
    for (const Point from : PointsOf(neighbours(bit(to)) & shape)) visit(from, to);
  }
}

// For each point, the other two points of each line through it; zero for a line it lacks.
inline constexpr auto kLinePartners = [] {
  std::array<std::array<Bitboard, 3>, kPoints> partners{};
  std::array<int, kPoints> seen{};
  for (const Line& line : kLines) {
    for (const Point point : line) partners[point][seen[point]++] = points_of(line) ^ bit(point);
  }
  return partners;
}();

// Calls `visit` with the two other points of each line that the slide fills: at most two lines.
template <typename Visit>
void for_each_filled_line(Bitboard shape, Point from, Point to, Visit visit) {
  for (const Bitboard partners : kLinePartners[to]) {
    if (partners != 0 && (partners & shape & ~bit(from)) == partners) visit(partners);
  }
}

// Some of the colourings of a shape: those that agree on the `known` points.
struct Cube {
  Bitboard known = 0;
  Bitboard hero = 0;  // those of them that hold the hero's stones
};

constexpr Bitboard shape_after(Bitboard shape, Move move) {
  return (shape ^ bit(move.from()) ^ bit(move.to())) & ~move.taken();
}

// Lines up the table of `next`, the shape after `move`, with the colourings in `cube`. The cube
// must know the stone that moves and all that are taken.
template <Isa isa>
Renaming renaming_for(Bitboard shape, Cube cube, Move move, const ShapeImage& next) {
  Renaming renaming{.source_variables = count(next.points),
                    .target_variables = count(shape),
                    .fixed = extract_bits<isa>(cube.known, shape),
                    .fixed_values = extract_bits<isa>(cube.hero, shape)};
  const auto& original = kPointImages[inverse(next.symmetry)];
  int variable = 0;
  for (const Point image : PointsOf(next.points)) {
    const Point point = original[image] == move.to() ? move.from() : original[image];
    const int constant = Renaming::kZero + (contains(cube.hero, point) ? 1 : 0);
    renaming.source_is[variable++] = static_cast<std::uint8_t>(
        contains(cube.known, point) ? constant : variable_of(shape, point));
  }
  return renaming;
}

// The stones that have an empty neighbour. A side that owns none of them is blocked.
constexpr Bitboard mobile_stones(Bitboard shape) { return shape & neighbours(kAllPoints & ~shape); }

}  // namespace kiansom::xingshen
