// For work that is worth nothing until it is whole, and is dropped when its Control stops.
#pragma once

#include <exception>

#include "search/common/control.h"

namespace kiansom::sanliujiu {

class Stopped : public std::exception {};

inline void throw_if_stopped(const Control& control) {
  if (control.stopped()) throw Stopped();
}

// The same in a loop whose turns cost less than a look at the clock: it looks once in `turns`.
class StopCheck {
 public:
  StopCheck(const Control& control, int turns) : control_(control), turns_(turns), left_(turns) {}

  void operator()() {
    if (--left_ > 0) return;
    left_ = turns_;
    throw_if_stopped(control_);
  }

 private:
  const Control& control_;
  int turns_;
  int left_;
};

}  // namespace kiansom::sanliujiu
