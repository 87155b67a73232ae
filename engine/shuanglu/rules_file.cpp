#include "engine/shuanglu/rules_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "engine/common/builtin_data.h"
#include "engine/common/error.h"
#include "engine/common/file.h"
#include "engine/common/text.h"
#include "engine/common/toml_reader.h"
#include "engine/shuanglu/notation.h"
#include "engine/shuanglu/outcome.h"

namespace kiansom::shuanglu {
namespace {

constexpr int kRulesVersion = 1;
constexpr std::size_t kMaxFaces = 12;
constexpr std::size_t kMaxCalls = 216;

constexpr std::array kBuiltinIds = {"ping",    "sanliang", "qiliang", "dajian", "huihui",
                                    "luoying", "xiazan",   "sandui",  "buda",   "fo",
                                    "sijiaba", "nanpi",    "dashi",   "riben",  "backgammon"};

// In the order of BearOff. Assumptions are plain text, so each must be whole to be translated.
constexpr std::array kBearOffNotes = {translatable("Bearing off was changed to \"exact\"."),
                                      translatable("Bearing off was changed to \"larger\"."),
                                      translatable("Bearing off was changed to \"sum\"."),
                                      translatable("Bearing off was changed to \"any\".")};

std::string_view file_of_game(std::string_view id) {
  return builtin_file(fmt::format("shuanglu/games/{}.toml", id)).value();
}

bool throws_move_two(const Rules& rules) {
  return rules.dice.count() == 2 && !rules.doubles_move_four;
}

// A table that the file may leave out, with no keys but `keys`.
const TomlValue& section(const TomlValue& file, std::string_view name,
                         const std::vector<std::string>& keys) {
  static const TomlValue empty = TomlValue::parse("", "");
  const TomlValue* table = file.find(name);
  if (table == nullptr) return empty;
  table->allow_only(keys);
  return *table;
}

void read_names(const TomlValue& file, std::string_view origin, Rules& rules) {
  const auto text = [&](std::string_view key, const std::string& otherwise) {
    const TomlValue* value = file.find(key);
    return value != nullptr ? value->string() : otherwise;
  };
  rules.id = text("id", std::filesystem::path(origin).stem());
  rules.name = text("name", rules.id);
  rules.region = text("region", "");
  rules.summary = text("summary", "");
  if (const auto* value = file.find("aliases")) rules.aliases = value->strings();
  if (const auto* value = file.find("assumptions")) rules.assumptions = value->strings();
}

std::vector<int> read_faces(const TomlValue& list, std::size_t least, std::size_t most) {
  if (list.array().size() < least || list.array().size() > most) {
    list.fail(phrase("'{key}' needs from {least} to {most} numbers", list.key(), least, most));
  }
  std::vector<int> faces;
  for (const TomlValue& face : list.array()) faces.push_back(face.integer(1, kMaxFace));
  return faces;
}

Dice read_throws(const TomlValue& table) {
  const TomlValue* count = table.find("count");
  const TomlValue* faces = table.find("faces");
  const TomlValue* calls = table.find("calls");
  if (calls == nullptr) {
    return Dice::fair(
        count != nullptr ? count->integer(1, kMaxDice) : 2,
        faces != nullptr ? read_faces(*faces, 2, kMaxFaces) : std::vector{1, 2, 3, 4, 5, 6});
  }
  if (count != nullptr || faces != nullptr)
    calls->fail(phrase("'calls' replaces 'count' and 'faces'"));
  if (calls->array().empty() || calls->array().size() > kMaxCalls) {
    calls->fail(phrase("'calls' needs from 1 to {most} calls", kMaxCalls));
  }
  std::vector<Throw> outcomes;
  for (const TomlValue& call : calls->array()) {
    outcomes.push_back(Throw::of(read_faces(call, 1, kMaxDice)));
    if (outcomes.back().count != outcomes.front().count) {
      call.fail(phrase("every call must name as many numbers as the first"));
    }
  }
  return Dice(std::move(outcomes));
}

void read_dice(const TomlValue& file, Rules& rules) {
  const TomlValue& table = section(
      file, "dice", {"count", "faces", "calls", "doubles_move", "extra_throw", "opening_double"});
  rules.opening_dice = rules.dice = read_throws(table);
  if (const auto* value = table.find("doubles_move")) {
    const int moves = value->integer(2, 4);
    if (moves == 3) value->fail(phrase("'doubles_move' must be 2 or 4"));
    rules.doubles_move_four = moves == 4;
    if (moves == 4 && rules.dice.count() != 2)
      value->fail(phrase("doubles move four only with two dice"));
  }
  if (const auto* value = table.find("extra_throw")) {
    rules.extra_throw = value->choice<ExtraThrow>({{"always", ExtraThrow::kAlways},
                                                   {"never", ExtraThrow::kNever},
                                                   {"bearing-off", ExtraThrow::kBearingOff}});
  }
  const Dice singles = rules.dice.without_doubles();
  if (singles.outcomes().empty()) table.fail(phrase("every throw would have two dice alike"));
  const TomlValue* opening_double = table.find("opening_double");
  if (opening_double != nullptr && !opening_double->boolean()) rules.opening_dice = singles;
}

void read_goal(const TomlValue& file, Rules& rules) {
  const TomlValue& table = section(file, "goal", {"kind", "bear_off"});
  if (const auto* value = table.find("kind")) {
    rules.goal = value->choice<Goal>(
        {{"bear-off", Goal::kBearOff}, {"home", Goal::kHome}, {"formation", Goal::kFormation}});
  }
  if (const auto* value = table.find("bear_off")) {
    if (rules.goal != Goal::kBearOff)
      value->fail(phrase("nothing is borne off in a game with this goal"));
    rules.bear_off = static_cast<BearOff>(value->index_among(bear_off_names()));
    if (rules.bear_off == BearOff::kSum && !throws_move_two(rules)) {
      value->fail(phrase("bearing off by the sum needs two dice, and doubles that move two"));
    }
  }
}

void set_layout(std::string_view text, Rules& rules) {
  rules.layout = parse_layout(text);
  rules.horses = 0;
  for (const int count : rules.layout.horses) rules.horses += count;
  if (rules.entry == Entry::kHome &&
      (rules.layout.horses[kBar] != rules.horses || rules.horses % kHomePoints != 0)) {
    throw bad_input("horses that enter at home must all start on the bar, and be 6, 12 or 18");
  }
  if (rules.goal == Goal::kFormation) {
    if (rules.layout.horses[kBar] > 0) throw bad_input("a formation cannot start on the bar");
    for (int point = 1; point <= kPoints; ++point) {
      rules.formation.horses[opposite(point)] = rules.layout.horses[point];
    }
  }
  check_position(rules, rules.start());
}

void read_board(const TomlValue& file, Rules& rules) {
  const TomlValue& table =
      section(file, "board", {"layout", "point_limit", "contact", "entry", "gate"});
  if (const auto* value = table.find("point_limit")) {
    const int limit = value->integer(0, kMaxHorses);
    rules.point_limit = limit == 0 ? kMaxHorses : limit;
  }
  if (const auto* value = table.find("contact")) {
    rules.contact = value->choice<Contact>(
        {{"hit", Contact::kHit}, {"block", Contact::kBlock}, {"none", Contact::kNone}});
  }
  if (const auto* value = table.find("entry")) {
    rules.entry = value->choice<Entry>({{"far", Entry::kFar}, {"home", Entry::kHome}});
    if (rules.entry == Entry::kHome &&
        (rules.contact != Contact::kNone || rules.goal == Goal::kFormation)) {
      value->fail(
          phrase("entering at home needs contact = \"none\", and a goal other than a formation"));
    }
  }
  if (const auto* value = table.find("gate")) rules.gate = value->integer(0, kPoints - 1);
  const TomlValue* layout = table.find("layout");
  const std::string text = layout != nullptr ? layout->string() : "24:2,13:5,8:3,6:5";
  try {
    set_layout(text, rules);
  } catch (const InputError& error) {
    (layout != nullptr ? *layout : table).fail(phrase("in the layout, {cause}", error.message()));
  }
}

void read_stakes(const TomlValue& file, Rules& rules) {
  const TomlValue& table = section(
      file, "stakes",
      {"win", "sweep", "trapped", "first_home", "even_home", "first_off", "triple", "match"});
  const auto read = [&](std::string_view key, int least, int otherwise, bool applies) {
    const TomlValue* value = table.find(key);
    if (value == nullptr) return otherwise;
    if (!applies) value->fail(phrase("'{key}' cannot be won in a game with this goal", key));
    return value->integer(least, kMaxStake);
  };
  const bool bears_off = rules.goal == Goal::kBearOff;
  Stakes& stakes = rules.stakes;
  stakes.win = read("win", 1, 1, true);
  stakes.sweep = read("sweep", 1, 2 * stakes.win, rules.goal != Goal::kHome);
  stakes.trapped = read("trapped", 1, stakes.sweep, bears_off);
  stakes.first_home = read("first_home", 0, 0, bears_off);
  stakes.even_home = read("even_home", stakes.first_home, stakes.first_home, bears_off);
  stakes.first_off = read("first_off", 0, 0, bears_off);
  stakes.triple = read("triple", 0, 0, bears_off);
  if (stakes.even_home > 0 && stakes.first_home == 0)
    table.fail(phrase("'even_home' needs 'first_home'"));
  rules.match_to = read("match", 1, rules.match_to, true);
}

}  // namespace

std::vector<std::string> bear_off_names() { return {"exact", "larger", "sum", "any"}; }

Rules parse_rules(std::string_view text, std::string_view origin) {
  const TomlValue file = TomlValue::parse(text, origin);
  file.allow_only({"id", "name", "aliases", "region", "summary", "assumptions", "board", "dice",
                   "goal", "stakes"},
                  kRulesVersion);
  if (file.entries().empty()) file.fail(phrase("the file describes no game"));
  Rules rules;
  read_names(file, origin, rules);
  read_dice(file, rules);
  read_goal(file, rules);
  read_board(file, rules);
  read_stakes(file, rules);
  return rules;
}

const std::vector<Rules>& builtin_games() {
  static const std::vector<Rules> games = [] {
    std::vector<Rules> parsed;
    parsed.reserve(kBuiltinIds.size());
    for (const char* id : kBuiltinIds) parsed.push_back(parse_rules(file_of_game(id), id));
    return parsed;
  }();
  return games;
}

const Rules* find_builtin_game(std::string_view name) {
  if (name.find_first_of("/.") != std::string_view::npos) return nullptr;
  const std::string key = name_key(name);
  const auto matches = [&](const std::string& other) { return name_key(other) == key; };
  for (const Rules& game : builtin_games()) {
    if (matches(game.id) || matches(game.name) || std::ranges::any_of(game.aliases, matches)) {
      return &game;
    }
  }
  return nullptr;
}

const Rules& builtin_game(std::string_view name) {
  if (const Rules* game = find_builtin_game(name)) return *game;
  std::vector<std::string> names;
  for (const Rules& game : builtin_games()) names.insert(names.end(), {game.id, game.name});
  throw InputError(with_suggestion(phrase("unknown game {name}", excerpt(name)), name, names,
                                   Message(NextStep::kListShuanglu)));
}

std::string_view builtin_rules_text(std::string_view name) {
  return file_of_game(builtin_game(name).id);
}

std::string rules_text(const std::string& name_or_path) {
  std::error_code ignored;
  const bool is_path = name_or_path.find_first_of("/.") != std::string::npos ||
                       (find_builtin_game(name_or_path) == nullptr &&
                        std::filesystem::exists(name_or_path, ignored));
  return is_path ? read_text_file(name_or_path) : std::string(builtin_rules_text(name_or_path));
}

Rules load_rules(const std::string& name_or_path) {
  if (const Rules* game = find_builtin_game(name_or_path)) return *game;
  return parse_rules(rules_text(name_or_path), name_or_path);
}

void set_bear_off(Rules& rules, std::string_view name) {
  const std::vector<std::string> names = bear_off_names();
  const auto found = std::ranges::find(names, name_key(name));
  if (found == names.end()) {
    throw InputError(with_suggestion(
        phrase("bearing off is one of {names}, not {name}", listed(names), excerpt(name)), name,
        names));
  }
  if (rules.goal != Goal::kBearOff) throw bad_input("nothing is borne off in {game}", rules.id);
  const auto bear_off = static_cast<BearOff>(found - names.begin());
  if (bear_off == BearOff::kSum && !throws_move_two(rules)) {
    throw bad_input("bearing off by the sum needs two dice, and doubles that move two");
  }
  if (bear_off == rules.bear_off) return;
  rules.bear_off = bear_off;
  rules.assumptions.emplace_back(kBearOffNotes.at(found - names.begin()));
}

}  // namespace kiansom::shuanglu
