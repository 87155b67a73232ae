#include "engine/shuanglu/rules_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <iterator>

#include "engine/common/builtin_data.h"
#include "engine/common/error.h"
#include "engine/common/file.h"
#include "engine/common/text.h"
#include "engine/common/toml_layers.h"
#include "engine/shuanglu/rule_keys.h"

namespace kiansom::shuanglu {
namespace {

constexpr int kRulesVersion = 1;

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

// The file's top table, then those of the chosen options.
using Tables = std::vector<const TomlValue*>;

std::string text_at(const TomlValue& table, std::string_view key,
                    const std::string& otherwise = "") {
  const TomlValue* value = table.find(key);
  return value != nullptr ? value->string() : otherwise;
}

bool starts_afresh(const TomlValue* option) {
  const TomlValue* value = option->find("afresh");
  return value != nullptr && value->boolean();
}

// The keys that an option may have too, and `others`.
std::vector<std::string> reading_keys_and(std::vector<std::string> others) {
  others.insert(others.end(), {"source", "book", "digest", "assumptions"});
  others.insert(others.end(), kRuleSections.begin(), kRuleSections.end());
  return others;
}

// Whether an option makes a sentence untrue: its `replaces` quotes a part of each such sentence.
bool is_replaced(const std::string& sentence, const TomlValue& option) {
  const TomlValue* parts = option.find("replaces");
  return parts != nullptr && std::ranges::any_of(parts->strings(), [&](const std::string& part) {
           return sentence.find(part) != std::string::npos;
         });
}

void check_replaced(const TomlValue& file, Tables tables, const TomlValue& parts) {
  std::string sentences = text_at(file, "summary");
  tables.push_back(&file);
  for (const TomlValue* table : tables) {
    for (const char* key : {"book", "digest", "assumptions"}) {
      const TomlValue* list = table->find(key);
      if (list != nullptr) sentences += fmt::format("\n{}", fmt::join(list->strings(), "\n"));
    }
  }
  for (const TomlValue& part : parts.array()) {
    if (part.string().empty() || sentences.find(part.string()) == std::string::npos) {
      part.fail(phrase("no rule or assumption of this game says {words}", excerpt(part.string())));
    }
  }
}

Tables options_of(const TomlValue& file) {
  Tables offered;
  const TomlValue* table = file.find("option");
  if (table == nullptr) return offered;
  if (table->entries().size() > kMaxGameOptions) {
    table->fail(phrase("a game has at most {limit} options", kMaxGameOptions));
  }
  for (const TomlValue& option : table->entries()) {
    option.allow_only(reading_keys_and({"about", "afresh", "needs", "excludes", "replaces"}));
    for (const char* key : {"needs", "excludes"}) {
      const TomlValue* other = option.find(key);
      if (other == nullptr) continue;
      const TomlValue* named = table->find(other->string());
      if (named == nullptr || !starts_afresh(named) || starts_afresh(&option)) {
        other->fail(
            phrase("'{key}' must name an option that starts afresh, in one that does not", key));
      }
    }
    offered.push_back(&option);
  }
  for (const TomlValue* option : offered) {
    if (const TomlValue* parts = option->find("replaces")) check_replaced(file, offered, *parts);
  }
  return offered;
}

const TomlValue* option_named(const Tables& offered, const std::string& name,
                              const std::string& game) {
  std::vector<std::string> names;
  for (const TomlValue* option : offered) {
    if (name_key(option->key()) == name_key(name)) return option;
    names.push_back(option->key());
  }
  throw unknown_option(game, name, names);
}

// `second` does not start afresh unless `first` does.
void check_compatible(const TomlValue& first, const TomlValue& second) {
  const auto refuse = [&](const Message& why) {
    throw bad_input("the options {first} and {second} cannot be combined: {why}",
                    excerpt(first.key()), excerpt(second.key()), why);
  };
  if (starts_afresh(&second) || name_key(text_at(second, "excludes")) == name_key(first.key())) {
    refuse(phrase("they read different sources"));
  }
  if (starts_afresh(&first)) return;
  for (const char* name : kRuleSections) {
    const TomlValue* own = first.find(name);
    const TomlValue* rival = second.find(name);
    if (own == nullptr || rival == nullptr) continue;
    for (const TomlValue& entry : own->entries()) {
      if (rival->find(entry.key()) != nullptr) refuse(phrase("both set {key}", entry.key()));
    }
  }
}

// Those that are named and those that they need: any that starts afresh, then in the file's order.
Tables choose_options(const Tables& offered, const std::vector<std::string>& names,
                      const std::string& game) {
  Tables wanted;
  for (const std::string& name : names) {
    wanted.push_back(option_named(offered, name, game));
    if (const TomlValue* needs = wanted.back()->find("needs")) {
      wanted.push_back(option_named(offered, needs->string(), game));
    }
  }
  Tables chosen = offered;
  std::erase_if(chosen,
                [&](const auto* option) { return std::ranges::count(wanted, option) == 0; });
  std::stable_partition(chosen.begin(), chosen.end(), starts_afresh);
  for (std::size_t second = 1; second < chosen.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      check_compatible(*chosen[first], *chosen[second]);
    }
  }
  return chosen;
}

// The rules under the chosen options, and where each comes from.
Rules read_reading(const TomlValue& file, const Tables& chosen) {
  Tables tables = chosen;
  if (chosen.empty() || !starts_afresh(chosen.front())) tables.insert(tables.begin(), &file);
  Rules rules = read_rule_keys(TomlLayers(tables));
  for (const TomlValue* table : tables) {
    const auto add = [&](std::string_view key, std::vector<std::string>& texts) {
      std::erase_if(texts, [&](const std::string& text) { return is_replaced(text, *table); });
      const TomlValue* value = table->find(key);
      if (value != nullptr) std::ranges::copy(value->strings(), std::back_inserter(texts));
    };
    rules.source = text_at(*table, "source", rules.source);
    add("book", rules.from_book);
    add("digest", rules.from_digest);
    add("assumptions", rules.assumptions);
    if (table != tables.front() && table->find("about") != nullptr) {
      rules.assumptions.push_back(text_at(*table, "about"));
    }
  }
  for (const TomlValue* option : chosen) rules.chosen_options.push_back(option->key());
  return rules;
}

}  // namespace

