#include "engine/sanliujiu/game_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/common/builtin_data.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/sanliujiu/description.h"
#include "engine/sanliujiu/layers.h"
#include "engine/sanliujiu/route_reader.h"

namespace kiansom::sanliujiu {
namespace {

constexpr int kHighestTotal = kMaxSeats * kMaxHand;

// The keys that an option may change, and `others`.
std::vector<std::string> rule_keys_and(std::vector<std::string> others) {
  others.insert(others.end(),
                {"assumptions", "throw", "hand", "modulus", "rethrow_above", "unclaimed", "steps",
                 "meeting", "pin_turns", "pieces", "lay", "ranks", "forfeit_stones", "paths",
                 "seat", "zone", "title", "drawing"});
  return others;
}

void read_meeting(const Layers& table, CellRule& rule) {
  rule.pin_turns = table.integer("pin_turns", 1, kMaxTurns, rule.pin_turns);
  const TomlValue* meeting = table.find("meeting");
  if (meeting == nullptr) return;
  rule.meeting = meeting->choice<Meeting>({{"share", Meeting::kShare},
                                           {"send-home", Meeting::kSendHome},
                                           {"pin", Meeting::kPin},
                                           {"pin-then-home", Meeting::kPinThenHome},
                                           {"halt", Meeting::kHalt},
                                           {"cover", Meeting::kCover},
                                           {"climb", Meeting::kClimb},
                                           {"ride", Meeting::kRide},
                                           {"lift", Meeting::kLift},
                                           {"jump", Meeting::kJump}});
  if (counts_turns(rule.meeting) && rule.pin_turns == 0) {
    meeting->fail(phrase("this meeting needs 'pin_turns': the throws that a caught piece owes"));
  }
}

void read_throw(const Layers& file, int seats, Rules& rules) {
  rules.hand = file.integer("hand", 1, kMaxHand, rules.hand);
  rules.modulus = file.integer("modulus", 2, kHighestTotal, 0);
  if (const TomlValue* limit = file.find("rethrow_above")) {
    rules.rethrow_above = limit->integer(0, kHighestTotal);
  }
  if (const TomlValue* value = file.find("unclaimed")) {
    rules.unclaimed_moves_all = value->choice<bool>({{"rethrow", false}, {"all-step", true}});
  }
  if (const TomlValue* value = file.find("steps")) {
    rules.steps_by_total = value->choice<bool>({{"one", false}, {"total", true}});
  }
  const TomlValue* kind = file.find("throw");
  if (kind == nullptr) return;
  rules.throw_kind = kind->choice<ThrowKind>({{"groups", ThrowKind::kGroups},
                                              {"odd-one-out", ThrowKind::kOddOneOut},
                                              {"guess", ThrowKind::kGuess},
                                              {"guess-in-turn", ThrowKind::kGuessInTurn}});
  if (rules.throw_kind == ThrowKind::kGroups) return;
  if (rules.modulus != 0 || rules.rethrow_above || rules.unclaimed_moves_all ||
      rules.steps_by_total) {
    kind->fail(
        phrase("'modulus', 'rethrow_above', all-step and steps by the total need number groups"));
  }
  if (rules.throw_kind == ThrowKind::kOddOneOut) {
    if (seats < 3)
      kind->fail(phrase("the game cannot end: of two players neither is the odd one out"));
    if (rules.hand != 1)
      kind->fail(phrase("odd-one-out needs hand = 1: a palm or the back of a hand"));
  } else if (seats > 5 || rules.hand > 5) {
    kind->fail(phrase("a guessing game has at most 5 seats and 5 stones in a hand"));
  } else if (rules.throw_kind == ThrowKind::kGuessInTurn &&
             std::pow(seats * rules.hand + 1, seats - 1) > 4096) {
    kind->fail(
        phrase("too many sequences of calls for guess-in-turn; use fewer seats or a smaller hand"));
  }
}

// The seat being read is the last of `rules.seats`.
void read_totals(const TomlValue& list, int seats, Rules& rules) {
  if (rules.throw_kind != ThrowKind::kGroups)
    list.fail(phrase("with this throw nobody owns totals"));
  int highest = std::min(seats * rules.hand, rules.rethrow_above.value_or(kHighestTotal));
  if (rules.modulus != 0) highest = std::min(highest, rules.modulus - 1);
  for (const TomlValue& item : list.array()) {
    const int total = item.integer(0, kHighestTotal);
    if (const std::optional<int> owner = rules.owner_of(total)) {
      item.fail(phrase("the total {total} is owned twice: seat {seat} has it already", total,
                       *owner + 1));
    }
    if (total > highest) {
      item.fail(
          phrase("the total {total} can never count: the highest is {highest}", total, highest));
    }
    if (total == 0 && rules.steps_by_total)
      item.fail(phrase("a total of 0 would be a move of no steps"));
    rules.seats.back().totals.push_back(total);
  }
  if (list.array().empty() && !rules.unclaimed_moves_all) {
    list.fail(phrase("this seat owns no total, so it can never move and its game cannot end"));
  }
}

void read_zones(const Layers& file, RouteReader& reader, Rules& rules) {
  for (const TomlValue& table : file.list("zone")) {
    const Layers zone({&table});
    zone.allow_only({"cells", "meeting", "pin_turns", "stop", "stride"});
    for (const CellId cell : reader.read_cells(zone.at("cells"))) {
      CellRule& rule = rules.cells[cell].rule;
      read_meeting(zone, rule);
      rule.stop = zone.integer("stop", 0, kMaxTurns, rule.stop);
      rule.stride = zone.integer("stride", 1, kMaxTurns, rule.stride);
      if (zone.find("pin_turns") != nullptr && !counts_turns(rule.meeting)) {
        zone.at("pin_turns")
            .fail(phrase("'pin_turns' does nothing here without a meeting that pins"));
      }
    }
  }
}

void read_ending(const Layers& file, RouteReader& reader, Rules& rules) {
  constexpr std::size_t kMaxTitles = 50;
  rules.ranks = file.texts("ranks");
  if (!rules.ranks.empty() && rules.ranks.size() != rules.seats.size()) {
    file.at("ranks").fail(phrase("{count} seats need as many ranks", rules.seats.size()));
  }
  rules.forfeit_stones = file.integer("forfeit_stones", 0, kHighestTotal, 0);
  if (rules.forfeit_stones > 0 && rules.ranks.empty()) {
    file.at("forfeit_stones").fail(phrase("a forfeit needs 'ranks', so that somebody comes last"));
  }
  for (const TomlValue& table : file.list("title")) {
    table.allow_only({"name", "cells"});
    if (rules.titles.size() == kMaxTitles) table.fail(phrase("at most {limit} titles", kMaxTitles));
    const int title = static_cast<int>(rules.titles.size());
    rules.titles.push_back(clean_text(table.at("name")));
    if (const TomlValue* cells = table.find("cells")) {
      for (const CellId cell : reader.read_cells(*cells)) rules.cells[cell].title = title;
    } else {
      for (Cell& cell : rules.cells) cell.title = cell.title.value_or(title);
    }
  }
}

// Laying shrinks the hands, and with them the totals that can be thrown.
void check_laying_can_end(const Layers& file, const Rules& rules) {
  if (rules.lay == 0 || rules.throw_kind != ThrowKind::kGroups) return;
  const int highest = rules.seat_count() * (rules.hand - rules.lay + 1);
  const auto& outcomes = rules.outcome_of_total;
  if (std::all_of(outcomes.begin(), outcomes.begin() + highest + 1, std::logical_not())) {
    file.at("lay").fail(
        phrase("the game cannot end: with one stone left to lay each, totals reach {highest} and "
               "nobody owns one",
               highest));
  }
}

Rules read_rules(const Layers& file, PathSet& used_paths) {
  const TomlValue& seat_list = file.at("seat");
  const int seats = static_cast<int>(seat_list.array().size());
  if (seats < 2 || seats > kMaxSeats) {
    seat_list.fail(phrase("a game has from 2 to {limit} seats, not {count}", kMaxSeats, seats));
  }
  Rules rules;
  read_throw(file, seats, rules);
  read_meeting(file, rules.usual);
  rules.lay = file.integer("lay", 0, kMaxHand, 0);
  rules.pieces = file.integer("pieces", 1, 2, 1);
  if (rules.lay > rules.hand) {
    file.at("lay").fail(
        phrase("the game cannot end: a hand has {count} stones to lay", rules.hand));
  }
  if (rules.pieces > 1 && (rules.lay > 0 || seats * rules.pieces > kMaxPieces)) {
    file.at("pieces").fail(phrase(
        "two pieces each needs at most {limit} seats, and no stones to lay", kMaxPieces / 2));
  }

  RouteReader reader(file.table("paths"), rules);
  for (const Layers& seat : file.merged_list("seat")) {
    seat.allow_only({"name", "totals", "route"});
    rules.seats.push_back(
        {.name = seat.text("name"), .route = reader.read_route(seat.at("route"))});
    if (rules.throw_kind == ThrowKind::kGroups || seat.find("totals") != nullptr) {
      read_totals(seat.at("totals"), seats, rules);
    }
  }
  read_zones(file, reader, rules);
  read_ending(file, reader, rules);
  used_paths.merge(reader.used_paths());
  rules.drawing = read_drawing(file.table("drawing"));
  index_outcomes(rules);
  check_laying_can_end(file, rules);
  return rules;
}

// A path's name is the one key that the file's author chooses, so a slip in it cannot be refused.
void note_unused_paths(const TomlValue& table, const PathSet& used, Description& about) {
  const TomlValue* paths = table.find("paths");
  if (paths == nullptr) return;
  for (const TomlValue& path : paths->entries()) {
    if (used.contains(&path)) continue;
    assume(about, phrase("Nothing uses the path {name} on line {line}, so it plays no part.",
                         excerpt(path.key()), path.line()));
  }
}

// Options that add to a game can be combined; two that set the same rule cannot. A reading must
// not undo an option either, nor be undone by one.
void check_compatible(const TomlValue& first, const TomlValue& second) {
  const bool has_reading = first.find("varies") != nullptr || second.find("varies") != nullptr;
  if (has_reading && overlap(first, second)) {
    throw bad_input("{first} and {second} cannot be combined: they change the same thing",
                    excerpt(first.key()), excerpt(second.key()));
  }
  for (const TomlValue& entry : first.entries()) {
    const TomlValue* rival = second.find(entry.key());
    const std::string& key = entry.key();
    if (rival == nullptr || entry.is_table() || key == "about" || key == "assumptions" ||
        key == "varies")
      continue;
    if (key == "seat" && entry.array().size() == rival->array().size()) continue;
    throw bad_input("the options {first} and {second} cannot be combined: both set {key}",
                    excerpt(first.key()), excerpt(second.key()), excerpt(key));
  }
}

// A file that has been checked, from which the game can be had with any of its options.
class GameFile {
 public:
  GameFile(std::string_view text, std::string_view origin)
      : root_(TomlValue::parse(text, origin)), origin_(origin) {
    root_.allow_only(rule_keys_and({"name", "other_names", "english", "family", "region", "summary",
                                    "source", "earlier", "option", "reading"}),
                     kGameFormat);
    plain_ = read_rules(Layers({&root_}), used_paths_);
    offer_tables("option");
    option_count_ = offered_.size();
    offer_tables("reading");
    if (const TomlValue* earlier = root_.find("earlier");
        earlier != nullptr && offered_table(earlier->string()) == nullptr) {
      earlier->fail(phrase("'earlier' must name an option or a reading of this file"));
    }
  }

