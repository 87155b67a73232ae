#include "engine/sanliujiu/notation.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/sanliujiu/layers.h"

namespace kiansom::sanliujiu {
namespace {

// The seats with a piece on the same cell that owes nothing: who is taken to pin, unless told.
std::uint16_t usual_pinners(const Rules& rules, const Position& position, int index) {
  unsigned seats = 0;
  for (int other = 0; other < rules.piece_count(); ++other) {
    const Piece& piece = position.pieces[other];
    if (piece.cell == position.pieces[index].cell && piece.owes == 0)
      seats |= 1U << other / rules.pieces;
  }
  return static_cast<std::uint16_t>(seats & ~(1U << index / rules.pieces));
}

std::string piece_text(const Rules& rules, const Position& position, int index) {
  const Piece& piece = position.pieces[index];
  std::string text = std::to_string(piece.step);
  if (piece.owes > 0) text += fmt::format(":owes={}", piece.owes);
  if (piece.pinners != usual_pinners(rules, position, index)) {
    for (int seat = 0; seat < rules.seat_count(); ++seat) {
      if ((piece.pinners >> seat & 1) != 0) text += fmt::format(":by={}", seat + 1);
    }
  }
  if (piece.waits > 0) text += fmt::format(":waits={}", piece.waits);
  if (piece.level > 0) text += fmt::format(":level={}", piece.level);
  if (is_lifted(rules, position, index)) text += ":off";
  return text;
}

class PositionReader {
 public:
  explicit PositionReader(const Rules& rules) : rules_(rules) {}

  Position read(std::string_view text) {
    std::vector<std::string> words = split(folded_text(text), " \t\r\n,;/");
    if (!words.empty() && words.back().starts_with("caller=")) {
      if (rules_.throw_kind != ThrowKind::kGuessInTurn) throw bad_input("this game has no caller");
      position_.caller =
          small(words.back().substr(7), phrase("the caller"), 1, rules_.seat_count()) - 1;
      words.pop_back();
    }
    if (std::ssize(words) != rules_.seat_count()) {
      throw bad_input(
          "a position has one word for each of the {seats} seats, such as \"{example}\"; {text} "
          "has {count}",
          rules_.seat_count(), position_text(rules_, start_position(rules_)), excerpt(text),
          words.size());
    }
    for (int seat = 0; seat < rules_.seat_count(); ++seat) read_seat(seat, words[seat]);
    settle_places();
    for (int piece = 0; piece < rules_.piece_count(); ++piece) {
      check_pile(piece);
      settle_pinners(piece);
    }
    for (int first = 0; first < rules_.piece_count(); first += rules_.pieces) {
      std::sort(&position_.pieces[first], &position_.pieces[first] + rules_.pieces);
    }
    return position_;
  }

 private:
  static std::uint8_t small(std::string_view text, const Message& what, int min, int max) {
    return static_cast<std::uint8_t>(parse_integer(text, what, min, max));
  }

  void read_seat(int seat, const std::string& word) {
    const std::vector<std::string> pieces = split(word, "+");
    if (std::ssize(pieces) != rules_.pieces) {
      throw InputError(
          rules_.pieces == 1
              ? phrase("seat {seat} has one piece, not {text}", seat + 1, excerpt(word))
              : phrase("seat {seat} has two pieces, written like 3+5, not {text}", seat + 1,
                       excerpt(word)));
    }
    for (int i = 0; i < rules_.pieces; ++i) {
      const std::vector<std::string> parts = split(pieces[i], ":");
      const int index = seat * rules_.pieces + i;
      Piece& piece = position_.pieces[index];
      piece.step = static_cast<std::uint16_t>(read_step(seat, parts.empty() ? "" : parts.front()));
      const Step& step = step_of(rules_, position_, index);
      piece.cell = step.on_board ? step.cell : kOffBoard;
      for (std::size_t part = 1; part < parts.size(); ++part) read_detail(index, parts[part]);
      if (piece.cell == kOffBoard && piece != Piece{.step = piece.step}) {
        throw bad_input("seat {seat} is off the board, so it cannot owe, wait or lie in a pile",
                        seat + 1);
      }
    }
  }

  [[nodiscard]] int read_step(int seat, const std::string& word) const {
    const Seat& owner = rules_.seats[seat];
    if (word.find_first_not_of("-0123456789") == std::string::npos) {
      return static_cast<int>(
          parse_integer(word, phrase("the step of seat {seat}", seat + 1), 0, owner.last_step()));
    }
    const std::string name = word.substr(0, word.find('#'));
    std::vector<int> visits;
    std::vector<std::string> names;
    for (int step = 0; step <= owner.last_step() - rules_.lay; ++step) {
      names.push_back(cell_key(rules_.cells[owner.route[step].cell].name));
      if (names.back() == name) visits.push_back(step);
    }
    if (visits.empty()) {
      throw InputError(with_suggestion(
          phrase("the route of seat {seat} has no cell {cell}", seat + 1, excerpt(name)), name,
          names));
    }
    if (name != word) {
      const Message what = phrase("the visit to {cell}", excerpt(name));
      return visits[parse_integer(word.substr(name.size() + 1), what, 1, std::ssize(visits)) - 1];
    }
    if (visits.size() > 1) {
      throw bad_input(
          "seat {seat} visits {cell} at steps {steps}; give the step, or write {name}#1 for the "
          "first",
          seat + 1, excerpt(name), listed_with_and(visits), name);
    }
    return visits.front();
  }