std::vector<std::string> bear_off_names() { return {"exact", "larger", "sum", "any"}; }

Rules parse_rules(std::string_view text, std::string_view origin) {
  return parse_rules(text, origin, {});
}

Rules parse_rules(std::string_view text, std::string_view origin,
                  const std::vector<std::string>& options) {
  const TomlValue file = TomlValue::parse(text, origin);
  file.allow_only(reading_keys_and({"id", "name", "aliases", "region", "summary", "option"}),
                  kRulesVersion);
  if (file.entries().empty()) file.fail(phrase("the file describes no game"));
  const std::string id = text_at(file, "id", std::filesystem::path(origin).stem());
  const Tables offered = options_of(file);
  const Tables chosen = choose_options(offered, options, id);
  Rules rules = read_reading(file, chosen);
  rules.id = id;
  rules.name = text_at(file, "name", id);
  rules.region = text_at(file, "region");
  rules.summary = text_at(file, "summary");
  for (const TomlValue* option : chosen) {
    if (starts_afresh(option) || is_replaced(rules.summary, *option)) {
      rules.summary = text_at(*option, "about");
    }
  }
  if (const auto* value = file.find("aliases")) rules.aliases = value->strings();
  for (const TomlValue* option : offered) {
    rules.options.push_back({option->key(), text_at(*option, "about"), text_at(*option, "needs")});
  }
  // A mistake in an option shows before anybody chooses it. The tests see to the built-in ones.
  if (std::ranges::count(kBuiltinIds, origin) == 0) {
    for (const TomlValue* option : offered) {
      read_reading(file, choose_options(offered, {option->key()}, id));
    }
  }
  rules.text = text;
  rules.origin = origin;
  return rules;
}

Rules with_options(const Rules& rules, const std::vector<std::string>& options) {
  Rules changed = parse_rules(rules.text, rules.origin, options);
  if (rules.bear_off_changed) {
    set_bear_off(changed, bear_off_names()[static_cast<std::size_t>(rules.bear_off)]);
  }
  return changed;
}

std::vector<Reading> readings_of(const Rules& rules) {
  std::vector<Reading> readings = {{"", rules}};
  if (rules.text.empty()) return readings;
  const auto add = [&](const std::string& option, const std::vector<std::string>& options) {
    try {
      Rules other = with_options(rules, options);
      const auto alike = [&](const Reading& known) {
        return known.rules.full_fingerprint() == other.full_fingerprint();
      };
      if (std::ranges::none_of(readings, alike)) {
        readings.push_back({option, std::move(other)});
      }
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it does not go with the rest
    }
  };
  const std::vector<std::string>& chosen = rules.chosen_options;
  const auto is_chosen = [&](const std::string& name) {
    return std::ranges::count(chosen, name_key(name), name_key) > 0;
  };
  if (!chosen.empty()) add("", {});
  for (const GameOption& option : rules.options) {
    if (is_chosen(option.name) || (!option.needs.empty() && !is_chosen(option.needs))) continue;
    std::vector<std::string> options = chosen;
    options.push_back(option.name);
    add(option.name, options);
  }
  return readings;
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
  rules.bear_off_changed = true;
  rules.assumptions.emplace_back(kBearOffNotes.at(found - names.begin()));
}

}  // namespace kiansom::shuanglu
