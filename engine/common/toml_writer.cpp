#include "engine/common/toml_writer.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "engine/common/printable.h"

namespace kiansom {
namespace {

// toml++ spells each value; its whole tables would lose their order and their comments.
template <typename Value>
std::string spelled(const Value& value) {
  std::ostringstream text;
  text << toml::toml_formatter(toml::value(value), toml::format_flags::allow_unicode_strings);
  return printable_lines(text.str());  // toml++ leaves the controls beyond ASCII as they are
}

std::string spelled(std::vector<std::string> texts) {
  std::ranges::transform(texts, texts.begin(), spelled<std::string>);
  return fmt::format("[{}]", fmt::join(texts, ", "));
}

}  // namespace

std::string toml_text(const TomlItem& value) {
  return std::visit([](const auto& content) { return spelled(content); }, value);
}

std::string toml_line(std::string_view key, const TomlItem& value, std::string_view comment) {
  const std::string entry = fmt::format("{} = {}", key, toml_text(value));
  return comment.empty() ? entry + '\n' : fmt::format("{:<32} # {}\n", entry, comment);
}

std::string toml_next_table(std::string_view key) { return fmt::format("\n[[{}]]\n", key); }

std::string toml_rows(std::string_view key, const std::vector<TomlRow>& rows) {
  std::string text = fmt::format("{} = [\n", key);
  for (const auto& [value, comment] : rows) {
    text += fmt::format("  {},{}{}\n", toml_text(value), comment.empty() ? "" : "  # ", comment);
  }
  return text + "]\n";
}

}  // namespace kiansom
