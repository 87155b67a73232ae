// The keys of a game's file that say how it is played.
#pragma once

#include <array>
#include <span>

#include "engine/common/toml_reader.h"
#include "engine/shuanglu/rules.h"

namespace kiansom::shuanglu {

inline constexpr std::array kRuleSections = {"board", "dice", "goal", "stakes"};

// From those sections of `tables`. A key in a later table hides the same key in an earlier one.
Rules read_rule_keys(std::span<const TomlValue* const> tables);

// As bearing off by the sum needs.
inline bool throws_move_two(const Rules& rules) {
  return rules.dice.count() == 2 && !rules.doubles_move_four;
}

}  // namespace kiansom::shuanglu
