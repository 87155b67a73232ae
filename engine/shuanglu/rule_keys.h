// The keys of a game's file that say how it is played.
#pragma once

#include <array>

#include "engine/common/toml_layers.h"
#include "engine/shuanglu/rules.h"

namespace kiansom::shuanglu {

inline constexpr std::array kRuleSections = {"board", "dice", "goal", "stakes"};

// From those sections of the file.
Rules read_rule_keys(const TomlLayers& file);

// As bearing off by the sum needs.
inline bool throws_move_two(const Rules& rules) {
  return rules.dice.count() == 2 && !rules.doubles_move_four;
}

}  // namespace kiansom::shuanglu
