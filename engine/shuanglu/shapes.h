// Ways of standing that win a stake while the game goes on.
#pragma once

#include <cstdint>
#include <span>

#include "engine/shuanglu/position.h"

namespace kiansom::shuanglu {

enum class Shape : std::uint8_t {
  kNone,
  kSevenPairs,      // on adjacent points of one's own half, as in 七梁
  kSpacedPairs,     // six there, with no horse of one's own between them, as in 打间
  kAlternatePairs,  // the same, whatever stands between
  kFiveThrees,      // three horses on each of five home points: 子匀
  kOuterSix,        // every horse on the points 12 to 7, and none alone
};

inline constexpr int kHalfway = kPoints / 2;

// One place where a shape can stand.
struct Placing {
  int top = 0;  // its highest point; a shape pays again only at a lower one
  Places points = 0;
  int horses = 0;   // at least so many on each of them
  Places gaps = 0;  // and none on these
};

// The farthest from home first.
std::span<const Placing> placings_of(Shape shape);

// Whether `side` stands in the shape further on than before; if so, notes that in `side.formed`.
bool note_forming(Shape shape, Side& side);

// False once the shape is sure never to pay `side` again, in a game without hitting.
bool may_still_form(Shape shape, const Side& side);

}  // namespace kiansom::shuanglu
