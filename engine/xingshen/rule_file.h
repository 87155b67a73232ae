// Rule sets as TOML.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/common/message.h"
#include "engine/xingshen/rules.h"

namespace kiansom::xingshen {

// The standard rules come first.
const std::vector<Rules>& builtin_rules();

// By any of its names, in any spelling. Throws InputError, with the nearest name.
const Rules& builtin_rules(std::string_view name);

// A built-in rule set, or else a TOML file.
Rules load_rules(const std::string& name_or_path);

// `origin` names the text in error messages.
Rules parse_rules(std::string_view toml, std::string_view origin);

// A whole rule file, with every key and its choices explained.
std::string rules_toml(const Rules& rules);
// The same, with its comments in the language of `say`.
std::string rules_toml(const Rules& rules, const std::function<std::string(const Message&)>& say);

// "sides, diagonals", "all" or "none".
Message lines_words(LineSet lines);
// The same, in English.
std::string lines_text(LineSet lines);

}  // namespace kiansom::xingshen
