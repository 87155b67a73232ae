#include "cli/terminal/xingshen/board_text.h"

#include <algorithm>

#include "cli/terminal/common/terminal.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

constexpr int kColumnStep = 6;
constexpr int kRowStep = 2;
constexpr int kMargin = 2;  // room for a label on the a-file
constexpr int kWidth = 6 * kColumnStep + 2 * kMargin + 1;
constexpr int kHeight = 6 * kRowStep + 1;
constexpr std::array<std::string_view, 4> kGradeStyles = {"1;30;42", "32", "33", "31"};

// Each cell is one column wide, but may hold colour codes.
using Canvas = std::array<std::array<std::string, kWidth>, kHeight>;

int canvas_x(Point point) { return kMargin + kColumnStep * column_of(point); }
int canvas_y(Point point) { return kRowStep * row_of(point); }

void draw_edge(Canvas& canvas, Point from, Point to) {
  const int across = canvas_x(to) - canvas_x(from);
  const int down = canvas_y(to) - canvas_y(from);
  const int steps = std::abs(down != 0 ? down : across);
  const char* stroke = down == 0                    ? "-"
                       : across == 0                ? "|"
                       : (across > 0) == (down > 0) ? "\\"
                                                    : "/";
  for (int step = 1; step < steps; ++step) {
    canvas[canvas_y(from) + down * step / steps][canvas_x(from) + across * step / steps] =
        styled(stroke, "2");
  }
}

void draw_label(Canvas& canvas, Point point, std::string_view label, std::string_view style) {
  int x = canvas_x(point) - static_cast<int>(label.size() - 1) / 2;
  // Spaces keep a minus sign apart from the lines.
  if (label.size() > 3) {
    if (x > 0) canvas[canvas_y(point)][x - 1] = " ";
    if (x + std::ssize(label) < kWidth) canvas[canvas_y(point)][x + label.size()] = " ";
  }
  for (const char letter : label) canvas[canvas_y(point)][x++] = styled({&letter, 1}, style);
}

void draw_point(Canvas& canvas, const Position& position, const HeatMap& heat, Point point) {
  if (const std::optional<Heat>& cell = heat[point]) {
    draw_label(canvas, point, cell->label, kGradeStyles.at(static_cast<std::size_t>(cell->grade)));
  } else if (contains(position.stones(Side::kBlack), point)) {
    draw_label(canvas, point, "[B]", "1;97;100");
  } else if (contains(position.stones(Side::kWhite), point)) {
    draw_label(canvas, point, "(W)", "1;30;107");
  } else if (contains(position.covered, point)) {
    draw_label(canvas, point, " x ", "31");
  } else {
    draw_label(canvas, point, "+", "2");
  }
}

std::string stones_text(const Position& position, Side side) {
  const int in_hand = position.in_hand(side);
  return fmt::format("{} {}: {} on the board{}", side == Side::kBlack ? "[B]" : "(W)",
                     side_name(side), count(position.stones(side)),
                     in_hand > 0 ? fmt::format(", {} in hand", in_hand) : "");
}

}  // namespace

std::string board_text(const Position& position, const std::vector<std::string>& notes,
                       const HeatMap& heat) {
  Canvas canvas;
  for (auto& row : canvas) row.fill(" ");
  for (const Line& line : kLines) {
    draw_edge(canvas, line[0], line[1]);
    draw_edge(canvas, line[1], line[2]);
  }
  for (Point point = 0; point < kPoints; ++point) draw_point(canvas, position, heat, point);

  std::string text;
  for (int y = 0; y < kHeight; ++y) {
    text += y % kRowStep == 0 ? static_cast<char>('7' - y / kRowStep) : ' ';
    for (const std::string& cell : canvas[y]) text += cell;
    if (y < std::ssize(notes)) text += " " + notes[y];
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text + "   a     b     c     d     e     f     g\n";
}

std::string turn_text(const Game& game) {
  if (const std::optional<Result> result = game.result()) return result->text();
  return fmt::format("{} to {}", side_name(game.position().side),
                     phase_name(game.position().phase));
}

std::string game_text(const Game& game, const HeatMap& heat) {
  const Position& position = game.position();
  std::vector<std::string> notes = {fmt::format("行參, {} rules", game.rules().name()), "",
                                    stones_text(position, Side::kBlack),
                                    stones_text(position, Side::kWhite)};
  if (position.covered != 0)
    notes.push_back(fmt::format(" x  covered: {}", count(position.covered)));
  notes.emplace_back();
  notes.push_back(styled(turn_text(game), "1"));
  if (game.quiet_plies() > 0)
    notes.push_back(fmt::format("Slides with no capture: {}", game.quiet_plies()));
  if (use_colour() &&
      std::ranges::any_of(heat, [](const auto& cell) { return cell.has_value(); })) {
    notes.emplace_back();
    for (std::size_t grade = 0; grade < kGradeStyles.size(); ++grade) {
      notes.push_back(styled(kGradeMeanings[grade], kGradeStyles[grade]));
    }
  }
  std::string text = board_text(position, notes, heat);
  if (!game.moves().empty()) {
    const Position& before = game.position_after(game.moves().size() - 1);
    text += fmt::format("\nLast move: {}.\n", narrate(game.rules(), before, game.moves().back()));
  }
  return text;
}

}  // namespace kiansom::cli
