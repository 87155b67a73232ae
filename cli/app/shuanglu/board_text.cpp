#include <fmt/core.h>

#include "cli/app/shuanglu/board.h"
#include "engine/common/error.h"

namespace kiansom::cli::shuanglu {
namespace {

constexpr int kTextRows = 5;  // a taller stack shows its count in the last
constexpr int kCellWidth = 4;

std::string_view letter(bool white) { return white ? "O" : "X"; }

std::string stack_mark(int horses, int row, bool white) {
  if (horses < row) return "";
  return row == kTextRows && horses > kTextRows ? std::to_string(horses)
                                                : std::string(letter(white));
}

std::string cell(const BoardView& view, int point, int row, const Voice& say) {
  std::string own = stack_mark(view.position.mover.horses[point], row, view.mover_is_white);
  const std::string theirs = stack_mark(view.other_horses_on(point), row, !view.mover_is_white);
  if (!own.empty() && !theirs.empty() && std::isdigit(own[0]) != 0) own += "/";
  if (own.empty() && theirs.empty()) return row == 1 ? "  . " : "    ";
  const int width = static_cast<int>(own.size() + theirs.size());
  return std::string(std::max(0, kCellWidth - 1 - width), ' ') + say.styled(own, "1") +
         say.styled(theirs, "31") + (width < kCellWidth ? " " : "");
}

// One line across the far (13 to 24) or near (12 to 1) half of the board.
template <typename Cell>
std::string board_line(bool far, std::string_view edge, Cell cell_of) {
  std::string line(edge);
  for (int column = 0; column < kPoints / 2; ++column) {
    line += cell_of(far ? 13 + column : 12 - column);
    if (column % kHomePoints == kHomePoints - 1) line += edge;
  }
  return line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
}

Message side_summary(const Side& side) {
  std::vector<Message> facts = {counted(side.pips(), "{count} pip", "{count} pips", side.pips())};
  if (side.horses[kBar] > 0) facts.push_back(phrase("{count} on the bar", side.horses[kBar]));
  if (side.horses[kOff] > 0) facts.push_back(term("shuanglu", "{count} off", side.horses[kOff]));
  if (side.turned) facts.push_back(phrase("has formed and turned back"));
  if (side.formed > 0) facts.push_back(phrase("has formed from point {point}", side.formed));
  if (side.stakes > 0) facts.push_back(phrase("stakes won: {count}", side.stakes));
  return listed(facts);
}

}  // namespace

Message BoardView::mover_legend() const {
  return phrase("{side}, going from 24 to 1: {facts}", mover_label, side_summary(position.mover));
}

Message BoardView::other_legend() const {
  return within(other_label, side_summary(position.other));
}

std::string board_text(const BoardView& view, const Voice& say) {
  const auto numbers = [](bool far) {
    return board_line(far, " ", [](int point) { return fmt::format("{:>3} ", point); });
  };
  const auto stacks = [&](bool far, int row) {
    return board_line(far, "|", [&](int point) { return cell(view, point, row, say); });
  };
  const std::string border = board_line(true, "+", [](int) { return "----"; });
  std::string text = numbers(true) + border;
  for (int row = 1; row <= kTextRows; ++row) text += stacks(true, row);
  text += board_line(true, "|", [](int) { return "    "; });
  for (int row = kTextRows; row >= 1; --row) text += stacks(false, row);
  return fmt::format("{}{}{} {} {}\n {} {}\n", text, border, numbers(false),
                     say.styled(letter(view.mover_is_white), "1"), say(view.mover_legend()),
                     say.styled(letter(!view.mover_is_white), "31"), say(view.other_legend()));
}

}  // namespace kiansom::cli::shuanglu
