#include "cli/terminal/sanliujiu/rule_words.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/app/common/prose.h"
#include "engine/common/text.h"

namespace kiansom::cli::sanliujiu {
namespace {

std::string meeting_text(const CellRule& rule) {
  const std::string throws = counted(rule.pin_turns, "throw");
  switch (rule.meeting) {
    case Meeting::kShare: return "pieces share a cell freely";
    case Meeting::kSendHome: return "a piece that is caught goes back to its start";
    case Meeting::kPin:
      return fmt::format(
          "a piece that is caught loses {} that it wins, unless it is uncovered first", throws);
    case Meeting::kPinThenHome:
      return fmt::format(
          "a piece that is caught loses {} that it wins and goes back to its start on the next, "
          "unless it is uncovered first",
          throws);
    case Meeting::kHalt:
      return fmt::format("a piece that is caught loses {} that it wins, covered or not", throws);
    case Meeting::kCover: return "a piece that is caught cannot move until it is uncovered";
    case Meeting::kClimb:
      return "a covered piece that wins a throw climbs on top instead of moving";
    case Meeting::kRide: return "a piece that lands on another is carried along until it moves off";
    case Meeting::kLift:
      return "a piece that is caught leaves the board until it next wins a throw";
    case Meeting::kJump: return "a piece jumps over rivals to the next free cell";
  }
  return "";
}

std::string hiding_sentence(const Rules& rules) {
  const std::string hiding =
      fmt::format("All {} players show 0 to {} at once", rules.seat_count(), rules.hand);
  switch (rules.throw_kind) {
    case ThrowKind::kGroups:
      return fmt::format(
          "{}. Whoever owns the total{} moves {}.", hiding,
          rules.modulus == 0 ? "" : fmt::format("'s remainder after division by {}", rules.modulus),
          rules.steps_by_total ? "that many steps" : "one step");
    case ThrowKind::kOddOneOut:
      return "All show a palm (1) or the back of a hand (0). One who differs from all the others "
             "moves one step.";
    case ThrowKind::kGuess:
      return hiding +
             ", each with a guess at the total. A right guess moves one step, but two equal "
             "guesses void the throw.";
    case ThrowKind::kGuessInTurn:
      return hiding + ", after calling different totals in turn. A right call moves one step.";
  }
  return "";
}

void add_unclaimed_sentences(const Rules& rules, std::vector<std::string>& sentences) {
  if (rules.throw_kind != ThrowKind::kGroups) return;
  std::vector<int> unclaimed;
  for (int total = 0; total <= rules.rethrow_above.value_or(rules.highest_total()); ++total) {
    if (total <= rules.highest_total() && !rules.owner_of(rules.counted(total))) {
      unclaimed.push_back(total);
    }
  }
  if (!unclaimed.empty()) {
    sentences.push_back(fmt::format(
        "On a total of {}, {}.", fmt::join(unclaimed, " or "),
        rules.unclaimed_moves_all ? "everybody steps, in a random order" : "nobody moves"));
  }
  if (rules.rethrow_above && *rules.rethrow_above < rules.highest_total()) {
    sentences.push_back(fmt::format("A total over {} is thrown again.", *rules.rethrow_above));
  }
}

void add_ending_sentences(const Rules& rules, std::vector<std::string>& sentences) {
  if (rules.lay > 0) {
    sentences.push_back(fmt::format(
        "At the end of the route each throw won lays a stone, which leaves the hand. The first to "
        "lay {} wins.",
        rules.lay));
  } else if (rules.pieces > 1) {
    sentences.emplace_back(
        "Each has two pieces and moves either. The first to bring both to the end wins.");
  } else {
    sentences.emplace_back("The first to reach the end of their route wins.");
  }
  if (!rules.ranks.empty()) {
    sentences.push_back(
        fmt::format("Play goes on for the ranks: {}.", fmt::join(rules.ranks, ", ")));
  }
  if (!rules.titles.empty()) {
    sentences.push_back(fmt::format("Each player then has a title by where they stand: {}.",
                                    fmt::join(rules.titles, ", ")));
  }
  if (rules.forfeit_stones > 0) {
    sentences.push_back(
        fmt::format("The last must then win {} stones by guessing how many of them the winner "
                    "hides, and gets a "
                    "slap on the palm for each stone that a guess is out.",
                    rules.forfeit_stones));
  }
}

}  // namespace

std::string game_title(const Rules& rules) {
  const Description& about = rules.about;
  std::vector<std::string> details = about.chosen_options;
  if (about.id != about.name) details.insert(details.begin(), about.id);
  return details.empty() ? about.name
                         : fmt::format("{} ({})", about.name, fmt::join(details, ", "));
}

std::string group_text(const Seat& seat) {
  std::vector<int> totals = seat.totals;
  std::ranges::sort(totals);
  return fmt::format("{}", fmt::join(totals, "-"));
}

std::string seat_label(const Rules& rules, int seat) {
  const Seat& own = rules.seats[seat];
  return fmt::format("{}{}{}", seat + 1, own.name.empty() ? "" : " " + own.name,
                     own.totals.empty() ? "" : " (" + group_text(own) + ")");
}

std::string step_name(const Rules& rules, int seat, int step) {
  const Step& place = rules.seats[seat].route[step];
  return place.laid > 0 ? fmt::format("stone {}", place.laid) : rules.cells[place.cell].name;
}

std::string counted(int count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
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

std::string zone_text(const Rules& rules, const CellRule& rule) {
  std::vector<std::string> parts;
  if (rule.meeting != rules.usual.meeting || rule.pin_turns != rules.usual.pin_turns) {
    parts.push_back(meeting_text(rule));
  }
  if (rule.stop > 0) {
    parts.push_back(
        fmt::format("a piece that lands here loses {} that it wins", counted(rule.stop, "throw")));
  }
  if (rule.stride > 1)
    parts.push_back(fmt::format("a step from here covers {} cells", rule.stride));
  return fmt::format("{}", fmt::join(parts, "; "));
}

std::vector<std::string> rule_sentences(const Rules& rules, ZoneSentences zone_sentences) {
  std::vector<std::string> sentences = {hiding_sentence(rules)};
  add_unclaimed_sentences(rules, sentences);
  const std::vector<Zone> zones = zones_of(rules);
  for (const Zone& zone : zones) {
    if (zone_sentences == ZoneSentences::kLeftOut) break;
    std::vector<std::string> names;
    for (const CellId cell : zone.cells) names.push_back(rules.cells[cell].name);
    sentences.push_back(
        fmt::format("On {}: {}.", fmt::join(names, ", "), zone_text(rules, zone.rule)));
  }
  sentences.push_back(fmt::format("{} {}.", zones.empty() ? "Everywhere," : "On ordinary cells,",
                                  meeting_text(rules.usual)));
  if (rules.has_fork(Fork::kEither))
    sentences.emplace_back("Where a route forks, its player picks the way.");
  if (rules.has_fork(Fork::kAround)) {
    sentences.emplace_back(
        "At a fork a piece goes straight on, unless a rival blocks that way; then it goes round by "
        "a way of its choice.");
  }
  add_ending_sentences(rules, sentences);
  return sentences;
}

std::string route_text(const Rules& rules, int seat) {
  const std::vector<Step>& route = rules.seats[seat].route;
  std::vector<std::string> steps;
  for (int index = 0; index < std::ssize(route); ++index) {
    const Step& step = route[index];
    // A no-break space keeps a number with its cell.
    steps.push_back(fmt::format("{}\u00a0{}", index, step_name(rules, seat, index)));
    if (step.ways > 1 || (step.ways == 1 && step.next[0] != index + 1)) {
      steps.back() += fmt::format(
          " (then {})", fmt::join(step.next.begin(), step.next.begin() + step.ways, " or "));
    }
  }
  return fmt::format("{}", fmt::join(steps, ", "));
}

std::string assumptions_text(const Rules& rules) {
  return headed_list("Assumed, where the record is silent:", rules.about.assumptions);
}

}  // namespace kiansom::cli::sanliujiu
