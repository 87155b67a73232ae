// Facts about a position that a small network is slow to work out from the horses alone. Each has
// one input row for each of its values. They are inline so that each kernel compiles its own copy.
#pragma once

#include <array>
#include <cstdint>

#include "engine/shuanglu/rules.h"
#include "search/shuanglu/lanes.h"

namespace kiansom::shuanglu {

using Row = std::uint16_t;
using Traits = std::array<Row, 4>;

enum Phase : std::uint8_t { kRace, kContact, kRaceHomeWon, kContactHomeWon, kTurned, kOtherTurned };

inline constexpr int kShotValues = 19;
inline constexpr int kWallValues = 7;
inline constexpr int kTraitRows = kShotValues + 2 * kWallValues + kOtherTurned + 1;

// Of the 36 throws of two dice, those with which `mover` can hit one of `blots`. With other dice,
// or several horses on the bar, it is only a guide to the danger.
inline int count_shots(const Rules& rules, const Side& mover, int blots, int open) {
  // One lane for each number on the first die; the two spare lanes shift every horse away.
  constexpr IntLanes kDie = {1, 2, 3, 4, 5, 6, 31, 31};
  const int own = static_cast<int>(mover.occupied());
  const int waiting = mover.horses[kBar];
  const IntLanes landed = ((waiting > 0 ? static_cast<int>(only(kBar)) : own) >> kDie) & open;
  const IntLanes next =
      (landed | (waiting == 1 ? own : 0)) & (landed != 0) & (waiting > 1 ? 0 : -1);
  const IntLanes third = ((next >> kDie) & open) >> kDie;
  const IntLanes farther = (third | ((third & open) >> kDie)) & (rules.doubles_move_four ? -1 : 0);
  IntLanes shots = {};
  for (int die = 1; die <= kMaxFace; ++die) {
    const IntLanes reached = landed | landed[die - 1] | (next >> die) | (next[die - 1] >> kDie) |
                             (farther & (kDie == die));
    shots -= (reached & blots) != 0;
  }
  return shots[0] + shots[1] + shots[2] + shots[3] + shots[4] + shots[5];
}

// The longest run of `closed` points that the rearmost of `own` has still to pass.
inline int longest_wall(Places own, Places closed) {
  Places run = closed & (only(highest(own | 1)) - 1);
  int length = 0;
  for (int step = 1; step < kWallValues; ++step) {
    length += static_cast<int>(run != 0);
    run &= run >> 1;
  }
  return length;
}

// In a game with a Shape the same rows say who has formed, since other stakes change nothing.
inline int forming_phase(const Side& mover, const Side& other, bool contact) {
  if ((mover.formed > 0) != (other.formed > 0)) return mover.formed > 0 ? kTurned : kOtherTurned;
  return (contact ? kContact : kRace) + (mover.formed > 0 ? kRaceHomeWon : 0);
}

// The shots that the side on roll has, each side's wall, and the phase of the game.
inline Traits traits_of(const Rules& rules, const Side& mover, const Side& other) {
  const bool turned = mover.turned || other.turned;
  const bool contact =
      rules.contact != Contact::kNone && !turned && mover.rearmost() > opposite(other.rearmost());
  int phase = (contact ? kContact : kRace) + (mover.stakes + other.stakes > 0 ? kRaceHomeWon : 0);
  if (turned) phase = mover.turned ? kTurned : kOtherTurned;
  if (rules.shape != Shape::kNone) phase = forming_phase(mover, other, contact);

  int shots = 0;
  int mover_wall = 0;
  int other_wall = 0;
  if (contact) {
    const int to_close = rules.contact == Contact::kHit ? 2 : 1;
    const Places closed = mirrored(other.holding(to_close));
    const Places blots = mirrored(other.occupied()) & ~closed;
    shots =
        count_shots(rules, mover, static_cast<int>(blots), static_cast<int>(kAllPoints & ~closed));
    other_wall = longest_wall(mover.occupied(), closed);
    mover_wall = longest_wall(other.occupied(), mirrored(mover.holding(to_close)));
  }
  return {static_cast<Row>((shots + 1) / 2), static_cast<Row>(kShotValues + mover_wall),
          static_cast<Row>(kShotValues + kWallValues + other_wall),
          static_cast<Row>(kShotValues + 2 * kWallValues + phase)};
}

}  // namespace kiansom::shuanglu
