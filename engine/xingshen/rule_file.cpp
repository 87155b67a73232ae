#include "engine/xingshen/rule_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "engine/common/builtin_data.h"
#include "engine/common/error.h"
#include "engine/common/file.h"
#include "engine/common/text.h"
#include "engine/common/toml_reader.h"
#include "engine/common/toml_writer.h"
#include "engine/xingshen/narration.h"

namespace kiansom::xingshen {
namespace {

constexpr int kRuleFormat = 1;
constexpr int kMaxRepetitions = 100;
constexpr int kMaxQuietPlies = 10'000;

// Widest first, which is the order that gives the shortest description.
const std::vector<std::string> kLineNames = {"all",         "sides",     "spokes", "diagonals",
                                             "horizontals", "verticals", "none"};
constexpr std::array<LineSet, 7> kNamedLines = {kAllLines,    kSides,     kSpokes, kDiagonals,
                                                kHorizontals, kVerticals, 0};

// In the order of their enumerations.
const std::vector<std::string> kSomTakesNames = {"one-per-move", "one-per-line"};
const std::vector<std::string> kSideNames = {"black", "white"};
const std::vector<std::string> kFullBoardNames = {"each-removes", "black-loses", "draw"};
const std::vector<std::string> kBlockedNames = {"loses", "passes", "removes"};

LineSet read_lines(const TomlValue& value) {
  if (value.is_string()) return kNamedLines[value.index_among(kLineNames)];
  LineSet lines = 0;
  for (const TomlValue& item : value.array()) lines |= kNamedLines[item.index_among(kLineNames)];
  return lines;
}

std::vector<std::string> line_names(LineSet lines) {
  std::vector<std::string> names;
  LineSet unnamed = lines;
  for (std::size_t i = 0; i < kNamedLines.size(); ++i) {
    if ((kNamedLines[i] & ~lines) == 0 && (kNamedLines[i] & unnamed) != 0) {
      names.push_back(kLineNames[i]);
      unnamed &= ~kNamedLines[i];
    }
  }
  return names;
}

template <typename Enum>
void read_choice(const TomlValue& file, std::string_view key, const std::vector<std::string>& names,
                 Enum& choice) {
  if (const TomlValue* value = file.find(key))
    choice = static_cast<Enum>(value->index_among(names));
}

template <typename Enum>
std::string toml_choice(std::string_view key, const std::vector<std::string>& names, Enum choice) {
  return toml_line(key, names[static_cast<std::size_t>(choice)],
                   fmt::format("{}", fmt::join(names, ", ")));
}

const Rules* find_builtin(std::string_view name) {
  const std::string wanted = name_key(name);
  for (const Rules& rules : builtin_rules()) {
    const std::vector<std::string>& aliases = rules.names().aliases;
    if (name_key(rules.name()) == wanted ||
        std::ranges::find(aliases, wanted, name_key) != aliases.end()) {
      return &rules;
    }
  }
  return nullptr;
}

}  // namespace

const std::vector<Rules>& builtin_rules() {
  static const std::vector<Rules> all = [] {
    std::vector<Rules> rule_sets;
    for (const BuiltinFile& file : builtin_files("xingshen/rules/", ".toml")) {
      rule_sets.push_back(parse_rules(file.bytes, file.path));
    }
    std::stable_partition(rule_sets.begin(), rule_sets.end(),
                          [](const Rules& rules) { return rules.name() == "standard"; });
    return rule_sets;
  }();
  return all;
}

const Rules& builtin_rules(std::string_view name) {
  if (const Rules* rules = find_builtin(name)) return *rules;
  std::vector<std::string> names;
  std::vector<std::string> spellings;
  for (const Rules& rules : builtin_rules()) {
    names.push_back(rules.name());
    spellings.push_back(rules.name());
    spellings.insert(spellings.end(), rules.names().aliases.begin(), rules.names().aliases.end());
  }
  throw InputError(with_suggestion(
      phrase("no rules are called {name} (built in: {names})", excerpt(name), listed(names)), name,
      spellings));
}

Rules load_rules(const std::string& name_or_path) {
  const bool looks_like_path = name_or_path.find_first_of("/.") != std::string::npos;
  std::error_code ignored;
  if (looks_like_path ||
      (find_builtin(name_or_path) == nullptr && std::filesystem::exists(name_or_path, ignored))) {
    return parse_rules(read_text_file(name_or_path), name_or_path);
  }
  return builtin_rules(name_or_path);
}

Rules parse_rules(std::string_view toml, std::string_view origin) {
  const TomlValue file = TomlValue::parse(toml, origin);
  file.allow_only(
      {"name", "aliases", "description", "tan", "thoa", "kong", "som_takes", "som_protects",
       "first_slider", "full_board", "blocked", "repetitions", "quiet_plies"},
      kRuleFormat);
  if (file.entries().empty()) file.fail(phrase("the file has no rules in it"));

  RuleNames names{.name = std::filesystem::path(origin).stem()};
  if (const TomlValue* name = file.find("name")) names.name = name->string();
  if (const TomlValue* aliases = file.find("aliases")) names.aliases = aliases->strings();
  if (const TomlValue* text = file.find("description")) names.description = text->string();

  RuleChoices choices;
  if (const TomlValue* lines = file.find("tan")) choices.tan = read_lines(*lines);
  if (const TomlValue* lines = file.find("thoa")) choices.thoa = read_lines(*lines);
  if (const TomlValue* lines = file.find("kong")) choices.kong = read_lines(*lines);
  read_choice(file, "som_takes", kSomTakesNames, choices.som_takes);
  read_choice(file, "first_slider", kSideNames, choices.first_slider);
  read_choice(file, "full_board", kFullBoardNames, choices.full_board);
  read_choice(file, "blocked", kBlockedNames, choices.blocked);
  if (const TomlValue* flag = file.find("som_protects")) choices.som_protects = flag->boolean();
  if (const TomlValue* times = file.find("repetitions")) {
    choices.repetitions = times->integer(0, kMaxRepetitions);
    if (choices.repetitions == 1)
      times->fail(phrase("repetitions = 1 would draw every game at once"));
  }
  if (const TomlValue* plies = file.find("quiet_plies")) {
    choices.quiet_plies = plies->integer(0, kMaxQuietPlies);
  }
  return Rules(choices, std::move(names));
}

std::string rules_toml(const Rules& rules) { return rules_toml(rules, &Message::english); }

std::string rules_toml(const Rules& rules, const std::function<std::string(const Message&)>& say) {
  const RuleChoices& choices = rules.choices();
  const RuleNames& names = rules.names();
  std::string toml = toml_line("format", kRuleFormat) + toml_line("name", names.name);
  if (!names.aliases.empty()) toml += toml_line("aliases", names.aliases);
  if (!names.description.empty()) toml += toml_line("description", names.description);
  return toml + fmt::format("\n# {}\n", say(phrase("Lines: {names}", listed(kLineNames)))) +
         toml_line("tan", line_names(choices.tan), say(phrase("W * W takes both"))) +
         toml_line("thoa", line_names(choices.thoa), say(phrase("W W * takes both"))) +
         toml_line("kong", line_names(choices.kong), say(phrase("B W * takes the middle one"))) +
         "\n" + toml_choice("som_takes", kSomTakesNames, choices.som_takes) +
         toml_line("som_protects", choices.som_protects,
                   say(phrase("true: stones in a som are chosen last"))) +
         toml_choice("first_slider", kSideNames, choices.first_slider) +
         toml_choice("full_board", kFullBoardNames, choices.full_board) +
         toml_choice("blocked", kBlockedNames, choices.blocked) +
         toml_line("repetitions", choices.repetitions,
                   say(phrase("occurrences of a position that draw; 0: never"))) +
         toml_line("quiet_plies", choices.quiet_plies,
                   say(phrase("slides with no capture that draw; 0: never")));
}

Message lines_words(LineSet lines) {
  std::vector<Message> words;
  for (const std::string& name : line_names(lines)) {
    words.push_back(words_for(name, {term("lines", "all"), term("lines", "sides"),
                                     term("lines", "spokes"), term("lines", "diagonals"),
                                     term("lines", "horizontals"), term("lines", "verticals")}));
  }
  return lines == 0 ? term("lines", "none") : listed(words);
}

std::string lines_text(LineSet lines) { return lines_words(lines).english(); }

}  // namespace kiansom::xingshen
