#include "engine/xingshen/notation.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/xingshen/narration.h"

namespace kiansom::xingshen {
namespace {

struct Stones {
  Bitboard black = 0;
  Bitboard white = 0;
  Bitboard covered = 0;
};

Stones read_rings(std::span<const std::string> rings) {
  Stones stones;
  for (int ring = 0; ring < 3; ++ring) {
    const std::string& marks = rings[ring];
    const std::size_t stray = marks.find_first_not_of("bwx.");
    if (stray < 8) {
      throw bad_input("{point} must be B, W, x or '.' in the ring {ring}",
                      kPointNames[8 * ring + stray], excerpt(marks));
    }
    if (marks.size() != 8) {
      const std::array names = {phrase("the outer ring"), phrase("the middle ring"),
                                phrase("the inner ring")};
      throw bad_input("{ring} has {count} points, not 8", names.at(ring), marks.size());
    }
    for (int i = 0; i < 8; ++i) {
      if (marks[i] == 'b') stones.black |= bit(8 * ring + i);
      if (marks[i] == 'w') stones.white |= bit(8 * ring + i);
      if (marks[i] == 'x') stones.covered |= bit(8 * ring + i);
    }
  }
  return stones;
}

Side read_side(const std::string& word) {
  if (word == "b" || word == "black") return Side::kBlack;
  if (word == "w" || word == "white") return Side::kWhite;
  throw bad_input("the side to move must be b or w, not {text}", excerpt(word));
}

Phase read_phase(const std::string& word) {
  for (const Phase phase : {Phase::kPlace, Phase::kRemove, Phase::kSlide}) {
    if (word == phase_name(phase)) return phase;
  }
  throw bad_input("the phase must be place, remove or slide, not {text}", excerpt(word));
}

void check_placing(const Position& position) {
  const int placed = kPoints - count(position.empty());
  if (placed == kPoints) throw bad_input("the board is full, so the phase cannot be place");
  const Side due = placed % 2 == 0 ? Side::kBlack : Side::kWhite;
  if (position.side != due) {
    throw bad_input("{count} points are filled and Black starts, so it is {side}'s turn", placed,
                    side_words(due));
  }
  for (const Side side : {Side::kBlack, Side::kWhite}) {
    const int turns = kStonesPerSide - position.in_hand(side);
    if (count(position.stones(side)) > turns) {
      throw bad_input(
          "{side} has {stones} stones, but has placed only {turns} of the {placed} on the board",
          side_words(side), count(position.stones(side)), turns, placed);
    }
  }
  if (placed > 0 && position.enemy == 0) {
    throw bad_input("{side} has just placed a stone, yet has none that is live",
                    side_words(other(position.side)));
  }
  if (position.covered != 0 && placed < 3) {
    throw bad_input("{points} is covered, but a capture needs three stones on the board",
                    points_words(position.covered));
  }
}

void check_removing(const Rules& rules, const Position& position) {
  if (position.side == Side::kWhite && rules.choices().full_board != FullBoard::kEachRemoves) {
    throw bad_input("under the {rules} rules nobody removes a stone from the full board",
                    rules_words(rules));
  }
  const int white_due = position.side == Side::kBlack ? kStonesPerSide : kStonesPerSide - 1;
  if (count(position.stones(Side::kBlack)) != kStonesPerSide ||
      count(position.stones(Side::kWhite)) != white_due) {
    throw bad_input("when {side} is to remove there are 12 black stones and {count} white ones",
                    side_words(position.side), white_due);
  }
}

void check_possible(const Rules& rules, const Position& position) {
  for (const Side side : {Side::kBlack, Side::kWhite}) {
    if (count(position.stones(side)) > kStonesPerSide) {
      throw bad_input("{side} has {stones} stones, and a side owns only 12", side_words(side),
                      count(position.stones(side)));
    }
  }
  if (position.phase != Phase::kPlace && position.covered != 0) {
    throw bad_input("covers are lifted when placing ends, yet there is one on {points}",
                    points_words(position.covered));
  }
  if (position.phase == Phase::kPlace) check_placing(position);
  if (position.phase == Phase::kRemove) check_removing(rules, position);
  if (position.phase == Phase::kSlide && position.empty() == 0) {
    throw bad_input("nobody slides on a full board; its phase is remove");
  }
  if (position.own_material() < kFewestStones && position.enemy_material() < kFewestStones) {
    throw bad_input("both sides have fewer than three stones; the game ends when one has");
  }
}

}  // namespace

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
    const std::vector<std::string> words = split(folded_text(text), "/, \t\r\n");
    if (words.size() != 5) {
      throw bad_input("expected three rings, a side and a phase, as in '{example}'",
                      position_text({}));
    }
    const Stones stones = read_rings(words);
    Position position{stones.black, stones.white, stones.covered, read_side(words[3]),
                      read_phase(words[4])};
    if (position.side == Side::kWhite) std::swap(position.own, position.enemy);
    check_possible(rules, position);
    return position;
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
