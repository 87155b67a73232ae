#include "engine/sanliujiu/moves.h"

#include <algorithm>
#include <bitset>
#include <numeric>
#include <span>

namespace kiansom::sanliujiu {
namespace {

// One seat's use of a throw that it has won, by every rule of the board.
class Turn {
 public:
  Turn(const Rules& rules, Position& position, int seat, Chooser& chooser)
      : rules_(rules),
        position_(position),
        chooser_(chooser),
        pieces_(position.pieces.data(), rules.piece_count()),
        route_(rules.seats[seat].route),
        seat_(seat),
        first_(seat * rules.pieces),
        last_(first_ + rules.pieces - 1) {}

  void play(Piece& piece, int steps) {
    if (!spends_throw_in_place(piece)) walk(piece, steps);
  }

 private:
  using Pile = std::bitset<kMaxPieces>;

  [[nodiscard]] int index_of(const Piece& piece) const {
    return static_cast<int>(&piece - pieces_.data());
  }
  [[nodiscard]] const Seat& owner_of(const Piece& piece) const {
    return rules_.seats[index_of(piece) / rules_.pieces];
  }
  [[nodiscard]] bool is_rival(const Piece& piece) const {
    return index_of(piece) < first_ || index_of(piece) > last_;
  }
  [[nodiscard]] bool covered(const Piece& piece) const {
    return is_covered(rules_, position_, index_of(piece));
  }
  [[nodiscard]] const CellRule& rule_at(CellId cell) const { return rules_.cells[cell].rule; }
  [[nodiscard]] bool has_rival(const Step& step) const {
    return step.on_board && std::ranges::any_of(pieces_, [&](const Piece& piece) {
             return piece.cell == step.cell && is_rival(piece);
           });
  }

  bool spends_throw_in_place(Piece& piece) {
    if (piece.cell == kOffBoard) {
      const bool lifted = route_[piece.step].on_board;
      if (lifted) land(piece);
      return lifted;
    }
    const Meeting meeting = rule_at(piece.cell).meeting;
    if (piece.owes > 0 || piece.waits > 0) {
      if (piece.waits > 0) --piece.waits;
      if (piece.owes > 0 && --piece.owes == 0) {
        piece.pinners = 0;
        if (meeting == Meeting::kPinThenHome) send_home(piece);
      }
      return true;
    }
    if ((meeting != Meeting::kCover && meeting != Meeting::kClimb) || !covered(piece)) return false;
    if (meeting == Meeting::kClimb) {
      pick_up(piece);
      land(piece);
    }
    return true;
  }

  void walk(Piece& piece, int steps) {
    const CellId from = piece.cell;
    if (from != kOffBoard) steps *= rule_at(from).stride;
    std::uint16_t to = piece.step;
    for (; steps > 0 && route_[to].ways > 0; --steps) to = step_after(to);
    while (rule_at(route_[to].cell).meeting == Meeting::kJump && has_rival(route_[to])) {
      to = step_after(to);
    }

    const bool carries = from != kOffBoard && rule_at(from).meeting == Meeting::kRide;
    const Pile riders = carries ? pieces_above(piece) : Pile{};
    pick_up(piece);
    piece.step = to;
    if (!route_[to].on_board) return;
    land(piece);
    piece.waits = static_cast<std::uint8_t>(rule_at(piece.cell).stop);
    if (carries) carry(riders, piece.cell);
  }

  std::uint16_t step_after(int index) {
    const Step& step = route_[index];
    if (step.fork == Fork::kNone) return step.next[0];
    const int skipped = step.fork == Fork::kAround ? 1 : 0;
    if (step.fork == Fork::kAround && !has_rival(route_[step.next[0]])) return step.next[0];
    Choice choice{Choice::Kind::kWay, seat_, step.ways - skipped};
    std::copy_n(step.next.begin() + skipped, choice.count, choice.steps.begin());
    return choice.steps[choice.count == 1 ? 0 : chooser_.choose(choice)];
  }

