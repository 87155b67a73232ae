#include "cli/app/sanliujiu/narration.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "cli/app/common/table.h"
#include "cli/app/sanliujiu/rule_words.h"
#include "cli/app/sanliujiu/show.h"
#include "engine/sanliujiu/notation.h"
#include "search/sanliujiu/forfeit.h"

namespace kiansom::cli::sanliujiu {
namespace {

std::vector<int> first_of(const std::array<std::uint8_t, kMaxSeats>& values, int seats) {
  return {values.begin(), values.begin() + seats};
}

bool won_throw(const PlayedThrow& played, int seat) {
  return played.outcome.seat == seat || played.outcome.seat == Outcome::kEverybody;
}

// `event`, and the throws that it costs the piece.
Message with_debt(const Message& event, const Piece& piece) {
  const int debt = std::max(piece.owes, piece.waits);
  if (debt == 0) return event;
  return counted(debt, "{event} and loses {count} throw", "{event} and loses {count} throws", event,
                 debt);
}

Message advance_words(const Rules& rules, const PlayedThrow& played, int seat, const Piece& after,
                      const Message& cell) {
  Message move = won_throw(played, seat)
                     ? phrase("seat {seat} moves to {cell}", seat + 1, cell)
                     : phrase("seat {seat} is carried to {cell}", seat + 1, cell);
  if (const int laid = rules.seats[seat].route[after.step].laid; laid > 0) {
    move = phrase("seat {seat} lays stone {number}", seat + 1, laid);
  }
  return played.after.places[seat] != 0 ? phrase("{event} and finishes", move)
                                        : with_debt(move, after);
}

// Of a piece that is where it was.
Message stay_words(const PlayedThrow& played, int seat, const Piece& before, const Piece& after) {
  if (after.owes > before.owes || after.waits > before.waits) {
    return with_debt(phrase("seat {seat} is caught", seat + 1), after);
  }
  if (!won_throw(played, seat)) {
    return before.owes > 0 && after.owes == 0 ? phrase("seat {seat} is freed", seat + 1)
                                              : Message();
  }
  if (before.owes > 0 || before.waits > 0) {
    return phrase("seat {seat} stays, and has {count} more to lose", seat + 1,
                  std::max(after.owes, after.waits));
  }
  if (after.level > before.level) return phrase("seat {seat} climbs on top", seat + 1);
  return played.outcome.seat == seat ? phrase("seat {seat} is covered and stays", seat + 1)
                                     : Message();
}

// What became of a seat; empty if nothing did.
Message event_words(const Rules& rules, const PlayedThrow& played, int seat, CellNames names) {
  if (played.before.places[seat] != 0) {
    return played.outcome.seat == seat ? phrase("seat {seat} has finished already", seat + 1)
                                       : Message();
  }
  const auto [before, after] = changed_piece(rules, played, seat);
  const Message cell = step_name(rules, seat, after.step, names);
  if (after.step > before.step) return advance_words(rules, played, seat, after, cell);
  if (after.step < before.step) {
    const bool rode =
        before.cell != kOffBoard && rules.cells[before.cell].rule.meeting == Meeting::kRide;
    return rode ? phrase("seat {seat} is carried back to {cell}", seat + 1, cell)
                : phrase("seat {seat} is sent home", seat + 1);
  }
  if (after.cell == before.cell) return stay_words(played, seat, before, after);
  const bool lifted = after.cell == kOffBoard && rules.seats[seat].route[after.step].on_board;
  return lifted ? phrase("seat {seat} is taken off the board", seat + 1)
                : phrase("seat {seat} is put back on {cell}", seat + 1, cell);
}

// The name of a seat's rank or title, if the game has any.
std::string honour(const Rules& rules, const Standings& standings, int seat) {
  if (standings.titles[seat] != Standings::kNoTitle) return rules.titles[standings.titles[seat]];
  return rules.ranks.empty() ? "" : rules.ranks[standings.ahead[seat]];
}

Forfeit seeded_forfeit(const Session& session) {
  Random random(session.seed(), 1);  // the match has stream 0
  return play_forfeit(session.rules().forfeit_stones, random);
}

Json throw_json(const Rules& rules, const PlayedThrow& played, const Voice& say) {
  Json json = {{"hands", first_of(played.showing.hands, rules.seat_count())}};
  if (rules.has_guesses()) json["guesses"] = first_of(played.showing.guesses, rules.seat_count());
  json["mover"] = nullptr;
  if (played.outcome.seat >= 0) json["mover"] = played.outcome.seat + 1;
  if (played.outcome.seat == Outcome::kEverybody) json["mover"] = "everybody";
  json["text"] = say(events_words(rules, played, CellNames::kAsTyped));
  json["position"] = position_text(rules, played.after);
  return json;
}

}  // namespace

std::pair<Piece, Piece> changed_piece(const Rules& rules, const PlayedThrow& played, int seat) {
  const Piece* before = &played.before.pieces[seat * rules.pieces];
  const Piece* after = &played.after.pieces[seat * rules.pieces];
  for (int i = 0; i < 2 && rules.pieces == 2; ++i) {
    for (int j = 0; j < 2; ++j) {
      if (before[i] == after[j]) return {before[1 - i], after[1 - j]};
    }
  }
  return {before[0], after[0]};
}

Message events_words(const Rules& rules, const PlayedThrow& played, CellNames names) {
  std::vector<Message> events;
  if (played.outcome.seat == Outcome::kEverybody) events.push_back(phrase("everybody steps"));
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    events.insert(seat == played.outcome.seat ? events.begin() : events.end(),
                  event_words(rules, played, seat, names));
  }
  const Message all = clauses(events);
  return all.empty() ? phrase("nobody moves") : all;
}