  Rules rules_with(const std::vector<std::string>& options) {
    const Layers file = layers_for(options);
    Rules rules = file.tables().size() == 1 ? plain_ : read_rules(file, used_paths_);
    describe(rules, file, offered_, options, origin_);
    note_unused_paths(root_, used_paths_, rules.about);
    for (const TomlValue* table : offered_) {
      note_unused_paths(*table, used_paths_, rules.about);
      if (rules.about.options.size() == option_count_) continue;
      rules.about.options.push_back({table->key(), Layers({table}).text("about")});
    }
    for (const std::string& name : options) check_chosen(rules.about, name);
    return rules;
  }

 private:
  void offer_tables(std::string_view kind) {
    const TomlValue* tables = root_.find(kind);
    if (tables == nullptr) return;
    if (offered_.size() + tables->entries().size() > kMaxGameOptions) {
      tables->fail(phrase("a game has at most {limit} options", kMaxGameOptions));
    }
    for (const TomlValue& table : tables->entries()) {
      table.allow_only(rule_keys_and({"about", "varies"}));
      if (kind == "reading") check_reading(table);
      check_varies(root_, table);
      read_rules(Layers({&root_, &table}), used_paths_);
      offered_.push_back(&table);
    }
  }

  void check_reading(const TomlValue& table) const {
    (void)table.at("varies");
    if (offered_table(table.key()) == nullptr) return;
    table.fail(phrase("{key} is given twice", excerpt(table.key())));
  }

