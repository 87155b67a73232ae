// Odds without simulation, for bear-offs and other short races.
#pragma once

#include <cstdint>
#include <memory>

#include "search/common/control.h"
#include "search/shuanglu/aim.h"

namespace kiansom::shuanglu {

enum class RaceMethod : std::uint8_t {
  kTwoSided,  // true odds: each side plays for its Aim, seeing the other
  kOneSided,  // an approximation: each side plays to finish in the fewest turns on average
};

class RaceSolver {
 public:
  RaceSolver() = default;
  RaceSolver(const RaceSolver&) = delete;
  RaceSolver& operator=(const RaceSolver&) = delete;
  virtual ~RaceSolver() = default;

  [[nodiscard]] virtual RaceMethod method() const = 0;

  // For the side on roll, in the solved position or one that it leads to. `seat` is 0 when that
  // side is the one that was on roll in the solved position, and 1 when it is the other.
  [[nodiscard]] virtual Worth worth(const Position& position, int seat) const = 0;
};

// Two-sided when that is `wanted` and takes no more than seconds. Throws an InputError when the
// position is no race, or too long a one. Once `control` stops, this and the solver throw Stopped.
std::unique_ptr<RaceSolver> solve_race(const Rules& rules, const Position& position,
                                       RaceMethod wanted = RaceMethod::kTwoSided,
                                       const Aim& aim = {}, const Control& control = {});

}  // namespace kiansom::shuanglu
