#include "cli/app/sanliujiu/sitting_json.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "cli/app/sanliujiu/narration.h"
#include "cli/app/sanliujiu/show.h"
#include "engine/sanliujiu/notation.h"

namespace kiansom::cli::sanliujiu {
namespace {

Message player_words(const Sitting& sitting, int seat) {
  const std::string name = sitting.record().people[seat].value_or("");
  return name.empty() ? phrase("Seat {seat}", seat + 1)
                      : phrase("{name} (seat {seat})", name, seat + 1);
}

// A hand may be told only where nobody else is at the screen.
Message guessing_words(const Sitting& sitting, const Asked& asked, const Message& who) {
  if (sitting.record().real) return phrase("{player}: which total was called?", who);
  return sentences(
      {sitting.record().people_count() == 1 ? phrase("You hid {count}.", asked.hand) : Message(),
       asked.called.empty() ? Message()
                            : sentence(phrase("Called so far: {totals}", listed(asked.called))),
       phrase("{player}: guess the total.", who)});
}

Message asking_words(const Sitting& sitting, const Asked& asked) {
  const Message who = player_words(sitting, asked.seat);
  switch (asked.kind) {
    case Asked::Kind::kTotal: return phrase("Open your hands. What is the total?");
    case Asked::Kind::kHide:
      if (sitting.rules().throw_kind == ThrowKind::kOddOneOut) {
        return phrase("{player}: palm, or back of the hand?", who);
      }
      return sitting.record().real ? phrase("{player}: how many stones were in the hand?", who)
                                   : phrase("{player}: hide how many stones?", who);
    case Asked::Kind::kGuess: return guessing_words(sitting, asked, who);
    case Asked::Kind::kChoose: break;
  }
  return asked.choice.kind == Choice::Kind::kPiece ? phrase("{player}: which piece moves?", who)
                                                   : phrase("{player}: which way?", who);
}

Message status_words(const Sitting& sitting) {
  if (const std::optional<Asked>& asked = sitting.asked()) return asking_words(sitting, *asked);
  if (!sitting.over()) return phrase("The program plays every seat that is left.");
  const Standings standings = standings_of(sitting.rules(), sitting.position());
  return sentences({phrase("{player} has won.", player_words(sitting, seat_in_place(standings, 0))),
                    honours_words(sitting.rules(), standings)});
}

Json asked_json(const Sitting& sitting, const Asked& asked, const Voice& say) {
  constexpr std::array kKinds = {"hide", "guess", "total", "choose"};
  const Rules& rules = sitting.rules();
  const bool is_heard = rules.throw_kind == ThrowKind::kGuessInTurn;
  Json json = {
      {"kind", kKinds.at(static_cast<std::size_t>(asked.kind))},
      {"secret", !sitting.record().real && (asked.kind == Asked::Kind::kHide ||
                                            (asked.kind == Asked::Kind::kGuess && !is_heard))}};
  if (asked.kind != Asked::Kind::kTotal) json["seat"] = asked.seat + 1;
  for (int number = asked.least; number <= asked.most; ++number) {
    if (std::ranges::count(asked.called, number) > 0) continue;
    Json answer = {{"number", number}, {"text", std::to_string(number)}};
    if (asked.kind == Asked::Kind::kChoose) {
      answer["text"] = choice_letter(number);
      answer["cell"] = rules.seats[asked.seat].route[asked.choice.steps[number - 1]].cell;
    } else if (rules.throw_kind == ThrowKind::kOddOneOut) {
      answer["text"] = number == 0 ? say("Back (0)") : say("Palm (1)");
    }
    json["answers"].push_back(answer);
  }
  return json;
}

Json sitter_json(const Sitting& sitting, int seat, const Voice& say) {
  const Rules& rules = sitting.rules();
  const Position position = sitting.position();
  int to_go = 0;
  std::vector<Message> facts(1);
  for (int piece = seat * rules.pieces; piece < (seat + 1) * rules.pieces; ++piece) {
    const Piece& own = position.pieces[piece];
    to_go += step_of(rules, position, piece).to_go;
    if (own.cell != kOffBoard && is_covered(rules, position, piece)) {
      facts.push_back(term("sanliujiu", "covered"));
    }
    if (const int debt = std::max(own.owes, own.waits); debt > 0) {
      facts.push_back(term("sanliujiu", "owes {count}", debt));
    }
    if (is_lifted(rules, position, piece)) facts.push_back(term("sanliujiu", "taken off"));
  }
  facts[0] = to_go == 0 ? term("sanliujiu", "finished") : phrase("{count} to go", to_go);
  const std::optional<std::string>& person = sitting.record().people[seat];
  const std::optional<Asked>& asked = sitting.asked();
  const bool has_hidden = !sitting.answers().empty() && asked &&
                          (asked->kind == Asked::Kind::kGuess || seat < asked->seat);
  return {{"seat", seat + 1},
          {"has_hidden", has_hidden},
          {"person", person.has_value()},
          {"name", person.value_or("")},
          {"to_go", to_go},
          {"standing", say(listed(facts))}};
}

// The cells from one step to a later one. For a setback, only the two ends.
std::vector<CellId> cells_walked(const std::vector<Step>& route, int from, int to) {
  std::vector<CellId> cells = {route[from].cell};
  for (int at = from; at != to; cells.push_back(route[at].cell)) {
    int furthest = -1;
    for (const int next : route[at].onward()) furthest = std::max(furthest, next <= to ? next : -1);
    at = furthest < 0 ? to : furthest;
  }
  return cells;
}

Json placed_piece_json(const Sitting& sitting, int piece) {
  constexpr int kStepsShownAhead = 3;
  const Rules& rules = sitting.rules();
  const Position position = sitting.position();
  const int seat = piece / rules.pieces;
  const std::vector<Step>& route = rules.seats[seat].route;
  const Piece& own = position.pieces[piece];
  Json json = {{"seat", seat + 1},
               {"cell", route[own.step].cell},
               {"layer", own.level + (own.owes > 0 || own.waits > 0 ? 0 : 1)},
               {"owes", std::max(own.owes, own.waits)},
               {"lifted", is_lifted(rules, position, piece)},
               {"ahead", Json::array()}};
  for (int at = own.step, left = kStepsShownAhead; left > 0; --left) {
    if (route[at].ways == 0 || route[at].fork == Fork::kEither) break;
    at = route[at].next[0];
    json["ahead"].push_back(route[at].cell);
  }
  if (sitting.played().empty()) return json;
  const auto [before, after] = changed_piece(rules, sitting.played().back(), seat);
  const bool is_twin = piece % rules.pieces == 1 && position.pieces[piece - 1] == own;
  if (after == own && !is_twin && before.step != after.step) {
    json["walked"] = cells_walked(route, before.step, after.step);
    json["set_back"] = after.step < before.step;
  }
  return json;
}

// The hands of the last throw, which stay open until somebody hides again.
Json open_hands_json(const Sitting& sitting, const Voice& say) {
  const Rules& rules = sitting.rules();
  const NotedThrow& noted = sitting.record().throws.back();
  const auto& [hands, guesses] = noted.showing;
  const auto by_seat = [&](const auto& numbers) {
    return std::vector<int>(numbers.begin(), numbers.begin() + rules.seat_count());
  };
  Json json = Json::object();
  if (!noted.total_only) json["hands"] = by_seat(hands);
  if (rules.has_guesses()) json["guesses"] = by_seat(guesses);
  if (rules.throw_kind != ThrowKind::kOddOneOut) {
    json["total"] = std::accumulate(hands.begin(), hands.end(), 0);
  }
  const Outcome outcome = rules.outcomes[judge_throw(rules, noted.showing)];
  if (outcome.seat >= 0) json["mover"] = outcome.seat + 1;
  if (sitting.record().throws.size() == sitting.played().size()) {
    json["text"] = say(events_words(rules, sitting.played().back(), CellNames::kAsShown));
  }
  return json;
}

std::vector<std::string> log_lines(const Sitting& sitting, const Voice& say) {
  std::vector<std::string> lines;
  for (const PlayedThrow& played : sitting.played()) {
    lines.push_back(say(sitting.record().throws[lines.size()].total_only
                            ? phrase("{hands}: {events}", played.showing.hands[0],
                                     events_words(sitting.rules(), played, CellNames::kAsShown))
                            : throw_words(sitting.rules(), played, CellNames::kAsShown)));
  }
  return lines;
}

}  // namespace

std::string choice_letter(int number) { return {static_cast<char>('A' + number - 1)}; }

Json sitting_json(const Sitting& sitting, const Voice& say) {
  const Record& record = sitting.record();
  const std::optional<Asked>& asked = sitting.asked();
  const bool is_hiding = !sitting.answers().empty();
  Json json = {{"record", record_text(record)},
               {"choice", choice_json(record.game)},
               {"link", link_json(record)},
               {"position", position_text(sitting.rules(), sitting.position())},
               {"real", record.real},
               {"status", say(status_words(sitting))},
               {"log", log_lines(sitting, say)},
               {"over", sitting.over()},
               {"can_undo", is_hiding || !record.throws.empty()},
               {"can_hint", asked.has_value()}};
  for (int seat = 0; seat < sitting.rules().seat_count(); ++seat) {
    json["seats"].push_back(sitter_json(sitting, seat, say));
  }
  for (int piece = 0; piece < sitting.rules().piece_count(); ++piece) {
    json["pieces"].push_back(placed_piece_json(sitting, piece));
  }
  if (asked) json["asked"] = asked_json(sitting, *asked, say);
  if (is_hiding) {
    json["pending"] = {{"seed", sitting.seed()},
                       {"answers", fmt::format("{}", fmt::join(sitting.answers(), " "))}};
  } else if (!record.throws.empty()) {
    json["shown"] = open_hands_json(sitting, say);
  }
  return json;
}

}  // namespace kiansom::cli::sanliujiu
