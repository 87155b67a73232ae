// What a player or a search is told besides the position: how the match stands, and when to stop.
#pragma once

#include <exception>
#include <optional>

#include "engine/shuanglu/situation.h"
#include "search/common/control.h"

namespace kiansom::shuanglu {

struct Briefing {
  std::optional<MatchState> match;  // the briefed side's score first; none in play for stakes
  Control control;
};

// Thrown by work that was stopped before it had any answer, such as the choice of one play.
class Stopped : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "stopped"; }
};

inline void give_up_if_stopped(const Control& control) {
  if (control.stopped()) throw Stopped();
}

}  // namespace kiansom::shuanglu
