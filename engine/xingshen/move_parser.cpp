// parse_move: reads a typed move, and explains why an illegal one is illegal.

#include <algorithm>

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/xingshen/game.h"
#include "engine/xingshen/moves.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"

namespace kiansom::xingshen {
namespace {

// A move as it was written, before any look at the board.
struct WrittenMove {
  Point cleared = kNoPoint;
  Point from = kNoPoint;
  Point to = kNoPoint;
  Bitboard victims = 0;
  bool uncalled = false;
};

class MoveReader {
 public:
  explicit MoveReader(std::string_view text) : rest_(text) {}

  WrittenMove read() {
    WrittenMove move;
    if (rest_ == "pass") return move;
    if (rest_.find('/') != std::string_view::npos) {
      if (!skip("x")) fail();
      move.cleared = point();
      if (!skip("/")) fail();
    }
    if (!rest_.starts_with('x')) {
      move.to = point();
      if (skip("-") || (!rest_.empty() && rest_[0] != 'x'))
        move.from = std::exchange(move.to, point());
      move.uncalled = skip("x-");
    }
    while (!move.uncalled && skip("x")) {
      const Point victim = point();
      if (contains(move.victims, victim))
        throw bad_input("{point} is taken twice", kPointNames[victim]);
      move.victims |= bit(victim);
    }
    if (!rest_.empty()) fail();
    return move;
  }

 private:
  [[noreturn]] static void fail() {
    throw bad_input("a move is written like d6, a1-a4, d6xa1, a1-a4xd7 or xa1");
  }

  bool skip(std::string_view prefix) {
    if (!rest_.starts_with(prefix)) return false;
    rest_.remove_prefix(prefix.size());
    return true;
  }

  Point point() {
    const std::string_view name = rest_.substr(0, 2);
    if (name.size() < 2 || name[0] < 'a' || name[0] > 'z' || name[1] < '0' || name[1] > '9') fail();
    const auto* found = std::ranges::find(kPointNames, name);
    if (found == kPointNames.end()) throw bad_input("{name} is not a point of the board", name);
    rest_.remove_prefix(2);
    return static_cast<Point>(found - kPointNames.begin());
  }

  std::string_view rest_;
};

WrittenMove read_written_move(std::string_view text) {
  std::string folded = folded_text(text);
  std::erase_if(folded, [](char byte) { return byte == ' ' || byte == '\t' || byte == '\r'; });
  return MoveReader(folded).read();
}

bool is_same_step(Move move, const WrittenMove& written) {
  return move.from() == written.from && move.to() == written.to &&
         move.cleared() == written.cleared;
}

Message what_is_on(const Position& position, Point point) {
  const std::string_view name = kPointNames[point];
  if (contains(position.covered, point)) return phrase("{point} holds a covered stone", name);
  if (contains(position.empty(), point)) return phrase("{point} is empty", name);
  const Side owner = contains(position.own, point) ? position.side : other(position.side);
  return phrase("{point} holds {side}'s stone", name, side_words(owner));
}

Message why_no_such_step(const Position& position, const WrittenMove& move, Move legal) {
  const Message mover = side_words(position.side);
  const std::string example = move_text(legal);
  if (position.phase == Phase::kRemove)
    return phrase("{side} must remove a stone from the full board, as in {example}", mover,
                  example);
  if (position.phase == Phase::kPlace) {
    if (move.to == kNoPoint || move.from != kNoPoint || move.cleared != kNoPoint) {
      return phrase("{side} must place a stone, as in {example}", mover, example);
    }
    return what_is_on(position, move.to);
  }
  if (legal == Move::pass()) return phrase("{side} is blocked, and must pass", mover);
  if (is_blocked(position))
    return phrase("{side} must remove a stone and slide into its place, as in {example}", mover,
                  example);
  if (move.from == kNoPoint || move.cleared != kNoPoint)
    return phrase("{side} must slide a stone, as in {example}", mover, example);
  if (!contains(position.own, move.from)) {
    return phrase("{side} is to move, and {fact}", mover, what_is_on(position, move.from));
  }
  if (!contains(neighbours(bit(move.from)), move.to)) {
    return phrase("{to} is not next to {from}", kPointNames[move.to], kPointNames[move.from]);
  }
  return what_is_on(position, move.to);
}

// `example` is the same step with victims that are allowed.
Message why_not_those_victims(const Position& position, Bitboard victims, Move example) {
  if (const Bitboard absent = victims & ~position.enemy; absent != 0) {
    return phrase("only a live stone of {side}'s can be taken, and {fact}",
                  side_words(other(position.side)), what_is_on(position, first_point(absent)));
  }
  if (const Bitboard gone = victims & example.taken() & ~example.victims(); gone != 0) {
    return phrase("the move takes {points} by itself, so that is not written; try {example}",
                  points_words(gone), move_text(example));
  }
  const int due = count(example.victims());
  if (due == 0) return phrase("it makes no som, so it has no victim to choose");
  if (count(victims) == due) {
    return phrase("{point} is protected by standing in a som",
                  kPointNames[first_point(victims & in_som(position.enemy))]);
  }
  if (position.phase == Phase::kRemove)
    return phrase("it is a removal, so name one stone to take, as in {example}",
                  move_text(example));
  return due == 1 ? phrase("it makes a som, so name one stone to take, as in {example}",
                           move_text(example))
                  : phrase("it makes a som, so name {count} stones to take, as in {example}", due,
                           move_text(example));
}

Move find_legal_move(const Rules& rules, const Position& position, const WrittenMove& written) {
  const std::vector<Move> moves = legal_moves(rules, position);
  if (moves.empty()) throw bad_input("the game is over");
  std::optional<Move> same_step;
  for (const Move move : moves) {
    if (!is_same_step(move, written)) continue;
    if (written.uncalled) {
      if (move.taken() == bit(move.cleared()))
        throw bad_input("it has no capture to leave uncalled");
      return move.uncalled();
    }
    if (move.victims() == written.victims) return move;
    if (!same_step) same_step = move;
  }
  throw InputError(same_step ? why_not_those_victims(position, written.victims, *same_step)
                             : why_no_such_step(position, written, moves.back()));
}

}  // namespace

Move parse_move(const Rules& rules, const Position& position, std::string_view text) {
  try {
    return find_legal_move(rules, position, read_written_move(text));
  } catch (const InputError& error) {
    throw bad_input("illegal move {move}: {cause}", excerpt(trim(text)), error.message());
  }
}

bool Game::awaits_victim(std::string_view text) const {
  try {
    const WrittenMove written = read_written_move(text);
    return !written.uncalled && std::ranges::any_of(legal_moves(), [&](Move move) {
      return is_same_step(move, written) && count(move.victims()) > count(written.victims);
    });
  } catch (const InputError&) {
    return false;
  }
}

bool looks_like_move(std::string_view word) {
  const std::string folded = folded_text(word);
  const std::size_t point = folded.starts_with('x') ? 1 : 0;
  return folded == "pass" ||
         (folded.size() > point + 1 && folded[point] >= 'a' && folded[point] <= 'z' &&
          folded[point + 1] >= '0' && folded[point + 1] <= '9');
}

}  // namespace kiansom::xingshen
