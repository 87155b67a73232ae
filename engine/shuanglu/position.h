#pragma once

#include <array>
#include <bit>
#include <cstdint>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace kiansom::shuanglu {

// Each side numbers the points from its own side: 24 is the farthest from home, 6 to 1 are home.
inline constexpr int kOff = 0;
inline constexpr int kHomePoints = 6;
inline constexpr int kPoints = 24;
inline constexpr int kBar = 25;
inline constexpr int kPlaces = 26;  // off, the points and the bar
inline constexpr int kMaxHorses = 20;

// The other side's number for a point.
constexpr int opposite(int point) { return kPoints + 1 - point; }

// A set of places: bit p stands for point p, and bit kBar for the bar.
using Places = std::uint32_t;

constexpr Places only(int place) { return Places{1} << place; }
// The points from 1 to `last`.
constexpr Places points_up_to(int last) { return only(last + 1) - 2; }
constexpr int highest(Places places) { return 31 - std::countl_zero(places); }
constexpr int lowest(Places places) { return std::countr_zero(places); }

inline constexpr Places kAllPoints = points_up_to(kPoints);
inline constexpr Places kHomeBoard = points_up_to(kHomePoints);

// The same points as the other side numbers them; the bar drops out.
constexpr Places mirrored(Places places) {
  places = __builtin_bswap32(places);
  places = ((places & 0x0F0F0F0FU) << 4) | ((places >> 4) & 0x0F0F0F0FU);
  places = ((places & 0x33333333U) << 2) | ((places >> 2) & 0x33333333U);
  places = ((places & 0x55555555U) << 1) | ((places >> 1) & 0x55555555U);
  return (places >> (31 - kBar)) & kAllPoints;
}

// One colour's horses and what it has earned so far in this game, in 32 bytes.
struct Side {
  std::array<std::uint8_t, kPlaces> horses{};  // by place, those borne off included
  bool turned = false;                         // has formed once and is on its way back
  std::array<std::uint8_t, 1> padding{};
  std::uint16_t stakes = 0;  // won along the way, as in 大食
  std::uint16_t formed = 0;  // the top point of the last Shape that won it a stake

  bool operator==(const Side&) const = default;

  // The points, and the bar, that hold at least `count` horses (1 to 127).
  [[nodiscard]] Places holding(int count) const {
    Places places = 0;
#ifdef __SSE2__
    const __m128i fewer = _mm_set1_epi8(static_cast<char>(count - 1));
    const auto* halves = reinterpret_cast<const __m128i*>(this);
    places = _mm_movemask_epi8(_mm_cmpgt_epi8(_mm_loadu_si128(halves), fewer)) |
             (_mm_movemask_epi8(_mm_cmpgt_epi8(_mm_loadu_si128(halves + 1), fewer)) << 16);
#else
    for (int place = 1; place <= kBar; ++place) places |= horses[place] >= count ? only(place) : 0;
#endif
    return places & (kAllPoints | only(kBar));
  }

  [[nodiscard]] Places occupied() const { return holding(1); }
  [[nodiscard]] bool all_home() const { return (occupied() & ~kHomeBoard) == 0; }
  // The place of the horse farthest from home; kOff when none is left.
  [[nodiscard]] int rearmost() const { return highest(occupied() | only(kOff)); }

  // The total distance that the horses have left to the end of the board.
  [[nodiscard]] int pips() const {
    int total = 0;
    for (int place = 1; place <= kBar; ++place) total += place * horses[place];
    return total;
  }
};
static_assert(sizeof(Side) == 32);

struct Position {
  Side mover;  // the side on roll
  Side other;

  bool operator==(const Position&) const = default;
  [[nodiscard]] Position swapped() const { return {other, mover}; }
};

}  // namespace kiansom::shuanglu
