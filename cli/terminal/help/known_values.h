#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kiansom::cli {

struct Suggestion {
  std::string word;
  std::string help;
};

// The built-in names that an option ("rules") or operand ("VARIANT") takes under the top-level
// command `group`. Most take none.
std::vector<Suggestion> known_values(std::string_view group, std::string_view name);

}  // namespace kiansom::cli
