// What a game is played for: its stakes, or the match that it is a part of.
//
// In a match, `equity` is the chance of winning the match, on the scale where a plain win of this
// game is worth its stakes and a plain loss costs them. So searches need not know which it is.
#pragma once

#include <optional>
#include <vector>

#include "engine/shuanglu/situation.h"
#include "search/shuanglu/evaluator.h"

namespace kiansom::shuanglu {

// Seat 0 is the side whose score comes first.
class Aim {
 public:
  Aim() = default;
  // Later games are taken to be even, with as many sweeps as `evaluator` expects of the layout.
  Aim(const Evaluator& evaluator, const std::optional<MatchState>& match);

  [[nodiscard]] const std::optional<MatchState>& match() const { return match_; }

  // An evaluator's `worth` to `position.mover`, who has this seat.
  [[nodiscard]] Worth priced(const Worth& worth, const Position& position, int seat) const;
  [[nodiscard]] Worth of(const Outcome& outcome, int seat = 0) const;
  // The chance of winning the match that an equity of seat 0 stands for.
  [[nodiscard]] double match_chance(double equity) const;

 private:
  // Chances are kept for the side that trails: one near 0 keeps its digits, and one near 1 not.
  [[nodiscard]] double chance_at(int trailer, int leader) const;
  [[nodiscard]] double chance_after(int won, int lost) const;
  [[nodiscard]] double equity_of(double chance, int seat) const;

  std::optional<MatchState> match_;
  MatchState trailing_;  // as the side that trails sees it
  int trailer_ = 0;      // its seat
  Stakes stakes_;
  std::vector<double> chances_;  // by its score, then by the other's
  double middle_ = 0;            // between its chances after a plain win and a plain loss
  double chance_per_stake_ = 1;
};

}  // namespace kiansom::shuanglu
