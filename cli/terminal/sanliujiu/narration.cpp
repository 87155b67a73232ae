#include "cli/terminal/sanliujiu/narration.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "cli/app/common/prose.h"
#include "cli/app/common/table.h"
#include "cli/terminal/sanliujiu/rule_words.h"
#include "cli/terminal/sanliujiu/show.h"
#include "engine/sanliujiu/notation.h"
#include "search/sanliujiu/forfeit.h"

namespace kiansom::cli::sanliujiu {
namespace {

std::vector<int> first_of(const std::array<std::uint8_t, kMaxSeats>& values, int seats) {
  return {values.begin(), values.begin() + seats};
}

// The piece of a seat that a throw changed, before and after. A seat's two pieces may swap places.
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

// What became of a seat, in words; empty if nothing did.
std::string event_text(const Rules& rules, const PlayedThrow& played, int seat) {
  const auto [before, after] = changed_piece(rules, played, seat);
  const bool won = played.outcome.seat == seat || played.outcome.seat == Outcome::kEverybody;
  const Step& step = rules.seats[seat].route[after.step];
  const std::string place = step_name(rules, seat, after.step);
  const int debt = std::max(after.owes, after.waits);
  const std::string loss = debt > 0 ? fmt::format(" and loses {}", counted(debt, "throw")) : "";
  const bool lifted = after.cell == kOffBoard && step.on_board;

  if (played.before.places[seat] != 0)
    return played.outcome.seat == seat ? "has finished already" : "";
  if (after.step > before.step) {
    const std::string move = step.laid > 0 ? "lays " : won ? "moves to " : "is carried to ";
    return move + place + (played.after.places[seat] != 0 ? " and finishes" : loss);
  }
  if (after.step < before.step) {
    const bool rode =
        before.cell != kOffBoard && rules.cells[before.cell].rule.meeting == Meeting::kRide;
    return rode ? "is carried back to " + place : "is sent home";
  }
  if (after.cell != before.cell)
    return lifted ? "is taken off the board" : "is put back on " + place;
  if (after.owes > before.owes || after.waits > before.waits) return "is caught" + loss;
  if (!won) return before.owes > 0 && after.owes == 0 ? "is freed" : "";
  if (before.owes > 0 || before.waits > 0)
    return fmt::format("stays, and has {} more to lose", debt);
  if (after.level > before.level) return "climbs on top";
  return played.outcome.seat == seat ? "is covered and stays" : "";
}

std::string events_text(const Rules& rules, const PlayedThrow& played) {
  std::vector<std::string> events;
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    const std::string event = event_text(rules, played, seat);
    if (event.empty()) continue;
    events.insert(seat == played.outcome.seat ? events.begin() : events.end(),
                  fmt::format("seat {} {}", seat + 1, event));
  }
  if (played.outcome.seat == Outcome::kEverybody) events.insert(events.begin(), "everybody steps");
  return events.empty() ? "nobody moves" : fmt::format("{}", fmt::join(events, "; "));
}

// The name of a seat's rank or title, if the game has any.
std::string honour(const Rules& rules, const Standings& standings, int seat) {
  if (standings.titles[seat] != Standings::kNoTitle) return rules.titles[standings.titles[seat]];
  return rules.ranks.empty() ? "" : rules.ranks[standings.ahead[seat]];
}

Forfeit seeded_forfeit(const Rules& rules, std::uint64_t seed) {
  Random random(seed, 1);  // the match has stream 0
  return play_forfeit(rules.forfeit_stones, random);
}

int seat_in_place(const Standings& standings, int ahead) {
  return static_cast<int>(std::ranges::find(standings.ahead, ahead) - standings.ahead.begin());
}

}  // namespace

