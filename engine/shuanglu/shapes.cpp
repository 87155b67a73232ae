#include "engine/shuanglu/shapes.h"

#include <array>

namespace kiansom::shuanglu {
namespace {

constexpr Places run_of(int top, int length) {
  return points_up_to(top) & ~points_up_to(top - length);
}

constexpr Placing six_pairs_from(int top, bool spaced) {
  constexpr Places kEveryOther = 0b10101010101;
  const Places points = kEveryOther << (top - 10);
  return {top, points, 2, spaced ? run_of(top, 11) & ~points : 0};
}

template <typename Make>
constexpr std::array<Placing, 6> six_placings(Make make) {
  return {make(0), make(1), make(2), make(3), make(4), make(5)};
}

constexpr auto kSevenPairs = six_placings([](int step) {
  return Placing{kHalfway - step, run_of(kHalfway - step, 7), 2};
});
constexpr auto kFiveThrees = six_placings([](int step) {
  return Placing{kHomePoints, kHomeBoard ^ only(step + 1), 3};
});
constexpr std::array kSpacedPairs = {six_pairs_from(12, true), six_pairs_from(11, true)};
constexpr std::array kAlternatePairs = {six_pairs_from(12, false), six_pairs_from(11, false)};
constexpr std::array kOuterSix = {Placing{kHalfway, run_of(kHalfway, 6), 0, ~run_of(kHalfway, 6)}};

bool stands_in(const Placing& placing, const Side& side) {
  if ((side.occupied() & placing.gaps) != 0) return false;
  if (placing.horses == 0) return side.horses[kOff] == 0 && side.holding(2) == side.occupied();
  return (side.holding(placing.horses) & placing.points) == placing.points;
}

}  // namespace

std::span<const Placing> placings_of(Shape shape) {
  switch (shape) {
    case Shape::kNone: break;
    case Shape::kSevenPairs: return kSevenPairs;
    case Shape::kSpacedPairs: return kSpacedPairs;
    case Shape::kAlternatePairs: return kAlternatePairs;
    case Shape::kFiveThrees: return kFiveThrees;
    case Shape::kOuterSix: return kOuterSix;
  }
  return {};
}

bool note_forming(Shape shape, Side& side) {
  const int before = side.formed;
  for (const Placing& placing : placings_of(shape)) {
    if ((side.formed == 0 || placing.top < side.formed) && stands_in(placing, side)) {
      side.formed = static_cast<std::uint16_t>(placing.top);
    }
  }
  return side.formed != before;
}

bool may_still_form(Shape shape, const Side& side) {
  if (shape == Shape::kNone) return false;
  if (!side.all_home()) return true;
  return shape == Shape::kFiveThrees && side.formed == 0 && side.horses[kOff] == 0;
}

}  // namespace kiansom::shuanglu
