#include "engine/xingshen/record_tags.h"

#include <algorithm>
#include <array>

#include "engine/common/error.h"
#include "engine/common/file.h"
#include "engine/common/text.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/rule_file.h"
#include "engine/xingshen/sanmill.h"

namespace kiansom::xingshen::detail {
namespace {

InputError record_of(const Message& game) {
  return bad_input("this is a record of {game}, not of 行參", game);
}

// Records of Chinese chess begin with the tag Game, and some others have it. Any other value is
// somebody's note.
void refuse_if_another_game(const std::string& name) {
  for (const Message& game :
       {term("game", "Chinese chess"), term("game", "chess"), term("game", "draughts"),
        term("game", "Othello"), term("game", "Nine Men's Morris")}) {
    if (name_key(game.english()) == name_key(name)) throw record_of(game);
  }
}

// "WhiteElo" for "BlackElo".
std::string of_the_other_colour(const std::string& name) {
  const std::string plain = plain_text(name);
  const std::string colour = folded_text(plain.substr(0, 5));
  if (colour != "black" && colour != "white") return name;
  return (colour == "black" ? "White" : "Black") + plain.substr(5);
}

// An origin is plain text, so this one is put into words afterwards.
Rules rules_in_tags(const std::string& toml) {
  try {
    return parse_rules(toml, "Rule tags");
  } catch (const InputError& error) {
    const Message* line = error.message().argument("line");
    const Message* cause = error.message().argument("cause");
    if (line == nullptr || cause == nullptr) throw;
    throw bad_input("Rule tags, line {line}: {cause}", *line, *cause);
  }
}

Rules rules_of_variant(const std::string& variant) {
  try {
    return builtin_rules(variant);
  } catch (const InputError&) {
    throw record_of(verbatim(excerpt(variant)));
  }
}

}  // namespace

void RecordTags::add(const std::string& name, const std::string& value) {
  constexpr std::array<std::string_view, 5> kOwn = {"rules", "position", "quietplies", "result",
                                                    "termination"};
  const std::string key = folded_text(name);
  if (key == "rule") {
    house_rules_ += value + "\n";
    if (house_rules_.size() > kMaxTextFileBytes) {
      throw bad_input("the Rule tags are longer than the limit of {limit} bytes",
                      kMaxTextFileBytes);
    }
    return;
  }
  if (!values_.emplace(key, value).second) {
    throw bad_input("the tag {name} is given twice", excerpt(name));
  }
  if (key == "game" && !has("format")) refuse_if_another_game(value);
  if (key == "format") {
    if (parse_integer(value, phrase("the Format"), 1, 1'000'000) > kRecordFormat) {
      throw bad_input("this record needs a newer release of Kiansom");
    }
  } else if (std::ranges::find(kOwn, key) == kOwn.end()) {
    if (kept_.size() == kMaxTags) throw bad_input("a game may have {limit} tags at most", kMaxTags);
    kept_.push_back({name, value});
  }
}

Record RecordTags::record() const {
  refuse_other_games();
  Record record(start(rules()));
  const bool swaps_colours = is_sanmills();
  for (const auto& [name, text] : kept_) {
    // These have become the game's rules and start, which are written as our own tags.
    const std::string key = folded_text(name);
    if ((key == "variant" || key == "fen" || key == "setup") && !foreign_value(key).empty())
      continue;
    record.set_tag(swaps_colours ? of_the_other_colour(name) : name, text);
  }
  return record;
}

Outcome RecordTags::outcome(const std::optional<std::string>& closing) const {
  const auto outcome_of = [&](const std::string& text) {
    // "1-0" is the first mover's win in anybody's colours.
    const std::optional<Outcome> outcome =
        parse_outcome(is_sanmills() ? of_the_other_colour(text) : text);
    if (outcome) return *outcome;
    throw bad_input("the Result is black, white, draw or unfinished, not {text}", excerpt(text));
  };
  const std::string stated = value("result");
  const Outcome tagged = stated.empty() ? Outcome::kUnfinished : outcome_of(stated);
  const Outcome closed = closing ? outcome_of(*closing) : tagged;
  if (tagged != Outcome::kUnfinished && closed != tagged) {
    throw bad_input("the Result tag says {tag}, but the moves end with {ending}",
                    outcome_name(tagged), outcome_name(closed));
  }
  return closed;
}

std::string RecordTags::value(const std::string& key) const {
  const std::string text(has(key) ? trim(values_.at(key)) : "");
  return text == "?" ? "" : text;
}

// Whatever we write has these three tags, and any other in it is only somebody's note.
std::string RecordTags::foreign_value(const std::string& key) const {
  return has("format") && has("rules") && has("result") ? "" : value(key);
}

bool RecordTags::is_sanmills() const {
  return !has("format") &&
         (name_key(value("variant")) == "dasanqi" || name_key(value("site")) == "sanmill" ||
          name_key(value("event")) == "sanmillgame" || is_sanmill_fen(value("fen")));
}

void RecordTags::refuse_other_games() const {
  constexpr std::ptrdiff_t kSlashesInChessFen = 7;
  if (has("format") || has("rules") || !house_rules_.empty()) return;
  // The numbers of Portable Draughts Notation, to which PlayOK adds its own.
  const std::string type = plain_text(value("gametype"));
  const std::string number = type.substr(0, type.find(','));
  if (number == "0" || has("eco") || std::ranges::count(value("fen"), '/') == kSlashesInChessFen)
    throw record_of(term("game", "chess"));
  if (number.size() == 2 && number >= "20" && number <= "41")
    throw record_of(term("game", "draughts"));
  if (number == "70" || (number.empty() && name_key(value("site")) == "playok"))
    throw record_of(phrase("Nine Men's Morris from PlayOK"));
  if (!number.empty() && number.find_first_not_of("0123456789") == std::string::npos)
    throw record_of(verbatim("GameType " + excerpt(type)));
}

std::optional<Rules> RecordTags::own_rules() const {
  if (house_rules_.empty()) {
    if (value("rules").empty()) return std::nullopt;
    return builtin_rules(value("rules"));
  }
  const Rules parsed = rules_in_tags(house_rules_);
  RuleNames names = parsed.names();
  names.name = has("rules") ? values_.at("rules") : "house";
  std::erase_if(names.name, [](char byte) { return static_cast<unsigned char>(byte) < ' '; });
  return Rules(parsed.choices(), names);
}

std::optional<Rules> RecordTags::variant_rules(const std::optional<Rules>& own) const {
  const std::string variant = foreign_value("variant");
  const std::string key = name_key(variant);
  if (key.empty() || (own && key == name_key(own->name()))) return std::nullopt;
  if (key != "custom") return rules_of_variant(variant);
  if (own || unless_named_ != nullptr) return std::nullopt;
  throw bad_input("its Variant is Custom, and it does not say what those rules are");
}

Rules RecordTags::rules() const {
  const std::optional<Rules> own = own_rules();
  const std::optional<Rules> variant = variant_rules(own);
  if (own && variant && own->choices() != variant->choices()) {
    throw bad_input("the Rules tag says {rules}, but the Variant tag says {variant}",
                    rules_words(*own), rules_words(*variant));
  }
  if (own) return *own;
  const Rules* named = variant ? &*variant : unless_named_;
  if (!is_sanmills()) return named != nullptr ? *named : builtin_rules().front();
  if (named != nullptr) return as_sanmill_plays(*named);
  throw bad_input(
      "a game from Sanmill that names no Variant is Nine Men's Morris; if this one is Da San Qi, "
      "add the tag {tag}",
      R"([Variant "Da San Qi"])");
}

Game RecordTags::start(const Rules& rules) const {
  const std::string fen = foreign_value("fen");
  const std::string set_up = plain_text(foreign_value("setup"));
  if (fen.empty() && !has("position") && set_up == "1") {
    throw bad_input("the SetUp tag promises a position, but there is no FEN tag");
  }
  const Position own = has("position") ? parse_position(rules, value("position")) : Position{};
  // A FEN tag may also hold a position as we write it.
  const Game game = fen.empty() ? Game(rules, own)
                    : is_sanmill_fen(fen) || fen.find_first_of("*@") != std::string::npos
                        ? game_from_sanmill_fen(rules, fen)
                        : Game(rules, parse_position(rules, fen));
  if (game.start() != own && (has("position") || set_up == "0")) {
    throw bad_input("the FEN tag and the {tag} tag give different starts",
                    has("position") ? "Position" : "SetUp");
  }
  const std::int64_t quiet_plies =
      has("quietplies") ? parse_integer(value("quietplies"), "QuietPlies", 0, kMaxGamePlies)
                        : game.quiet_plies();
  return {rules, game.start(), static_cast<int>(quiet_plies)};
}

}  // namespace kiansom::xingshen::detail
