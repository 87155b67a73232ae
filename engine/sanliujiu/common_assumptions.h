// What many records leave unsaid, and the other ways to read each such silence. A game's file names
// one among its assumptions, as "@zero".
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/sanliujiu/rules.h"

namespace kiansom::sanliujiu {

struct CommonReading {
  std::string name;
  Message about;
  std::function<void(Rules&)> apply;  // to be followed by index_outcomes
};

struct CommonAssumption {
  Message words;  // empty where an option has settled the matter
  std::vector<CommonReading> readings;
};

// As it stands in this game. Nothing for any other text.
std::optional<CommonAssumption> common_assumption(std::string_view text, const Rules& rules);

}  // namespace kiansom::sanliujiu
