#include "engine/shuanglu/rule_keys.h"

#include "engine/common/error.h"
#include "engine/shuanglu/notation.h"
#include "engine/shuanglu/outcome.h"
#include "engine/shuanglu/rules_file.h"

namespace kiansom::shuanglu {
namespace {

constexpr std::size_t kMaxFaces = 12;
constexpr std::size_t kMaxCalls = 216;

// Any layer may leave a section out.
TomlLayers section(const TomlLayers& file, std::string_view name,
                   const std::vector<std::string>& keys) {
  TomlLayers table = file.table(name);
  table.allow_only(keys);
  return table;
}

// Where to lay a fault that is no one key's.
const TomlValue& place_of(const TomlLayers& file, std::string_view name) {
  const TomlValue* table = file.find(name);
  return table != nullptr ? *table : *file.tables().back();
}

std::vector<int> read_faces(const TomlValue& list, std::size_t least, std::size_t most) {
  if (list.array().size() < least || list.array().size() > most) {
    list.fail(phrase("'{key}' needs from {least} to {most} numbers", list.key(), least, most));
  }
  std::vector<int> faces;
  for (const TomlValue& face : list.array()) faces.push_back(face.integer(1, kMaxFace));
  return faces;
}

Dice read_throws(const TomlLayers& table) {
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

void read_dice(const TomlLayers& file, Rules& rules) {
  const TomlLayers table = section(
      file, "dice",
      {"count", "faces", "calls", "doubles_move", "extra_throw", "opening_double", "larger_first"});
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
  if (const auto* value = table.find("larger_first")) rules.larger_first = value->boolean();
  const Dice singles = rules.dice.without_doubles();
  if (singles.outcomes().empty())
    place_of(file, "dice").fail(phrase("every throw would have two dice alike"));
  const TomlValue* opening_double = table.find("opening_double");
  if (opening_double != nullptr && !opening_double->boolean()) rules.opening_dice = singles;
}

void read_goal(const TomlLayers& file, Rules& rules) {
  const TomlLayers table = section(file, "goal", {"kind", "bear_off"});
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

void read_board(const TomlLayers& file, Rules& rules) {
  const TomlLayers table =
      section(file, "board", {"layout", "point_limit", "contact", "entry", "gate", "end_gates"});
  const int limit = table.integer("point_limit", 0, kMaxHorses, rules.point_limit);
  rules.point_limit = limit == 0 ? kMaxHorses : limit;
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
  rules.gate = table.integer("gate", 0, kPoints - 1, 0);
  if (const auto* value = table.find("end_gates")) rules.end_gates = value->boolean();
  const TomlValue* layout = table.find("layout");
  const std::string text = layout != nullptr ? layout->string() : "24:2,13:5,8:3,6:5";
  try {
    set_layout(text, rules);
  } catch (const InputError& error) {
    (layout != nullptr ? *layout : place_of(file, "board"))
        .fail(phrase("in the layout, {cause}", error.message()));
  }
}

void read_shape(const TomlLayers& table, Rules& rules) {
  const TomlValue* shape = table.find("shape");
  if (shape == nullptr) {
    for (const char* key : {"forming", "forfeit", "sweep_unformed"}) {
      if (const auto* value = table.find(key)) value->fail(phrase("'{key}' needs 'shape'", key));
    }
    return;
  }
  if (rules.goal != Goal::kBearOff) {
    shape->fail(phrase("'{key}' cannot be won in a game with this goal", "shape"));
  }
  rules.shape = shape->choice<Shape>({{"seven-pairs", Shape::kSevenPairs},
                                      {"spaced-pairs", Shape::kSpacedPairs},
                                      {"alternate-pairs", Shape::kAlternatePairs},
                                      {"five-threes", Shape::kFiveThrees},
                                      {"outer-six", Shape::kOuterSix}});
  note_forming(rules.shape, rules.layout);
  if (const auto* value = table.find("sweep_unformed")) {
    rules.stakes.sweep_unformed = value->boolean();
  }
}

void read_stakes(const TomlLayers& file, Rules& rules) {
  const TomlLayers table =
      section(file, "stakes",
              {"win", "sweep", "trapped", "first_home", "even_home", "first_off", "triple",
               "triple_when", "shape", "forming", "forfeit", "sweep_unformed", "match"});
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
    place_of(file, "stakes").fail(phrase("'even_home' needs 'first_home'"));
  rules.match_to = read("match", 1, rules.match_to, true);
  if (const auto* value = table.find("triple_when")) {
    stakes.triple_always = value->choice<bool>({{"bearing-off", false}, {"always", true}});
  }
  read_shape(table, rules);
  stakes.forming = read("forming", 1, rules.shape == Shape::kNone ? 0 : 1, bears_off);
  stakes.forfeit = read("forfeit", 0, 0, bears_off);
  // Turn takes any stake as a sign that somebody has been home.
  if (stakes.first_home > 0 && (stakes.forming > 0 || stakes.triple_always)) {
    place_of(file, "stakes")
        .fail(phrase("'first_home' cannot go with stakes that are won before it"));
  }
}

}  // namespace

Rules read_rule_keys(const TomlLayers& file) {
  Rules rules;
  read_dice(file, rules);
  read_goal(file, rules);
  read_board(file, rules);
  read_stakes(file, rules);
  return rules;
}

}  // namespace kiansom::shuanglu
