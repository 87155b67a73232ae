#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/sanliujiu/notation.h"
#include "search/sanliujiu/habits.h"

namespace kiansom::cli::sanliujiu {

using namespace kiansom::sanliujiu;

// The situation that a user asks about, as they wrote it.
struct Situation {
  std::optional<std::string> position;
  std::vector<std::string> holds;

  [[nodiscard]] Position start(const Rules& rules) const {
    return position ? parse_position(rules, *position) : start_position(rules);
  }
  [[nodiscard]] Habits habits(const Rules& rules) const { return parse_habits(rules, holds); }
};

}  // namespace kiansom::cli::sanliujiu