  void pick_up(Piece& piece) {
    const Piece before = piece;
    piece = {.step = piece.step};
    if (before.cell == kOffBoard) return;
    const CellRule& rule = rule_at(before.cell);
    if (makes_piles(rule.meeting)) close_pile(before.cell, before.level);
    if (rule.most_owed() > 0) release_pins(before.cell, index_of(piece) / rules_.pieces);
  }

  void close_pile(CellId cell, int vacated) {
    const auto is_level = [&](const Piece& other) {
      return other.cell == cell && other.level == vacated;
    };
    if (std::ranges::any_of(pieces_, is_level)) return;  // pieces that start together
    for (Piece& other : pieces_) {
      if (other.cell == cell && other.level > vacated) --other.level;
    }
  }

  void release_pins(CellId cell, int seat) {
    if (std::ranges::count(pieces_.subspan(seat * rules_.pieces, rules_.pieces), cell,
                           &Piece::cell) != 0)
      return;
    for (Piece& other : pieces_) {
      if (other.cell != cell) continue;
      other.pinners &= static_cast<std::uint16_t>(~(1U << seat));
      if (other.pinners == 0) other.owes = 0;
    }
  }

  void put_on_top(Piece& piece, CellId cell) {
    if (makes_piles(rule_at(cell).meeting)) {
      for (const Piece& other : pieces_) {
        if (other.cell == cell) piece.level = std::max<std::uint8_t>(piece.level, other.level + 1);
      }
    }
    piece.cell = cell;
  }

  void land(Piece& piece) {
    put_on_top(piece, route_[piece.step].cell);
    const CellRule& rule = rule_at(piece.cell);
    if (rule.meeting == Meeting::kShare) return;
    for (Piece& rival : pieces_) {
      if (rival.cell != piece.cell || !is_rival(rival)) continue;
      switch (rule.meeting) {
        case Meeting::kSendHome: send_home(rival); break;
        case Meeting::kPin:
        case Meeting::kPinThenHome:
          rival.owes = static_cast<std::uint8_t>(rule.debt_after_catch(rival.owes));
          rival.pinners |= static_cast<std::uint16_t>(1U << seat_);
          break;
        case Meeting::kHalt:
          rival.waits = static_cast<std::uint8_t>(rule.debt_after_catch(rival.waits));
          break;
        case Meeting::kLift: pick_up(rival); break;
        default: break;  // the pile alone has the effect
      }
    }
  }

  void send_home(Piece& piece) {
    const Seat& owner = owner_of(piece);
    pick_up(piece);
    piece = {static_cast<std::uint16_t>(owner.start), owner.route[owner.start].cell};
  }

  [[nodiscard]] Pile pieces_above(const Piece& piece) const {
    Pile above;
    for (const Piece& other : pieces_) {
      if (other.cell == piece.cell && other.level > piece.level) above.set(index_of(other));
    }
    return above;
  }

  // A rider goes along where the carrier's step is one forwards or backwards on its own route.
  void carry(Pile riders, CellId to) {
    while (riders.any()) {
      Piece* rider = nullptr;  // the lowest, so that the pile keeps its order
      for (Piece& other : pieces_) {
        if (riders[index_of(other)] && (rider == nullptr || other.level < rider->level))
          rider = &other;
      }
      riders.reset(index_of(*rider));
      const std::vector<Step>& route = owner_of(*rider).route;
      const Step& step = route[rider->step];
      const auto leads_there = [&](int next) {
        return route[next].cell == to && route[next].on_board;
      };
      const auto way = std::ranges::find_if(step.onward(), leads_there);
      const std::uint16_t next = way != step.onward().end() ? *way : step.previous;
      if (!leads_there(next)) continue;
      pick_up(*rider);
      rider->step = next;
      put_on_top(*rider, to);
    }
  }

