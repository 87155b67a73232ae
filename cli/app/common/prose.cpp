#include "cli/app/common/prose.h"

#include <linebreak.h>

#include <vector>

#include "engine/common/text.h"

namespace kiansom::cli {
namespace {

// The pieces that stay whole, each with the spaces after it. Unicode would also break English at
// a hyphen or a slash, and so cut moves and options in two.
std::vector<std::string_view> unbroken_pieces(std::string_view text) {
  std::vector<char> breaks(text.size());
  set_linebreaks_utf8(reinterpret_cast<const utf8_t*>(text.data()), text.size(), nullptr,
                      breaks.data());
  std::vector<std::string_view> pieces;
  std::size_t start = 0;
  for (std::size_t end = 1; end <= text.size(); ++end) {
    const bool may_break =
        end == text.size() || text[end - 1] == ' ' ||
        (breaks[end - 1] == LINEBREAK_ALLOWBREAK && (text[end - 1] | text[end]) & 0x80);
    if (!may_break) continue;
    pieces.push_back(text.substr(start, end - start));
    start = end;
  }
  return pieces;
}

}  // namespace

std::string paragraph(std::string_view text, std::string_view lead, int columns) {
  const int indent = display_width(lead);
  std::string lines(lead);
  int column = indent;
  for (const std::string_view piece : unbroken_pieces(text)) {
    if (column > indent && column + display_width(trim(piece)) > columns) {
      lines.erase(lines.find_last_not_of(' ') + 1);
      lines += '\n' + std::string(indent, ' ');
      column = indent;
    }
    lines += piece;
    column += display_width(piece);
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
