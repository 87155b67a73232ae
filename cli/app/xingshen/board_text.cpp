#include "cli/app/xingshen/board_text.h"

#include <algorithm>

#include "cli/app/xingshen/house_rules.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

constexpr int kColumnStep = 6;
constexpr int kRowStep = 2;
constexpr int kLabelRoom = 2;  // left of the a-file
constexpr int kWidth = 6 * kColumnStep + 2 * kLabelRoom + 1;
constexpr int kHeight = 6 * kRowStep + 1;
constexpr std::array<std::string_view, 4> kGradeStyles = {"1;30;42", "32", "33", "31"};

// A cell for each column. A label is all in its first cell, with its colour codes.
using Canvas = std::array<std::array<std::string, kWidth>, kHeight>;

int canvas_x(Point point) { return kLabelRoom + kColumnStep * column_of(point); }
int canvas_y(Point point) { return kRowStep * row_of(point); }

void draw_edge(Canvas& canvas, Point from, Point to, const Voice& say) {
  const int across = canvas_x(to) - canvas_x(from);
  const int down = canvas_y(to) - canvas_y(from);
  const int steps = std::abs(down != 0 ? down : across);
  const char* stroke = down == 0                    ? "-"
                       : across == 0                ? "|"
                       : (across > 0) == (down > 0) ? "\\"
                                                    : "/";
  for (int step = 1; step < steps; ++step) {
    canvas[canvas_y(from) + down * step / steps][canvas_x(from) + across * step / steps] =
        say.styled(stroke, "2");
  }
}

struct Label {
  std::string text;
  std::string_view style;
};

Label label_at(const Position& position, const HeatMap& heat, Point point) {
  if (const std::optional<Heat>& cell = heat[point]) {
    return {cell->mark, kGradeStyles.at(static_cast<std::size_t>(cell->grade))};
  }
  if (contains(position.stones(Side::kBlack), point)) return {"[B]", "1;97;100"};
  if (contains(position.stones(Side::kWhite), point)) return {"(W)", "1;30;107"};
  return contains(position.covered, point) ? Label{" x ", "31"} : Label{"+", "2"};
}

void draw_label(Canvas& canvas, Point point, const Label& label, const Voice& say) {
  auto& row = canvas[canvas_y(point)];
  const int width = display_width(label.text);
  const int x = canvas_x(point) - (width - 1) / 2;
  // Spaces keep a minus sign apart from the lines.
  if (width > 3) {
    if (x > 0) row[x - 1] = " ";
    if (x + width < kWidth) row[x + width] = " ";
  }
  std::fill_n(row.begin() + x, width, "");
  row[x] = say.styled(label.text, label.style);
}

// With coordinates, and `notes` down its right side.
std::string board_text(const Position& position, const std::vector<std::string>& notes,
                       const HeatMap& heat, const Voice& say) {
  Canvas canvas;
  for (auto& row : canvas) row.fill(" ");
  for (const Line& line : kLines) {
    draw_edge(canvas, line[0], line[1], say);
    draw_edge(canvas, line[1], line[2], say);
  }
  for (Point point = 0; point < kPoints; ++point) {
    draw_label(canvas, point, label_at(position, heat, point), say);
  }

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

}  // namespace

Message game_title(const Game& game) {
  return phrase("行參, {rules} rules", rules_title(game.rules()));
}

Message stones_words(const Position& position, Side side) {
  const int on_board = count(position.stones(side));
  if (position.in_hand(side) == 0) return phrase("{stones} on the board", on_board);
  return phrase("{stones} on the board, {hand} in hand", on_board, position.in_hand(side));
}

std::string game_text(const Game& game, const Voice& say, const HeatMap& heat) {
  const Position& position = game.position();
  const auto stones = [&](Side side) {
    return say(within(side_words(side), stones_words(position, side)));
  };
  std::vector<std::string> notes = {say(game_title(game)), "", "[B] " + stones(Side::kBlack),
                                    "(W) " + stones(Side::kWhite)};
  if (position.covered != 0)
    notes.push_back(" x  " + say("covered: {stones}", count(position.covered)));
  notes.emplace_back();
  notes.push_back(say.styled(say(turn_words(game)), "1"));
  if (game.quiet_plies() > 0)
    notes.push_back(say("Slides with no capture: {plies}", game.quiet_plies()));
  if (say.colour && !is_blank(heat)) {
    notes.emplace_back();
    for (std::size_t grade = 0; grade < kGradeStyles.size(); ++grade) {
      notes.push_back(say.styled(say(heat_key()[grade]), kGradeStyles[grade]));
    }
  }
  std::string text = board_text(position, notes, heat, say);
  if (game.moves().empty()) return text;
  const Position& before = game.position_after(game.moves().size() - 1);
  return text + "\n" +
         say.line(
             phrase("Last move: {move}.", narration(game.rules(), before, game.moves().back())));
}

std::string position_line(const Game& game, const Voice& say) {
  return say.line(phrase("Position: {position}", position_text(game.position())));
}

std::string legal_moves_text(const Game& game, const Voice& say) {
  constexpr std::size_t kMovesToALine = 12;
  std::vector<Move> moves = game.legal_moves();
  sort_by_text(moves);
  std::string text =
      say.line(counted(moves.size(), "{moves} legal move", "{moves} legal moves", moves.size()));
  std::vector<Move> quiet;
  for (const Move move : moves) {
    const Message captures = captures_words(game.rules(), game.position(), move);
    if (captures.empty()) {
      quiet.push_back(move);
    } else {
      text += fmt::format("  {:<10} {}\n", move_text(move), say(captures));
    }
  }
  for (std::size_t first = 0; first < quiet.size(); first += kMovesToALine) {
    const std::size_t length = std::min(kMovesToALine, quiet.size() - first);
    text += "  " + moves_text(std::span(quiet).subspan(first, length)) + "\n";
  }
  return text;
}

}  // namespace kiansom::cli
