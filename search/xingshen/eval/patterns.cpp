#include "search/xingshen/eval/patterns.h"

#include <algorithm>
#include <set>

namespace kiansom::xingshen {
namespace {

Pattern image_of(Pattern pattern, Symmetry symmetry) {
  for (Point& point : pattern.points) point = kPointImages[symmetry][point];
  return pattern;
}

Bitboard board_of(const Pattern& pattern) {
  Bitboard board = 0;
  for (const Point point : pattern.points) board |= bit(point);
  return board;
}

std::uint32_t power(int base, std::ptrdiff_t exponent) {
  return exponent == 0 ? 1 : base * power(base, exponent - 1);
}

}  // namespace

PatternLayout::PatternLayout(const std::vector<Pattern>& patterns, SymmetryGroup group) {
  std::set<Bitboard> placed;
  for (const Pattern& pattern : patterns) {
    // Rules that tell horizontal from vertical get separate rows for the quarter turn.
    for (const Pattern& turned : {pattern, image_of(pattern, 4)}) {
      if (placed.contains(board_of(turned))) continue;
      const auto first_row = static_cast<std::uint32_t>(first_twins_.size());
      add_rows(turned, group);
      for (Symmetry symmetry = 0; symmetry < kSymmetries; ++symmetry) {
        const Pattern image = image_of(turned, symmetry);
        if (in_group(symmetry, group) && placed.insert(board_of(image)).second)
          add_place(image, first_row);
      }
    }
  }
}

void PatternLayout::add_rows(const Pattern& pattern, SymmetryGroup group) {
  const std::vector<Point>& points = pattern.points;
  const int states = pattern.states_of_a_point();
  const std::size_t first_row = first_twins_.size();
  first_twins_.resize(first_row + power(states, std::ssize(points)), ~0U);
  for (Symmetry symmetry = 0; symmetry < kSymmetries; ++symmetry) {
    const Pattern image = image_of(pattern, symmetry);
    if (!in_group(symmetry, group) || board_of(image) != board_of(pattern)) continue;
    // The twin of every state of the first few points, one more point at a time.
    std::vector<std::uint32_t> twins = {static_cast<std::uint32_t>(first_row)};
    for (const Point point : image.points) {
      const std::uint32_t digit = power(states, std::ranges::find(points, point) - points.begin());
      const std::size_t known = twins.size();
      twins.resize(known * states);
      for (std::size_t i = known; i < twins.size(); ++i) twins[i] = twins[i - known] + digit;
    }
    for (std::size_t i = 0; i < twins.size(); ++i)
      first_twins_[first_row + i] = std::min(first_twins_[first_row + i], twins[i]);
  }
}

void PatternLayout::add_place(const Pattern& pattern, std::uint32_t first_row) {
  const std::vector<Point>& points = pattern.points;
  for (int i = 0; i < std::ssize(points); ++i) {
    const std::uint32_t digit = power(pattern.states_of_a_point(), i);
    for (Bitboard ring = 0; ring < 256; ++ring) {
      Numbers& numbers = by_ring_[points[i] / 8][ring];
      if (contains(ring, points[i] % 8))
        numbers[places_] = static_cast<std::uint16_t>(numbers[places_] + digit);
    }
  }
  cover_digits_[places_] = pattern.sees_covers ? 3 : 0;
  first_rows_[places_++] = first_row;
}

}  // namespace kiansom::xingshen
