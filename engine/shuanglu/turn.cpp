#include "engine/shuanglu/turn.h"

#include <limits>

namespace kiansom::shuanglu {

void turn_back_if_formed(const Rules& rules, Side& side, const Side& rival) {
  if (side.turned || rival.turned || side.horses != rules.formation.horses) return;
  // Counted from its new goal, the formation is the layout again.
  side.horses = rules.layout.horses;
  side.turned = true;
}

void Turn::find_complete_points() {
  const Side& formation = rules_->formation;
  const int last = formation.rearmost();
  int room = 0;
  complete_ = 0;
  for (int point = 1; point <= last; ++point) {
    room += formation.horses[point] - position().mover.horses[point];
    complete_ |= static_cast<Places>(room <= 0) << point;
  }
}

void Turn::score_home_step(bool was_home, int to) {
  auto& [mover, other] = play_.after;
  const Stakes& stakes = rules_->stakes;
  const int borne_off = mover.horses[kOff] + other.horses[kOff];
  if (to == kOff && borne_off == 1) award(mover, stakes.first_off);
  // Every stake follows a homecoming, so any stake shows that the first is past.
  const bool first = borne_off == 0 && mover.stakes + other.stakes == 0 && !other.all_home();
  if (!was_home && first) {
    const bool even = mover.holding(3) == own_ && mover.holding(4) == 0;
    award(mover, even ? stakes.even_home : stakes.first_home);
  }
}

void Turn::score_shape(Position& after) const {
  if (note_forming(rules_->shape, after.mover)) {
    award(after.mover, rules_->stakes.forming);
  } else if (after.mover.horses[kHomePoints] < head_) {
    award(after.other, rules_->stakes.forfeit);
  }
}

void Turn::award(Side& side, int stakes) {
  side.stakes = static_cast<std::uint16_t>(
      std::min<int>(side.stakes + stakes, std::numeric_limits<std::uint16_t>::max()));
}

}  // namespace kiansom::shuanglu