  void read_detail(int index, const std::string& detail) {
    const int seat = index / rules_.pieces;
    Piece& piece = position_.pieces[index];
    const Cell& cell = rules_.cells[step_of(rules_, position_, index).cell];
    const std::string key = detail.substr(0, detail.find('='));
    const auto value = [&](int min, int max) {
      const Message what =
          phrase("'{key}' of seat {seat} on {cell}", key, seat + 1, excerpt(cell.name));
      if (max == 0) throw bad_input("{what} has no meaning in this game", what);
      return small(detail.substr(std::min(detail.size(), key.size() + 1)), what, min, max);
    };
    if (key == "owes") {
      piece.owes = value(0, cell.rule.most_owed());
    } else if (key == "by") {
      piece.pinners |= static_cast<std::uint16_t>(1U << (value(1, rules_.seat_count()) - 1));
    } else if (key == "waits") {
      piece.waits = value(0, cell.rule.most_waited());
    } else if (key == "level") {
      piece.level = value(0, makes_piles(cell.rule.meeting) ? rules_.piece_count() - 1 : 0);
    } else if (key == "place") {
      position_.places[seat] = value(1, rules_.seat_count());
    } else if (detail == "off") {
      if (cell.rule.meeting != Meeting::kLift) {
        throw bad_input("no piece is taken off the board at {cell}", excerpt(cell.name));
      }
      piece.cell = kOffBoard;
    } else {
      throw bad_input("{text} is none of owes=N, by=SEAT, waits=N, level=N, place=N and off",
                      excerpt(detail));
    }
  }

  void settle_places() {
    std::vector<int> home;
    for (int seat = 0; seat < rules_.seat_count(); ++seat) {
      const int first = seat * rules_.pieces;
      if (step_of(rules_, position_, first).ways == 0 &&
          step_of(rules_, position_, first + rules_.pieces - 1).ways == 0) {
        home.push_back(seat);
      } else if (position_.places[seat] != 0) {
        throw bad_input("seat {seat} has a place, but has not finished", seat + 1);
      }
    }
    position_.finished = static_cast<std::uint8_t>(home.size());
    if (is_over(rules_, position_)) throw bad_input("the game is over in this position");
    if (home.size() == 1 && position_.places[home[0]] == 0) position_.places[home[0]] = 1;
    for (int place = 1; place <= position_.finished; ++place) {
      if (std::ranges::count(position_.places, place) != 1) {
        throw bad_input("exactly one seat that has finished must have :place={place}", place);
      }
    }
  }

  void settle_pinners(int index) {
    Piece& piece = position_.pieces[index];
    const int own = index / rules_.pieces;
    if (piece.owes > 0 && piece.pinners == 0)
      piece.pinners = usual_pinners(rules_, position_, index);
    if (piece.owes > 0 && piece.pinners == 0) {
      throw bad_input("seat {seat} owes throws, but no rival on its cell pins it", own + 1);
    }
    for (int seat = 0; seat < rules_.seat_count(); ++seat) {
      const Piece* first = &position_.pieces[seat * rules_.pieces];
      const bool can_pin =
          seat != own && piece.owes > 0 &&
          std::ranges::count(first, first + rules_.pieces, piece.cell, &Piece::cell) != 0;
      if ((piece.pinners >> seat & 1) != 0 && !can_pin) {
        throw bad_input(
            "seat {seat} is pinned by seat {rival} only if it owes throws and they share a cell",
            own + 1, seat + 1);
      }
    }
  }

  void check_pile(int index) const {
    const CellId id = position_.pieces[index].cell;
    if (id == kOffBoard) return;
    std::vector<const Piece*> pile;
    std::set<int> seats;  // of the pieces that have walked here
    for (int other = 0; other < rules_.piece_count(); ++other) {
      const Piece& piece = position_.pieces[other];
      if (piece.cell != id) continue;
      pile.push_back(&piece);
      if (piece.step != rules_.seats[other / rules_.pieces].start)
        seats.insert(other / rules_.pieces);
    }
    const Cell& cell = rules_.cells[id];
    const Meeting meeting = cell.rule.meeting;
    if (seats.size() > 1 &&
        (meeting == Meeting::kSendHome || meeting == Meeting::kLift || meeting == Meeting::kJump)) {
      throw bad_input("rivals cannot stand together on {cell}", excerpt(cell.name));
    }
    if (!makes_piles(meeting)) return;
    if (seats.size() > 1 && std::ranges::count(pile, 0, &Piece::level) == std::ssize(pile)) {
      throw bad_input("say who lies on whom at {cell}: add :level=1 to the upper piece",
                      excerpt(cell.name));
    }
    for (const Piece* piece : pile) {
      if (piece->level > 0 && std::ranges::count(pile, piece->level - 1, &Piece::level) == 0) {
        throw bad_input("nothing lies under level {level} on {cell}", piece->level,
                        excerpt(cell.name));
      }
    }
  }

  const Rules& rules_;
  Position position_;
};

}  // namespace

std::string position_text(const Rules& rules, const Position& position) {
  std::string text;
  for (int piece = 0; piece < rules.piece_count(); ++piece) {
    if (piece > 0) text += piece % rules.pieces == 0 ? ' ' : '+';
    text += piece_text(rules, position, piece);
    const int place = position.places[piece / rules.pieces];
    if (place > 0 && (piece + 1) % rules.pieces == 0) text += fmt::format(":place={}", place);
  }
  if (position.caller > 0) text += fmt::format(" caller={}", position.caller + 1);
  return text;
}

Position parse_position(const Rules& rules, std::string_view text) {
  return PositionReader(rules).read(text);
}

}  // namespace kiansom::sanliujiu
