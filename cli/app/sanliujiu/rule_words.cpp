#include "cli/app/sanliujiu/rule_words.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/app/common/prose.h"

namespace kiansom::cli::sanliujiu {
namespace {

Message meeting_words(const CellRule& rule) {
  const Message throws = counted(rule.pin_turns, "{count} throw", "{count} throws", rule.pin_turns);
  switch (rule.meeting) {
    case Meeting::kShare: return phrase("pieces share a cell freely");
    case Meeting::kSendHome: return phrase("a piece that is caught goes back to its start");
    case Meeting::kPin:
      return phrase(
          "a piece that is caught loses {throws} that it wins, unless it is uncovered first",
          throws);
    case Meeting::kPinThenHome:
      return phrase(
          "a piece that is caught loses {throws} that it wins and goes back to its start on the "
          "next, unless it is uncovered first",
          throws);
    case Meeting::kHalt:
      return phrase("a piece that is caught loses {throws} that it wins, covered or not", throws);
    case Meeting::kCover: return phrase("a piece that is caught cannot move until it is uncovered");
    case Meeting::kClimb:
      return phrase("a covered piece that wins a throw climbs on top instead of moving");
    case Meeting::kRide:
      return phrase("a piece that lands on another is carried along until it moves off");
    case Meeting::kLift:
      return phrase("a piece that is caught leaves the board until it next wins a throw");
    case Meeting::kJump: return phrase("a piece jumps over rivals to the next free cell");
  }
  return {};
}

Message owner_sentence(const Rules& rules) {
  if (rules.modulus == 0) {
    return rules.steps_by_total ? phrase("Whoever owns the total moves that many steps.")
                                : phrase("Whoever owns the total moves one step.");
  }
  return rules.steps_by_total
             ? phrase(
                   "Whoever owns the total's remainder after division by {modulus} moves that many "
                   "steps.",
                   rules.modulus)
             : phrase(
                   "Whoever owns the total's remainder after division by {modulus} moves one step.",
                   rules.modulus);
}

Message hiding_sentence(const Rules& rules) {
  const int seats = rules.seat_count();
  switch (rules.throw_kind) {
    case ThrowKind::kGroups:
      return sentences({phrase("All {seats} players show 0 to {hand} at once.", seats, rules.hand),
                        owner_sentence(rules)});
    case ThrowKind::kOddOneOut:
      return phrase(
          "All show a palm (1) or the back of a hand (0). One who differs from all the others "
          "moves one step.");
    case ThrowKind::kGuess:
      return phrase(
          "All {seats} players show 0 to {hand} at once, each with a guess at the total. A right "
          "guess moves one step, but two equal guesses void the throw.",
          seats, rules.hand);
    case ThrowKind::kGuessInTurn:
      return phrase(
          "All {seats} players show 0 to {hand} at once, after calling different totals in turn. A "
          "right call moves one step.",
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

void add_ending_sentences(const Rules& rules, std::vector<Message>& told) {
  if (rules.lay > 0) {
    told.push_back(
        phrase("At the end of the route each throw won lays a stone, which leaves the hand. The "
               "first to lay {count} wins.",
               rules.lay));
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

Message step_name(const Rules& rules, int seat, int step) {
  const Step& place = rules.seats[seat].route[step];
  return place.laid > 0 ? term("laid", "stone {number}", place.laid)
                        : verbatim(rules.cells[place.cell].name);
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
    parts.push_back(counted(rule.stop, "a piece that lands here loses {count} throw that it wins",
                            "a piece that lands here loses {count} throws that it wins",
                            rule.stop));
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

}  // namespace kiansom::cli::sanliujiu
