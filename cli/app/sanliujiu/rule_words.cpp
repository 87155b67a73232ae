#include "cli/app/sanliujiu/rule_words.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/app/common/prose.h"
#include "engine/common/error.h"

namespace kiansom::cli::sanliujiu {
namespace {

Message missed_moves(int count) {
  return count == 1 ? term("missed", "its next move")
                    : term("missed", "its next {count} moves", count);
}

Message meeting_words(const CellRule& rule) {
  const Message moves = missed_moves(rule.pin_turns);
  switch (rule.meeting) {
    case Meeting::kShare: return phrase("pieces share a cell freely");
    case Meeting::kSendHome: return phrase("a piece that another lands on goes back to its start");
    case Meeting::kPin:
      return phrase(
          "a piece that another lands on misses {moves}, but is free once the other leaves", moves);
    case Meeting::kPinThenHome:
      return phrase(
          "a piece that another lands on misses {moves} and then goes back to its start in place "
          "of the next, but is free once the other leaves",
          moves);
    case Meeting::kHalt:
      return phrase("a piece that another lands on misses {moves}, even if the other leaves",
                    moves);
    case Meeting::kCover:
      return phrase("a piece that another lands on cannot move until the other leaves");
    case Meeting::kClimb:
      return phrase("a piece that lies under another uses its next move to climb on top");
    case Meeting::kRide:
      return phrase("a piece that lands on another is carried along until it moves off");
    case Meeting::kLift:
      return phrase(
          "a piece that another lands on is taken off, and uses its next move to come back to that "
          "cell");
    case Meeting::kJump: return phrase("a piece jumps over rivals to the next free cell");
  }
  return {};
}

Message owner_sentence(const Rules& rules) {
  if (rules.modulus == 0) {
    return rules.steps_by_total
               ? phrase("The player who has that total among their numbers moves that many steps.")
               : phrase("The player who has that total among their numbers moves one step.");
  }
  return rules.steps_by_total ? phrase(
                                    "Divide the total by {modulus}. The player who has the "
                                    "remainder among their numbers moves that many steps.",
                                    rules.modulus)
                              : phrase(
                                    "Divide the total by {modulus}. The player who has the "
                                    "remainder among their numbers moves one step.",
                                    rules.modulus);
}

Message hiding_sentence(const Rules& rules) {
  const int seats = rules.seat_count();
  switch (rules.throw_kind) {
    case ThrowKind::kGroups:
      return sentences({phrase("Each of the {seats} players hides 0 to {hand} stones in a fist. "
                               "All open their hands at once, and add up the stones.",
                               seats, rules.hand),
                        owner_sentence(rules)});
    case ThrowKind::kOddOneOut:
      return phrase(
          "All put out a hand at once, showing its palm (1) or its back (0). A player who differs "
          "from all the others moves one step.");
    case ThrowKind::kGuess:
      return phrase(
          "Each of the {seats} players hides 0 to {hand} stones in a fist. All call a guess at the "
          "total at once, and open their hands. Whoever is right moves one step, but if two call "
          "the same number nobody moves.",
          seats, rules.hand);
    case ThrowKind::kGuessInTurn:
      return phrase(
          "Each of the {seats} players hides 0 to {hand} stones in a fist. In turn each calls a "
          "different guess at the total, and all open their hands. Whoever is right moves one "
          "step, and the next player then calls first.",
          seats, rules.hand);
  }
  return {};
}

void add_unclaimed_sentences(const Rules& rules, std::vector<Message>& told) {
  if (rules.throw_kind != ThrowKind::kGroups) return;
  const int highest =
      std::min(rules.highest_total(), rules.rethrow_above.value_or(rules.highest_total()));
  std::vector<int> unclaimed;
  for (int total = 0; total <= highest; ++total) {
    if (!rules.owner_of(rules.counted(total))) unclaimed.push_back(total);
  }
  if (const Message totals = listed_with_or(unclaimed); !totals.empty()) {
    told.push_back(
        rules.unclaimed_moves_all
            ? phrase("On a total of {totals}, everybody steps, in a random order.", totals)
            : phrase("On a total of {totals}, nobody moves.", totals));
  }
  if (highest < rules.highest_total()) {
    told.push_back(phrase("A total over {total} is thrown again.", highest));
  }
}

Message listed_prose(const std::vector<std::string>& texts) {
  std::vector<Message> items(texts.size());
  std::ranges::transform(texts, items.begin(), prose);
  return listed(items);
}

bool passes_its_goal(const Seat& seat) {
  return std::any_of(seat.route.begin() + seat.start + 1, seat.route.end(), [&](const Step& step) {
    return step.on_board && step.laid == 0 && step.cell == seat.route.back().cell &&
           seat.route[step.next[0]].laid == 0;
  });
}

Message second_pin_sentence(const Rules& rules) {
  const auto pins = std::ranges::find_if(
      rules.cells, [](const Cell& cell) { return counts_turns(cell.rule.meeting); });
  if (pins == rules.cells.end()) return {};
  switch (pins->rule.second_pin) {
    case SecondPin::kRenews:
      return phrase(
          "A piece that is landed on again while it is missing moves starts its count afresh.");
    case SecondPin::kKeeps:
      return phrase("A piece that is landed on again while it is missing moves keeps its count.");
    case SecondPin::kAdds:
      return phrase(
          "A piece that is landed on again while it is missing moves adds the new count to the "
          "old, up to twice the usual.");
  }
  return {};
}

void add_ending_sentences(const Rules& rules, std::vector<Message>& told) {
  if (std::ranges::any_of(rules.seats, passes_its_goal)) {
    told.push_back(
        phrase("The route passes its last cell on the way; only the last visit counts."));
  }
  if (rules.lay > 0) {
    told.push_back(
        phrase("At the end of the route, lay down one stone in place of each move. The first to "
               "lay {count} wins.",
               rules.lay));
    if (!rules.lays_spare_stones)
      told.push_back(phrase("A stone that is laid cannot be hidden again."));
  } else if (rules.pieces > 1) {
    told.push_back(
        phrase("Each has two pieces and moves either. The first to bring both to the end wins."));
  } else {
    told.push_back(phrase("The first to reach the end of their route wins."));
  }
  if (!rules.ranks.empty()) {
    told.push_back(phrase("Play goes on for the ranks: {ranks}.", listed_prose(rules.ranks)));
  }
  if (!rules.titles.empty()) {
    told.push_back(phrase("Each player then has a title by where they stand: {titles}.",
                          listed_prose(rules.titles)));
  }
  if (rules.forfeit_stones > 0) {
    told.push_back(
        phrase("The last must then win {count} stones by guessing how many of them the winner "
               "hides, and gets a slap on the palm for each stone that a guess is out.",
               rules.forfeit_stones));
  }
}

}  // namespace

Message game_title(const Rules& rules) {
  const Description& about = rules.about;
  std::vector<std::string> details = about.chosen_options;
  if (about.id != about.name) details.insert(details.begin(), about.id);
  return details.empty()
             ? prose(about.name)
             : term("game title", "{name} ({details})", prose(about.name), listed(details));
}

Message seat_name(int seat) { return phrase("seat {seat}", seat + 1); }

Message seat_label(const Rules& rules, int seat) {
  const Message name = prose(rules.seats[seat].name);
  std::vector<int> totals = rules.seats[seat].totals;
  std::ranges::sort(totals);
  const std::string group = fmt::format("{}", fmt::join(totals, "-"));
  if (group.empty()) {
    return name.empty() ? term("seat", "{seat}", seat + 1)
                        : term("seat", "{seat} {name}", seat + 1, name);
  }
  return name.empty() ? term("seat", "{seat} ({totals})", seat + 1, group)
                      : term("seat", "{seat} {name} ({totals})", seat + 1, name, group);
}

Message step_name(const Rules& rules, int seat, int step, CellNames names) {
  const Seat& own = rules.seats[seat];
  const Step& place = own.route[step];
  if (place.laid > 0) return term("laid", "stone {number}", place.laid);
  const std::string& name = rules.cells[place.cell].name;
  if (names == CellNames::kAsTyped) return verbatim(name);
  const auto label = std::ranges::find(rules.drawing.labels, cell_key(name), &Label::point);
  if (label != rules.drawing.labels.end()) return prose(label->text);
  int number = 0;
  for (int at = step; at > own.start; at = own.route[at].previous) ++number;
  return term("route", "step {number}", number);
}

std::vector<Zone> zones_of(const Rules& rules) {
  std::vector<Zone> zones;
  for (std::size_t id = 0; id < rules.cells.size(); ++id) {
    const CellRule& rule = rules.cells[id].rule;
    if (rule == rules.usual) continue;
    auto zone = std::ranges::find(zones, rule, &Zone::rule);
    if (zone == zones.end()) zone = zones.insert(zone, {rule});
    zone->cells.push_back(static_cast<CellId>(id));
  }
  return zones;
}

Message zone_words(const Rules& rules, const CellRule& rule) {
  std::vector<Message> parts;
  if (rule.meeting != rules.usual.meeting || rule.pin_turns != rules.usual.pin_turns) {
    parts.push_back(meeting_words(rule));
  }
  if (rule.stop > 0) {
    parts.push_back(phrase("a piece that lands here misses {moves}", missed_moves(rule.stop)));
  }
  if (rule.stride > 1)
    parts.push_back(phrase("a step from here covers {count} cells", rule.stride));
  return clauses(parts);
}

std::vector<Message> rule_sentences(const Rules& rules, ZoneSentences zone_sentences) {
  std::vector<Message> told = {hiding_sentence(rules)};
  add_unclaimed_sentences(rules, told);
  const std::vector<Zone> zones = zones_of(rules);
  for (const Zone& zone : zones) {
    if (zone_sentences == ZoneSentences::kLeftOut) break;
    std::vector<std::string> names;
    for (const CellId cell : zone.cells) names.push_back(rules.cells[cell].name);
    told.push_back(phrase("On {cells}: {rule}.", listed(names), zone_words(rules, zone.rule)));
  }
  const Message usual = meeting_words(rules.usual);
  told.push_back(zones.empty() ? phrase("Everywhere, {rule}.", usual)
                               : phrase("On ordinary cells, {rule}.", usual));
  if (const Message again = second_pin_sentence(rules); !again.empty()) told.push_back(again);
  if (rules.has_fork(Fork::kEither)) {
    told.push_back(phrase("Where a route forks, its player picks the way."));
  }
  if (rules.has_fork(Fork::kAround)) {
    told.push_back(
        phrase("At a fork a piece goes straight on, unless a rival blocks that way; then it goes "
               "round by a way of its choice."));
  }
  add_ending_sentences(rules, told);
  return told;
}

Message route_words(const Rules& rules, int seat) {
  const std::vector<Step>& route = rules.seats[seat].route;
  std::vector<Message> steps;
  for (int index = 0; index < std::ssize(route); ++index) {
    const Step& step = route[index];
    // A no-break space keeps a number with its cell.
    steps.push_back(term("route", "{step}\u00a0{cell}", index, step_name(rules, seat, index)));
    if (step.ways > 1 || (step.ways == 1 && step.next[0] != index + 1)) {
      steps.back() = phrase("{step} (then {steps})", steps.back(), listed_with_or(step.onward()));
    }
  }
  return listed(steps);
}

std::vector<std::string> each_said(const std::vector<Message>& messages, const Voice& say) {
  std::vector<std::string> texts(messages.size());
  std::ranges::transform(messages, texts.begin(), say);
  return texts;
}

std::string assumptions_text(const Rules& rules, const Voice& say) {
  return headed_list(say("Assumed, where the record is silent:"),
                     each_said(rules.about.assumption_words, say));
}

std::string readings_text(const Rules& rules, const Voice& say) {
  std::string text;
  const Message* assumption = nullptr;
  for (const Reading& reading : rules.about.readings) {
    if (assumption == nullptr || *assumption != reading.assumption) {
      text += paragraph(say(reading.assumption), "  - ");
    }
    assumption = &reading.assumption;
    text += paragraph(say(within(reading.name, reading.about)), "      ");
  }
  return text.empty()
             ? ""
             : '\n' + say("Assumptions that can be read otherwise (--option NAME):") + '\n' + text;
}

Message citation_words(const Rules& rules, const Provenance& provenance) {
  return sentences({source_words(rules.about.source), provenance_words(provenance)});
}

std::string citation_text(const Rules& rules, const Provenance& provenance, const Voice& say) {
  return '\n' + paragraph(say(citation_words(rules, provenance)));
}

}  // namespace kiansom::cli::sanliujiu
