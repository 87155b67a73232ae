// What the deep network is told about a position beside where the horses stand: how each side's
// next throw may go, and how the race and the walls stand. Every measure is about 0 to 1. Throws
// are those of two dice, so with other dice they are only a guide.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>

#include "search/shuanglu/traits.h"

namespace kiansom::shuanglu {

inline constexpr int kMeasuresPerSide = 16;
inline constexpr int kMeasures = 2 * kMeasuresPerSide;
using Measures = std::array<float, kMeasures>;  // of the side on roll, then of the other

// The board as one side sees it, in lanes' integers.
struct Terrain {
  Terrain(const Rules& rules, const Side& side, const Side& enemy)
      : own(static_cast<int>(side.occupied())),
        beams(static_cast<int>(side.holding(2) & kAllPoints)),
        spares((own & ~beams) | static_cast<int>(side.holding(3))),
        waiting(side.horses[kBar]),
        closed(static_cast<int>(mirrored(enemy.holding(rules.contact == Contact::kHit ? 2 : 1)))),
        blots(static_cast<int>(mirrored(enemy.occupied())) & ~closed) {}

  int own;
  int beams;
  int spares;  // where a horse can leave without breaking a 梁
  int waiting;
  int closed;
  int blots;  // the enemy's
};

// Of the 36 throws, those that can do each thing.
struct ThrowCounts {
  int hit;
  int pips_hit;  // not a count, but the sum of what the best hit of each throw costs the enemy
  int hit_two;
  int hit_safely;  // outside home, or with two horses
  int make_point;  // a new one from 7 to 3
  int cover;       // a lone horse from 7 to 1
  int play_safe;
  int stuck;   // a die has no move, or does not enter
  int run;     // with the rearmost horse, by both dice
  int escape;  // and past the wall in front of it
};
inline constexpr int kThrowMeasures = sizeof(ThrowCounts) / sizeof(int);

inline ThrowCounts count_throws(const Terrain& terrain, bool doubles_move_four) {
  // The 21 distinct throws, and three spare lanes that count for nothing.
  static constexpr IntLanes kHigh[] = {
      {2, 3, 3, 4, 4, 4, 5, 5}, {5, 5, 6, 6, 6, 6, 6, 1}, {2, 3, 4, 5, 6, 1, 1, 1}};
  static constexpr IntLanes kLow[] = {
      {1, 1, 2, 1, 2, 3, 1, 2}, {3, 4, 1, 2, 3, 4, 5, 1}, {2, 3, 4, 5, 6, 1, 1, 1}};
  static constexpr IntLanes kWays[] = {
      {2, 2, 2, 2, 2, 2, 2, 2}, {2, 2, 2, 2, 2, 2, 2, 1}, {1, 1, 1, 1, 1, 0, 0, 0}};
  constexpr int kOnBar = only(kBar);
  constexpr int kHome = kHomeBoard;
  constexpr int kKeyPoints = points_up_to(7) & ~points_up_to(2);

  const auto [own, beams, spares, waiting, closed, blots] = terrain;
  const int open = static_cast<int>(kAllPoints) & ~closed;
  const int rear = static_cast<int>(std::bit_floor(static_cast<Places>(own)));
  const int wall = closed & (rear - 1) & ~((rear >> 12) - (rear >> 12 != 0 ? 1 : 0));
  const int beyond_wall = (wall & -wall) - 1;
  const int free_spares = waiting > 0 ? 0 : spares;

  IntLanes sums[kThrowMeasures] = {};
  for (int part = 0; part < 3; ++part) {
    const IntLanes high = kHigh[part];
    const IntLanes low = kLow[part];
    const IntLanes ways = kWays[part];
    const IntLanes alike = high == low;
    const IntLanes by_high = ((waiting > 0 ? kOnBar : own) >> high) & open;
    const IntLanes by_low = ((waiting > 0 ? kOnBar : own) >> low) & open;
    const int goes_on = waiting > 1 ? 0 : -1;
    const IntLanes by_both =
        ((((by_high | own) >> low) & (by_high != 0)) | (((by_low | own) >> high) & (by_low != 0))) &
        (open & goes_on);
    const IntLanes by_three = ((by_both | by_high | (waiting == 2 ? own : 0)) >> high) & alike &
                              (by_high != 0) & (doubles_move_four && waiting < 3 ? open : 0);
    const IntLanes hits = (by_high | by_low | by_both | by_three | (by_three >> high)) & blots;
    // A horse hit on our point p loses p pips, and a float's exponent finds the highest p.
    const auto farthest = reinterpret_cast<IntLanes>(__builtin_convertvector(hits | 1, FloatLanes));

    const IntLanes spare_high = (free_spares >> high) & open;
    const IntLanes spare_low = (free_spares >> low) & open;
    const IntLanes spare_both = ((spare_high >> low) | (spare_low >> high)) & open;
    const IntLanes paired =
        (alike & (beams >> high) & (waiting > 0 ? 0 : open)) | (~alike & spare_high & spare_low);
    const IntLanes covered = (spare_high | spare_low | spare_both) & (own & ~beams);
    const IntLanes safe =
        (((spare_high & own) != 0) & ((spare_low & own) != 0)) | (spare_both & own) | paired;
    const IntLanes fled =
        ((((rear >> high) & open) >> low) | (((rear >> low) & open) >> high)) & open;

    sums[0] += ways & (hits != 0);
    sums[1] += ways * ((farthest >> 23) - 127);
    sums[2] += ways & ((hits & (hits - 1)) != 0);
    sums[3] += ways & (((hits & ~kHome) | (paired & blots)) != 0);
    sums[4] += ways & ((paired & (kKeyPoints & ~beams)) != 0);
    sums[5] += ways & ((covered & (kHome | kKeyPoints)) != 0);
    sums[6] += ways & (safe != 0);
    sums[7] += ways & ((by_high == 0) | (by_low == 0));
    sums[8] += ways & (fled != 0);
    sums[9] += ways & ((fled & beyond_wall) != 0);
  }
  std::array<int, kThrowMeasures> counts{};  // in the order of ThrowCounts, as the sums are
  for (int k = 0; k < kThrowMeasures; ++k) {
    for (int lane = 0; lane < kFloatLanes; ++lane) counts[k] += sums[k][lane];
  }
  return std::bit_cast<ThrowCounts>(counts);
}

inline Measures measures_of(const Rules& rules, const Position& position) {
  const bool contact = rules.in_contact(position);
  const std::array sides = {&position.mover, &position.other};
  const std::array pips = {position.mover.pips(), position.other.pips()};
  const auto share = [](int count, int whole) {
    return static_cast<float>(count) * (1.0F / static_cast<float>(whole));
  };
  Measures measures{};
  for (const int index : {0, 1}) {
    const Side& side = *sides[index];
    const Side& enemy = *sides[1 - index];
    float* const own = &measures[index * kMeasuresPerSide];
    // The lead in the race, in units of its luck. The side on roll is half a throw ahead.
    const int lead = std::max(pips[1 - index] - pips[index] + (index == 0 ? 4 : -4), 0);
    const float luck = std::sqrt(static_cast<float>(pips[0] + pips[1] + 1));
    own[0] = static_cast<float>(lead) / (static_cast<float>(lead) + 2 * luck);
    own[1] = share(side.rearmost(), kBar);
    if (!contact) continue;

    const Terrain terrain(rules, side, enemy);
    const int enemy_rear = opposite(enemy.rearmost());
    int pips_to_pass = 0;
    for (int place = 1; place <= kBar; ++place) {
      pips_to_pass += side.horses[place] * std::max(place - enemy_rear, 0);
    }
    const int home_beams = std::popcount(terrain.beams & kHomeBoard);
    const Places exposed = terrain.own & ~terrain.beams & kAllPoints & ~points_up_to(enemy_rear);
    own[2] = share(pips_to_pass, 150);
    own[3] = share(home_beams * home_beams, 36);
    own[4] = share(highest(terrain.beams | 1), kPoints);  // the anchor
    own[5] = share(std::min(std::popcount(exposed), 15), 4);
    const auto counts = std::bit_cast<std::array<int, kThrowMeasures>>(
        count_throws(terrain, rules.doubles_move_four));
    constexpr int kPipsHit = offsetof(ThrowCounts, pips_hit) / sizeof(int);
    for (int k = 0; k < kThrowMeasures; ++k)
      own[6 + k] = share(counts[k], k == kPipsHit ? 36 * 12 : 36);
  }
  return measures;
}

}  // namespace kiansom::shuanglu