  [[nodiscard]] const TomlValue* offered_table(const std::string& name) const {
    const auto found = std::ranges::find(
        offered_, name_key(name), [](const TomlValue* each) { return name_key(each->key()); });
    return found == offered_.end() ? nullptr : *found;
  }

  [[nodiscard]] Layers layers_for(const std::vector<std::string>& options) const {
    std::vector<const TomlValue*> tables = {&root_};
    for (const std::string& name : options) {
      const TomlValue* option = offered_table(name);
      if (option == nullptr || std::ranges::count(tables, option) != 0) continue;
      for (std::size_t i = 1; i < tables.size(); ++i) check_compatible(*tables[i], *option);
      tables.push_back(option);
    }
    return Layers(tables);
  }

  void check_chosen(const Description& about, const std::string& name) const {
    if (std::ranges::count(about.chosen_options, name_key(name), name_key) != 0) return;
    std::vector<std::string> names;
    for (const GameOption& option : about.options) names.push_back(option.name);
    for (const Reading& reading : about.readings) {
      if (std::ranges::count(names, reading.name) == 0) names.push_back(reading.name);
    }
    throw unknown_option(origin_, name, names);
  }

  const TomlValue root_;  // the rest points into it
  std::string origin_;
  PathSet used_paths_;
  Rules plain_;
  std::vector<const TomlValue*> offered_;  // the options, then the readings
  std::size_t option_count_ = 0;
};

}  // namespace

Rules parse_game(std::string_view text, std::string_view origin,
                 const std::vector<std::string>& options) {
  Rules rules = GameFile(text, origin).rules_with(options);
  rules.about.built_in = builtin_file(fmt::format("sanliujiu/{}.toml", origin)) == text;
  return rules;
}

std::vector<OtherReading> parse_readings(std::string_view text, std::string_view origin,
                                         const Description& about) {
  if (about.readings.empty()) return {};
  GameFile file(text, origin);
  std::vector<OtherReading> games;
  for (const Reading& reading : about.readings) {
    std::vector<std::string> options = about.chosen_options;
    options.push_back(reading.name);
    games.push_back({reading, file.rules_with(options)});
  }
  return games;
}

}  // namespace kiansom::sanliujiu
