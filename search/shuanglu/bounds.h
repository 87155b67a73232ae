// What the rules have already settled about a game that is not over. An estimate knows nothing of
// them, and would count on a sweep of a side that has a horse off.
#pragma once

#include <array>

#include "search/shuanglu/worth.h"

namespace kiansom::shuanglu {

// The widest margin by which the side on roll can still win, however both sides play.
Margin widest_margin(const Rules& rules, const Position& position);

// `worth` with each chance from 0 to 1, and no greater than the one that includes it.
Worth with_nested_chances(Worth worth);

class Bounds {
 public:
  explicit Bounds(const Rules& rules);

  // `estimate`, for the side on roll, with no chance for what cannot happen and every chance for
  // what must. Its equity changes to match.
  [[nodiscard]] Worth apply(const Position& position, const Worth& estimate) const;

 private:
  // To escape each Margin, a side must finish, bear off a horse, or leave the other's home.
  using ByMargin = std::array<int, 3>;
  struct Need {
    ByMargin fewest{};
    ByMargin most{};
  };
  // How many of the margins, from the narrowest, a side is sure to reach, and how many it may.
  struct Reach {
    int sure = 0;
    int possible = 0;
  };

  [[nodiscard]] std::array<Reach, 2> reaches(const Position& position) const;
  [[nodiscard]] Need turns_needed(const Side& side) const;

  const Rules* rules_;
  std::array<Need, kPlaces> dice_needed_{};  // by one horse
  int most_dice_ = 0;                        // in a throw
  bool throws_again_ = false;
  bool always_moves_ = false;  // nothing but a full point keeps a die from being of use in a race
  bool may_get_stuck_ = false;
};

}  // namespace kiansom::shuanglu
