#include "engine/sanliujiu/position.h"

namespace kiansom::sanliujiu {

Position start_position(const Rules& rules) {
  Position position;
  for (int piece = 0; piece < rules.piece_count(); ++piece) {
    const Seat& seat = rules.seats[piece / rules.pieces];
    position.pieces[piece] = {static_cast<std::uint16_t>(seat.start), seat.route[seat.start].cell};
  }
  return position;
}

bool is_covered(const Rules& rules, const Position& position, int piece) {
  const Piece& own = position.pieces[piece];
  for (int other = 0; other < rules.piece_count(); ++other) {
    const Piece& rival = position.pieces[other];
    if (rival.cell == own.cell && rival.level > own.level &&
        other / rules.pieces != piece / rules.pieces) {
      return true;
    }
  }
  return false;
}

Phase phase_of(const Rules& rules, const Position& position) {
  Phase phase{.caller = position.caller};
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    const Step& step = rules.seats[seat].route[position.pieces[seat * rules.pieces].step];
    phase.hands[seat] =
        static_cast<std::uint8_t>(rules.hand - (rules.lays_spare_stones ? 0 : step.laid));
  }
  return phase;
}

Standings standings_of(const Rules& rules, const Position& position) {
  Standings standings;
  std::array<int, kMaxSeats> lag{};
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    const std::vector<Step>& route = rules.seats[seat].route;
    const int first = seat * rules.pieces;
    lag[seat] = position.places[seat] == 0 ? kMaxSeats : position.places[seat];
    for (int i = 0; i < rules.pieces; ++i)
      lag[seat] += route[position.pieces[first + i].step].to_go;
    const Cell& cell = rules.cells[route[position.pieces[first].step].cell];
    standings.titles[seat] = static_cast<std::uint8_t>(cell.title.value_or(Standings::kNoTitle));
  }
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    for (int other = 0; other < rules.seat_count(); ++other) {
      if (lag[other] < lag[seat]) ++standings.ahead[seat];
    }
  }
  return standings;
}

}  // namespace kiansom::sanliujiu
