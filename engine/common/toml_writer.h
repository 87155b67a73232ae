// TOML for people to read and edit: keys keep their order, and any line may carry a comment.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace kiansom {

using TomlItem = std::variant<bool, std::int64_t, std::string, std::vector<std::string>>;

// A value as a file spells it: text in quotes, with whatever escapes it needs.
std::string toml_text(const TomlItem& value);

// "KEY = VALUE\n". Comments are lined up with one another.
std::string toml_line(std::string_view key, const TomlItem& value, std::string_view comment = {});

// A blank line, and the heading of the next table in the array `key`.
std::string toml_next_table(std::string_view key);

struct TomlRow {
  TomlItem value;
  std::string comment;
};

// An array with one value to a line.
std::string toml_rows(std::string_view key, const std::vector<TomlRow>& rows);

}  // namespace kiansom