Message throw_words(const Rules& rules, const PlayedThrow& played, CellNames names) {
  const std::vector<int> hands = first_of(played.showing.hands, rules.seat_count());
  const std::string shown =
      rules.throw_kind == ThrowKind::kOddOneOut
          ? fmt::format("{}", fmt::join(hands, " "))
          : fmt::format("{} = {}", fmt::join(hands, "+"), std::reduce(hands.begin(), hands.end()));
  const Message events = events_words(rules, played, names);
  if (!rules.has_guesses()) return phrase("{hands}: {events}", shown, events);
  const std::vector<int> guesses = first_of(played.showing.guesses, rules.seat_count());
  return phrase("{hands}, guesses {guesses}: {events}", shown,
                fmt::format("{}", fmt::join(guesses, " ")), events);
}

std::string progress_text(const Rules& rules, const Position& position, const Voice& say) {
  constexpr int kBar = 24;
  Table table({{"  " + say(term("sanliujiu", "seat"))},
               {""},
               {say(term("sanliujiu", "to go")), Align::kRight},
               {say(term("sanliujiu", "on"))}});
  for (int piece = 0; piece < rules.piece_count(); ++piece) {
    const int seat = piece / rules.pieces;
    const Piece& own = position.pieces[piece];
    const int to_go = step_of(rules, position, piece).to_go;
    const int done = std::max(0, kBar - kBar * to_go / rules.seats[seat].route.front().to_go);
    std::vector<Message> facts = {step_name(rules, seat, own.step)};
    if (own.cell != kOffBoard && is_covered(rules, position, piece))
      facts.push_back(term("sanliujiu", "covered"));
    if (const int debt = std::max(own.owes, own.waits); debt > 0)
      facts.push_back(term("sanliujiu", "owes {count}", debt));
    if (is_lifted(rules, position, piece)) facts.push_back(term("sanliujiu", "taken off"));
    table.add_row({"  " + say(seat_label(rules, seat)),
                   fmt::format("[{:.<{}}]", std::string(done, '#'), kBar), std::to_string(to_go),
                   say(listed(facts))});
  }
  return table.text();
}

int seat_in_place(const Standings& standings, int ahead) {
  return static_cast<int>(std::ranges::find(standings.ahead, ahead) - standings.ahead.begin());
}

Message honours_words(const Rules& rules, const Standings& standings) {
  std::vector<Message> told;
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    const std::string name = honour(rules, standings, seat);
    if (!name.empty()) told.push_back(phrase("Seat {seat} is {honour}.", seat + 1, prose(name)));
  }
  return sentences(told);
}

Message result_words(const Session& session) {
  const Rules& rules = session.rules();
  const Standings standings = standings_of(rules, session.state().position);
  std::vector<Message> told = {
      phrase("Seat {seat} wins.", seat_label(rules, seat_in_place(standings, 0))),
      honours_words(rules, standings)};
  if (rules.forfeit_stones > 0) {
    const Forfeit forfeit = seeded_forfeit(session);
    told.push_back(
        phrase("In the forfeit seat {seat} needs {guesses} guesses, and gets {slaps} slaps.",
               seat_in_place(standings, rules.seat_count() - 1) + 1,
               format_fixed(forfeit.guesses, 0), format_fixed(forfeit.slaps, 0)));
  }
  return sentences(told);
}

Json session_json(const Session& session, const Voice& say) {
  const Rules& rules = session.rules();
  const SessionState state = session.state();
  Json json = game_json(rules, say);
  json.update(provenance_json(provenance_of(session.request(), session.seed(), 1)));
  json["throws"] = Json::array();
  for (const PlayedThrow& played : state.throws)
    json["throws"].push_back(throw_json(rules, played, say));
  json["winner"] = nullptr;
  if (!state.over) return json;
  const Standings standings = standings_of(rules, state.position);
  json["winner"] = seat_in_place(standings, 0) + 1;
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    json["seats"].push_back(seat_json(rules, seat));
    json["seats"].back()["place"] = standings.ahead[seat] + 1;
    json["seats"].back()["honour"] = honour(rules, standings, seat);
  }
  if (rules.forfeit_stones > 0) {
    const Forfeit forfeit = seeded_forfeit(session);
    json["forfeit"] = {{"guesses", forfeit.guesses}, {"slaps", forfeit.slaps}};
  }
  return json;
}

}  // namespace kiansom::cli::sanliujiu
