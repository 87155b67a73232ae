#include "engine/xingshen/notation.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/stone_lists.h"

namespace kiansom::xingshen {

std::string_view side_name(Side side) { return side == Side::kBlack ? "Black" : "White"; }

std::string_view phase_name(Phase phase) {
  return phase == Phase::kPlace ? "place" : phase == Phase::kRemove ? "remove" : "slide";
}

std::string_view value_name(Value value) {
  return value == Value::kWin ? "win" : value == Value::kDraw ? "draw" : "loss";
}

std::vector<std::string_view> point_names(Bitboard points) {
  std::vector<std::string_view> names;
  for (const Point point : PointsOf(points)) names.push_back(kPointNames[point]);
  std::ranges::sort(names);
  return names;
}

std::string points_text(Bitboard points) { return points_words(points).english(); }

std::string position_text(const Position& position) {
  std::string text;
  for (Point point = 0; point < kPoints; ++point) {
    if (point == 8 || point == 16) text += '/';
    text += contains(position.stones(Side::kBlack), point)   ? 'B'
            : contains(position.stones(Side::kWhite), point) ? 'W'
            : contains(position.covered, point)              ? 'x'
                                                             : '.';
  }
  return fmt::format("{} {} {}", text, position.side == Side::kBlack ? 'b' : 'w',
                     phase_name(position.phase));
}

Position parse_position(const Rules& rules, std::string_view text) {
  try {
    return only_reading(rules, parse_stone_lists(text));
  } catch (const InputError& error) {
    throw bad_input("bad position {text}: {cause}", excerpt(trim(text)), error.message());
  }
}

std::string move_text(Move move) {
  if (move == Move::pass()) return "pass";
  std::string text;
  if (move.cleared() != kNoPoint) text += fmt::format("x{}/", kPointNames[move.cleared()]);
  if (move.from() != kNoPoint) text += fmt::format("{}-", kPointNames[move.from()]);
  if (move.to() != kNoPoint) text += kPointNames[move.to()];
  for (const std::string_view victim : point_names(move.victims())) {
    text += fmt::format("x{}", victim);
  }
  return move.is_uncalled() ? text + "x-" : text;
}

std::string moves_text(std::span<const Move> moves) {
  std::string text;
  for (const Move move : moves) text += (text.empty() ? "" : " ") + move_text(move);
  return text;
}

std::vector<std::string> split_moves(std::string_view text) {
  std::vector<std::string> moves;
  bool joining = false;  // in "a1 - a4 x d7"
  for (std::string word : split(folded_text(text), " \t\r\n,;.)!?")) {
    if (const std::size_t number_end = word.find_first_not_of("(0123456789");
        number_end == std::string::npos || word[number_end] == ':') {
      word.erase(0, std::min(number_end, word.size()) + 1);
    }
    if (word.empty()) continue;
    const bool is_joint = !moves.empty() && (word == "-" || word == "x");
    if (!std::exchange(joining, is_joint) && !is_joint) moves.emplace_back();
    moves.back() += word;
  }
  return moves;
}

void sort_by_text(std::vector<Move>& moves) { std::ranges::sort(moves, {}, move_text); }

}  // namespace kiansom::xingshen