  const Rules& rules_;
  Position& position_;
  Chooser& chooser_;
  std::span<Piece> pieces_;
  std::span<const Step> route_;
  int seat_;
  int first_;  // the seat's pieces
  int last_;
};

Piece& chosen_piece(const Rules& rules, Position& position, int seat, Chooser& chooser) {
  Piece* own = &position.pieces[seat * rules.pieces];
  if (rules.pieces == 1 || own[0] == own[1] || rules.seats[seat].route[own[1].step].ways == 0) {
    return own[0];
  }
  return own[chooser.choose({Choice::Kind::kPiece, seat, 2, {own[0].step, own[1].step}})];
}

// Most throws are one step that no rule touches. Makes such a step, faster than a Turn would.
bool steps_freely(const Rules& rules, const Position& position, const Step* route, Piece& piece) {
  const Step& step = route[piece.step];
  const Step& next = route[step.next[0]];
  if (piece.cell == kOffBoard || (piece.owes | piece.waits) != 0 || step.fork != Fork::kNone ||
      !next.on_board) {
    return false;
  }
  const CellRule& from = rules.cells[piece.cell].rule;
  const CellRule& to = rules.cells[next.cell].rule;
  if (from.stride != 1 || to.stop != 0) return false;
  if (from.meeting != Meeting::kShare || to.meeting != Meeting::kShare) {
    const bool leaves_quietly =
        from.meeting == Meeting::kJump || from.meeting == Meeting::kSendHome;
    int company = leaves_quietly ? 0 : -1;  // the piece does not count itself
    for (int i = 0; i < rules.piece_count(); ++i) {
      const CellId cell = position.pieces[i].cell;
      company += (cell == next.cell ? 1 : 0) + (!leaves_quietly && cell == piece.cell ? 1 : 0);
    }
    if (company > 0) return false;
  }
  piece.step = step.next[0];
  piece.cell = next.cell;
  return true;
}

// A seat's two pieces are alike, so positions that differ by swapping them are made equal.
void sort_pair(Position& position, int seat) {
  Piece* own = &position.pieces[2 * seat];
  if (own[0].step >= own[1].step && own[1] < own[0]) std::swap(own[0], own[1]);
}

void take_turn(const Rules& rules, Position& position, int seat, int steps, Chooser& chooser) {
  if (position.places[seat] != 0) return;
  const Step* route = rules.seats[seat].route.data();
  Piece& piece = chosen_piece(rules, position, seat, chooser);
  if (steps == 1 && steps_freely(rules, position, route, piece)) {
    if (rules.pieces == 2) sort_pair(position, seat);
    return;
  }
  Turn(rules, position, seat, chooser).play(piece, steps);
  for (int each = 0; rules.pieces == 2 && each < rules.seat_count(); ++each)
    sort_pair(position, each);
  if (route[position.pieces[seat * rules.pieces].step].ways == 0) {
    position.places[seat] = ++position.finished;
  }
}

void step_everybody(const Rules& rules, Position& position, Chooser& chooser) {
  std::array<int, kMaxSeats> waiting{};
  std::iota(waiting.begin(), waiting.end(), 0);
  for (int left = rules.seat_count(); left > 0 && !is_over(rules, position); --left) {
    int& seat = waiting[left == 1 ? 0 : chooser.choose({.count = left})];
    take_turn(rules, position, seat, 1, chooser);
    seat = waiting[left - 1];
  }
}

}  // namespace

void apply_outcome(const Rules& rules, Position& position, Outcome outcome, Chooser& chooser) {
  if (outcome.seat == Outcome::kNobody) return;
  if (outcome.seat == Outcome::kEverybody) return step_everybody(rules, position, chooser);
  take_turn(rules, position, outcome.seat, outcome.steps, chooser);
  if (rules.throw_kind == ThrowKind::kGuessInTurn) {
    position.caller = static_cast<std::uint8_t>((position.caller + 1) % rules.seat_count());
  }
}

}  // namespace kiansom::sanliujiu
