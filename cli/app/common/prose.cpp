#include "cli/app/common/prose.h"

#include "engine/common/text.h"

namespace kiansom::cli {

std::string paragraph(std::string_view text, std::string_view lead, int columns) {
  const int indent = display_width(lead);
  std::string lines(lead);
  int column = indent;
  for (const std::string& word : split(text, " ")) {
    if (column > indent && column + 1 + display_width(word) > columns) {
      lines += '\n' + std::string(indent, ' ');
      column = indent;
    }
    const std::string spaced = column > indent ? ' ' + word : word;
    lines += spaced;
    column += display_width(spaced);
  }
  return lines + '\n';
}

std::string headed_list(std::string_view heading, std::span<const std::string> items) {
  if (items.empty()) return "";
  std::string text = '\n' + std::string(heading) + '\n';
  for (const std::string& item : items) text += paragraph(item, "  - ");
  return text;
}

}  // namespace kiansom::cli