std::string throw_text(const Rules& rules, const PlayedThrow& played) {
  const std::vector<int> hands = first_of(played.showing.hands, rules.seat_count());
  std::string text =
      rules.throw_kind == ThrowKind::kOddOneOut
          ? fmt::format("{}", fmt::join(hands, " "))
          : fmt::format("{} = {}", fmt::join(hands, "+"), std::reduce(hands.begin(), hands.end()));
  if (rules.has_guesses()) {
    text += fmt::format(", guesses {}",
                        fmt::join(first_of(played.showing.guesses, rules.seat_count()), " "));
  }
  return text + ": " + events_text(rules, played);
}

Json throw_json(const Rules& rules, const PlayedThrow& played) {
  Json json = {{"hands", first_of(played.showing.hands, rules.seat_count())}};
  if (rules.has_guesses()) json["guesses"] = first_of(played.showing.guesses, rules.seat_count());
  json["mover"] = nullptr;
  if (played.outcome.seat >= 0) json["mover"] = played.outcome.seat + 1;
  if (played.outcome.seat == Outcome::kEverybody) json["mover"] = "everybody";
  json["text"] = events_text(rules, played);
  json["position"] = position_text(rules, played.after);
  return json;
}

std::string progress_text(const Rules& rules, const Position& position) {
  constexpr int kBar = 24;
  Table table({{"  seat"}, {""}, {"to go", Align::kRight}, {"on"}});
  for (int piece = 0; piece < rules.piece_count(); ++piece) {
    const int seat = piece / rules.pieces;
    const Piece& own = position.pieces[piece];
    const int to_go = step_of(rules, position, piece).to_go;
    const int done = std::max(0, kBar - kBar * to_go / rules.seats[seat].route.front().to_go);
    std::string place = step_name(rules, seat, own.step);
    if (own.cell != kOffBoard && is_covered(rules, position, piece)) place += ", covered";
    if (const int debt = std::max(own.owes, own.waits); debt > 0)
      place += fmt::format(", owes {}", debt);
    if (is_lifted(rules, position, piece)) place += ", taken off";
    table.add_row({"  " + seat_label(rules, seat),
                   fmt::format("[{:.<{}}]", std::string(done, '#'), kBar), std::to_string(to_go),
                   place});
  }
  return table.text();
}

std::string result_text(const Rules& rules, const Position& position, std::uint64_t seed) {
  const Standings standings = standings_of(rules, position);
  std::string text = fmt::format("Seat {} wins.", seat_label(rules, seat_in_place(standings, 0)));
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    const std::string name = honour(rules, standings, seat);
    if (!name.empty()) text += fmt::format(" Seat {} is {}.", seat + 1, name);
  }
  if (rules.forfeit_stones > 0) {
    const Forfeit forfeit = seeded_forfeit(rules, seed);
    text += fmt::format(" In the forfeit seat {} needs {:.0f} guesses, and gets {:.0f} slaps.",
                        seat_in_place(standings, rules.seat_count() - 1) + 1, forfeit.guesses,
                        forfeit.slaps);
  }
  return paragraph(text);
}

Json match_json(const Rules& rules, const Match& match, std::uint64_t seed) {
  Json json = game_json(rules);
  json["seed"] = seed;
  json["throws"] = Json::array();
  for (const PlayedThrow& played : match.throws())
    json["throws"].push_back(throw_json(rules, played));
  json["winner"] = nullptr;
  if (!match.over()) return json;
  const Standings standings = standings_of(rules, match.position());
  json["winner"] = seat_in_place(standings, 0) + 1;
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    json["seats"].push_back(seat_json(rules, seat));
    json["seats"].back()["place"] = standings.ahead[seat] + 1;
    json["seats"].back()["honour"] = honour(rules, standings, seat);
  }
  if (rules.forfeit_stones > 0) {
    const Forfeit forfeit = seeded_forfeit(rules, seed);
    json["forfeit"] = {{"guesses", forfeit.guesses}, {"slaps", forfeit.slaps}};
  }
  return json;
}

}  // namespace kiansom::cli::sanliujiu
