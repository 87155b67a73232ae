#include <fmt/core.h>

#include <algorithm>

#include "engine/common/printable.h"
#include "engine/common/text.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/record.h"
#include "engine/xingshen/rule_file.h"

namespace kiansom::xingshen {
namespace {

std::string escaped(std::string_view text, char closer) {
  std::string safe;
  for (const char byte : text) {
    if (byte == closer || byte == '\\') safe += '\\';
    safe += byte;
  }
  return safe;
}

std::string tag_line(std::string_view name, std::string_view value) {
  return fmt::format("[{} \"{}\"]\n", name, escaped(value, '"'));
}

// One Rule tag for each line of the rule file.
std::string rule_tags(const Rules& rules) {
  std::string tags;
  for (std::string line : split(rules_toml(rules), "\n")) {
    if (line.starts_with('#') || line.starts_with("name ")) continue;
    if (!line.starts_with("aliases ") && !line.starts_with("description ")) {
      line = trim(line.substr(0, line.find('#')));
      std::ranges::replace(line, '"', '\'');  // TOML's other quote needs no escape here
    }
    tags += tag_line("Rule", line);
  }
  return tags;
}

// Fills lines with moves. A comment is never rewrapped, and ends its line.
class MoveText {
 public:
  void add(const std::string& word) {
    constexpr std::size_t kWidth = 80;
    if (column_ + 1 + word.size() > kWidth) end_line();
    text_ += column_ > 0 ? " " + word : word;
    column_ += word.size() + (column_ > 0 ? 1 : 0);
  }
  void add_comment(const std::string& comment) {
    if (comment.empty()) return;
    text_ += fmt::format("{}{{{}}}\n", column_ > 0 ? " " : "", escaped(comment, '}'));
    column_ = 0;
  }
  void end_line() {
    if (std::exchange(column_, 0) > 0) text_ += '\n';
  }
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::size_t column_ = 0;
};

std::string annotated_moves(const Record& record) {
  const Game& game = record.game();
  const std::vector<std::string> numbers = move_numbers(game);
  MoveText lines;
  lines.add_comment(record.annotation(0).comment);
  for (std::size_t ply = 0; ply < numbers.size(); ++ply) {
    const bool shares_number = ply > 0 && numbers[ply] == numbers[ply - 1] + ".." &&
                               record.annotation(ply).comment.empty();
    const auto& [mark, comment] = record.annotation(ply + 1);
    lines.add((shares_number ? "" : numbers[ply] + " ") + move_text(game.moves()[ply]) + mark);
    lines.add_comment(comment);
  }
  lines.end_line();
  return lines.text();
}

}  // namespace

std::string record_text(const Record& record) {
  const Game& game = record.game();
  std::string text = tag_line("Format", std::to_string(kRecordFormat));
  for (const auto& [name, value] : record.tags()) text += tag_line(name, value);
  text += tag_line("Rules", printable(game.rules().name()));
  if (!is_builtin(game.rules())) text += rule_tags(game.rules());
  if (game.start() != Position{}) text += tag_line("Position", position_text(game.start()));
  if (game.quiet_plies_at_start() > 0)
    text += tag_line("QuietPlies", std::to_string(game.quiet_plies_at_start()));
  text += tag_line("Result", outcome_name(record.outcome()));
  if (!record.termination().empty()) text += tag_line("Termination", record.termination());
  return text + "\n" + annotated_moves(record);
}

}  // namespace kiansom::xingshen
