#include "engine/shuanglu/notation.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/shuanglu/gnubg_id.h"
#include "engine/shuanglu/outcome.h"
#include "engine/shuanglu/turn.h"
#include "engine/shuanglu/xgid.h"

namespace kiansom::shuanglu {
namespace {

constexpr std::string_view kExample = "24:2,13:5,8:3,6:5";

int horses_in_play(const Side& side) {
  int total = 0;
  for (int place = 1; place <= kBar; ++place) total += side.horses[place];
  return total;
}

// The items of a side, each with no space around its colon.
std::vector<std::string> side_items(std::string_view text) {
  std::vector<std::string> items;
  for (const std::string& word : split(folded_text(text), " \t\r\n,;")) {
    const bool continues = !items.empty() && (items.back().ends_with(':') || word.front() == ':');
    if (continues) {
      items.back() += word;
    } else {
      items.push_back(word);
    }
  }
  return items;
}

// Reads a side as written: its horses off are only those that the text lists.
Side parse_side(std::string_view text) {
  Side side;
  std::set<int> seen;
  for (const std::string& item : side_items(text)) {
    if (item == "-") continue;
    if (item == "turned") {
      side.turned = true;
      continue;
    }
    const std::size_t colon = item.find(':');
    if (colon == std::string::npos) {
      throw bad_input("{text} is not POINT:HORSES, as in {example}", excerpt(item), kExample);
    }
    const std::string name = item.substr(0, colon);
    const std::string count = item.substr(colon + 1);
    if (name == "stakes") {
      side.stakes = static_cast<std::uint16_t>(
          parse_integer(count, phrase("the stakes"), 0, std::numeric_limits<std::uint16_t>::max()));
      continue;
    }
    if (name == "formed") {
      side.formed = static_cast<std::uint16_t>(
          parse_integer(count, phrase("the top point of a formation"), 1, kHalfway));
      continue;
    }
    const int place = parse_place(name);
    if (!seen.insert(place).second) throw bad_input("{place} is listed twice", excerpt(name + ":"));
    const auto horses = parse_integer(count, phrase("a number of horses"), 0, 1'000'000);
    if (horses > kMaxHorses) throw bad_input("{text} is too many horses", excerpt(item));
    side.horses[place] = static_cast<std::uint8_t>(horses);
  }
  return side;
}

void count_horses_off(const Rules& rules, Side& side, const Message& who) {
  const int total = horses_in_play(side) + side.horses[kOff];
  if (total > rules.horses) {
    throw bad_input("{side} has too many horses: {count}, and {game} is played with {horses}", who,
                    total, rules.id, rules.horses);
  }
  if (side.horses[kOff] > 0 && total < rules.horses) {
    throw bad_input("{side} lists its horses off, but they make {count} in all, not {horses}", who,
                    total, rules.horses);
  }
  side.horses[kOff] = static_cast<std::uint8_t>(rules.horses - horses_in_play(side));
}

void check_entering_side(const Rules& rules, const Side& side, const Message& who) {
  if ((side.occupied() & kAllPoints & ~kHomeBoard) != 0) {
    throw bad_input("{side} has a horse outside home, where none goes in {game}", who, rules.id);
  }
  const int share = rules.horses / kHomePoints;
  if (side.horses[kBar] > 0 &&
      (side.horses[kOff] > 0 || (side.holding(share + 1) & kHomeBoard) != 0)) {
    throw bad_input(
        "{side} is still entering, so it has none off and at most {most} horses on a point", who,
        share);
  }
}

void check_forming_side(const Rules& rules, const Side& side, const Message& who) {
  if (side.horses[kOff] > 0) {
    throw bad_input("{side} has {count} horses, but {game} needs all {horses} and bears off none",
                    who, horses_in_play(side), rules.id, rules.horses);
  }
  int room = 0;
  for (int point = 1; point <= kPoints; ++point) {
    room += rules.formation.horses[point] - side.horses[point];
    if (room < 0) {
      throw bad_input("{side} can never form: it has too many horses on point {point} and below",
                      who, point);
    }
  }
}

void check_side(const Rules& rules, const Side& side, const Message& who) {
  if (const Places crowded = side.holding(rules.point_limit + 1) & kAllPoints; crowded != 0) {
    throw bad_input("{side} has {count} horses on point {point}, and a point holds {most} at most",
                    who, side.horses[highest(crowded)], highest(crowded), rules.point_limit);
  }
  if (rules.contact != Contact::kHit && side.horses[kBar] > rules.layout.horses[kBar]) {
    throw bad_input("{side} has a horse on the bar, but nothing is hit in {game}", who, rules.id);
  }
  if (side.turned && rules.goal != Goal::kFormation) {
    throw bad_input("{side} is marked as turned, but nobody turns back in {game}", who, rules.id);
  }
  if (side.stakes > 0 && !rules.stakes.along_the_way()) {
    throw bad_input("{side} has stakes, but {game} pays only at the end of a game", who, rules.id);
  }
  if (side.formed > 0 &&
      std::ranges::count(placings_of(rules.shape), int{side.formed}, &Placing::top) == 0) {
    throw bad_input("{side} is marked as formed on {point}, where no formation of {game} begins",
                    who, side.formed, rules.id);
  }
  if (rules.entry == Entry::kHome) check_entering_side(rules, side, who);
  if (rules.goal == Goal::kFormation) check_forming_side(rules, side, who);
}

// A formation that stands has been paid, and so has one that alone can explain a side's stakes.
void note_past_forming(const Rules& rules, Side& side) {
  note_forming(rules.shape, side);
  const Stakes& stakes = rules.stakes;
  if (side.formed == 0 && side.stakes > 0 && !stakes.by_the_step() && stakes.forfeit == 0) {
    side.formed = static_cast<std::uint16_t>(placings_of(rules.shape).front().top);
  }
}

std::string side_text(const Side& side) {
  std::vector<std::string> items;
  for (int place = kBar; place >= 1; --place) {
    if (side.horses[place] == 0) continue;
    items.push_back(fmt::format("{}:{}", place_text(place), side.horses[place]));
  }
  if (items.empty()) items.push_back(fmt::format("off:{}", side.horses[kOff]));
  if (side.turned) items.emplace_back("turned");
  if (side.formed > 0) items.push_back(fmt::format("formed:{}", side.formed));
  if (side.stakes > 0) items.push_back(fmt::format("stakes:{}", side.stakes));
  return fmt::to_string(fmt::join(items, ","));
}

Situation parse_sides(const Rules& rules, const std::string& text) {
  std::optional<Situation> from_id = read_xgid(text);
  if (!from_id) from_id = read_gnubg_ids(text);
  if (from_id) {
    if (!has_gnubg_ids(rules)) {
      throw bad_input("XGIDs and the IDs of GNU Backgammon are for backgammon, not {game}",
                      rules.id);
    }
    if (from_id->thrown) from_id->thrown = parse_throw(rules.dice, throw_text(*from_id->thrown));
    return *from_id;
  }
  if (std::ranges::count(text, '/') != 1) {
    throw bad_input(
        "a position is the side on roll, '/', then the other, as in \"{side} / {side}\"; {text} is "
        "not",
        kExample, excerpt(text));
  }
  const std::size_t slash = text.find('/');
  return {.position = {parse_side(text.substr(0, slash)), parse_side(text.substr(slash + 1))}};
}

Message mover_name() { return phrase("the side on roll"); }
Message other_name() { return phrase("the other side"); }

}  // namespace

Position parse_position(const Rules& rules, std::string_view text) {
  return parse_situation(rules, text).position;
}

Situation parse_situation(const Rules& rules, std::string_view text) {
  Situation situation = parse_sides(rules, std::string(trim(plain_text(text))));
  Position& position = situation.position;
  count_horses_off(rules, position.mover, mover_name());
  count_horses_off(rules, position.other, other_name());
  check_position(rules, position);
  if (rules.goal == Goal::kFormation) {
    turn_back_if_formed(rules, position.mover, position.other);
    turn_back_if_formed(rules, position.other, position.mover);
  }
  note_past_forming(rules, position.mover);
  note_past_forming(rules, position.other);
  return situation;
}

std::string position_text(const Position& position) {
  return side_text(position.mover) + " / " + side_text(position.other);
}

Side parse_layout(std::string_view text) {
  const Side side = parse_side(text);
  if (side.turned || side.stakes > 0 || side.formed > 0 || side.horses[kOff] > 0) {
    throw bad_input("only points and the bar may be listed");
  }
  if (const int horses = horses_in_play(side); horses < 1 || horses > kMaxHorses) {
    throw bad_input("a side needs from 1 to {most} horses, not {count}", kMaxHorses, horses);
  }
  return side;
}

void check_position(const Rules& rules, const Position& position) {
  const auto& [mover, other] = position;
  const Places shared = mover.occupied() & mirrored(other.occupied());
  if (shared != 0 && rules.contact_in(position) != Contact::kNone) {
    throw bad_input(
        "both sides are on one point: {point} of the side on roll is {opposite} of the other",
        highest(shared), opposite(highest(shared)));
  }
  check_side(rules, mover, mover_name());
  check_side(rules, other, other_name());
  if (mover.turned && other.turned) {
    throw bad_input("both sides are marked as turned, but the second forming ends the game");
  }
  if (reached_goal(rules, mover) && reached_goal(rules, other)) {
    throw bad_input("both sides have already reached the goal");
  }
}

int parse_place(std::string_view text) {
  if (text == "bar" || text == "b") return kBar;
  if (text == "off" || text == "o") return kOff;
  return static_cast<int>(
      parse_integer(text, phrase("a point other than 'bar' and 'off'"), 1, kPoints));
}

std::string place_text(int place) {
  if (place == kBar) return "bar";
  return place == kOff ? "off" : std::to_string(place);
}

Throw parse_throw(const Dice& dice, std::string_view text) {
  const std::string example = throw_text(dice.without_doubles().outcomes().back());
  std::vector<int> numbers;
  const std::string plain = plain_text(text);
  for (const char character : trim(plain)) {
    const bool separates = character == ',' || character == ' ' || character == '-';
    if (character >= '0' && character <= '9') {
      numbers.push_back(character - '0');
    } else if (!separates || (character == '-' && numbers.empty())) {
      throw bad_input("the dice must be numbers such as {example}, not {text}", example,
                      excerpt(text));
    }
  }
  if (numbers.empty()) throw bad_input("the dice are missing: give them as in {example}", example);
  if (std::ssize(numbers) != dice.count()) {
    throw bad_input("impossible dice {text}: this game throws {count}, such as {example}",
                    excerpt(text), dice.count(), example);
  }
  const Throw thrown = Throw::of(numbers);
  if (dice.can_show(thrown)) return thrown;

  std::set<int> faces;
  std::vector<std::string> throws;
  for (const Chance& chance : dice.chances()) {
    faces.insert(chance.thrown.dice.begin(), chance.thrown.dice.begin() + dice.count());
    throws.push_back(throw_text(chance.thrown));
  }
  if (std::ranges::all_of(numbers, [&](int number) { return faces.contains(number); })) {
    throw bad_input("impossible dice {text}: the throws here are {throws}", excerpt(text),
                    listed(throws));
  }
  throw bad_input("impossible dice {text}: a die shows {faces}", excerpt(text), listed(faces));
}

std::string throw_text(const Throw& thrown) {
  return fmt::to_string(fmt::join(thrown.dice.begin(), thrown.dice.begin() + thrown.count, "-"));
}

}  // namespace kiansom::shuanglu
