#include "search/xingshen/eval/features.h"

#include <stdexcept>

namespace kiansom::xingshen {

Features::Features(SymmetryGroup group)
    : sliding_({{{0, 1, 2, 8, 9, 10, 16, 17, 18}},   // a side of all three rings
                {{1, 2, 3, 9, 10, 11, 17, 18, 19}},  // a corner of all three
                {{0, 1, 2, 3, 4, 5, 6, 7}},          // the outer or inner ring
                {{8, 9, 10, 11, 12, 13, 14, 15}}},   // the middle ring
               group),
      placing_({{{0, 1, 2, 8, 9, 10, 16, 17, 18}},   // a side of all three rings
                {{0, 1, 2, 3, 4, 10, 18}, true},     // the lines through an outer or inner corner
                {{8, 9, 10, 11, 12, 2, 18}, true}},  // those through a middle one
               group),
      narrow_({{{0, 1, 2, 8, 9, 10}, true},    // a side of two rings
               {{0, 1, 8, 9, 16, 17}, true}},  // a spoke and a diagonal beside it
              group) {
  if (sliding_.places() != kSlidingPlaces || placing_.places() != kPlacingPlaces ||
      narrow_.places() != kPlacingPlaces) {
    throw std::logic_error("the patterns do not fill their places");
  }
  while (rows() < kSlidingPatterns) weight_rows_.push_back(distinct_rows_++);
  add_rows(sliding_);
  for (std::size_t& first : placing_patterns_) first = add_rows(placing_);
  for (std::size_t& first : narrow_patterns_) first = add_rows(narrow_);
}

std::size_t Features::add_rows(const PatternLayout& layout) {
  const std::size_t first = rows();
  for (const std::uint32_t twin : layout.first_twins())
    weight_rows_.push_back(first + twin == rows() ? distinct_rows_++ : weight_rows_[first + twin]);
  return first;
}

std::vector<std::optional<std::uint32_t>> Features::rows_of_format_1() const {
  const std::uint32_t blacks = weight_rows_[placing_patterns_[0]];
  const std::uint32_t whites = weight_rows_[placing_patterns_[1]];
  std::vector<std::optional<std::uint32_t>> old(distinct_rows_);
  for (std::uint32_t row = 0; row < weight_rows_[narrow_patterns_[0]]; ++row)
    old[row] = row < whites ? row : row - whites + blacks;
  return old;
}

const Features& Features::of(SymmetryGroup group) {
  if (group == SymmetryGroup::kFull) {
    static const Features full(SymmetryGroup::kFull);
    return full;
  }
  static const Features half_turns(SymmetryGroup::kHalfTurns);
  return half_turns;
}

}  // namespace kiansom::xingshen
