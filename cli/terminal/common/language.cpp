#include "cli/terminal/common/language.h"

#include <cstdlib>

#include "cli/terminal/common/terminal.h"
#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom::cli {
namespace {

Message command_for(NextStep next_step) {
  switch (next_step) {
    case NextStep::kBuildTables:
      return phrase("run 'kiansom tablebase build' with the same --rules and --tables");
    case NextStep::kAllowMoreMemory: return phrase("raise --memory");
    case NextStep::kChooseGame: return phrase("choose one with --game");
    case NextStep::kSimulate: return phrase("leave out --exact to simulate it");
    case NextStep::kListSanliujiu: return phrase("see '{command}'", "kiansom sanliujiu list");
    case NextStep::kListShuanglu: return phrase("see '{command}'", "kiansom shuanglu list");
    case NextStep::kTrainShuanglu:
      return phrase("train one with 'kiansom shuanglu train' and pass --weights FILE");
    case NextStep::kAdaptShuanglu: return phrase("'kiansom shuanglu train --from' can adapt it");
    case NextStep::kTrainXingshen:
      return phrase(
          "train some with 'kiansom train FILE' and the same --rules, and pass --weights FILE");
  }
  return {};
}

// In gettext's order, but without asking that the locale be installed.
Language locale_language() {
  std::string locale;
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (locale.empty()) locale = environment(name);
  }
  if (locale == "C" || locale == "POSIX") return Language::kEnglish;
  for (const std::string& name : split(environment("LANGUAGE") + ":" + locale, ":")) {
    if (const std::optional<Language> language = find_language(name)) return *language;
  }
  return Language::kEnglish;
}

Voice terminal_voice{.advise = command_for};
bool language_was_given = false;

}  // namespace

std::vector<std::string> choose_language(std::span<const std::string> words) {
  terminal_voice.language = locale_language();
  terminal_voice.colour = use_colour();
  std::vector<std::string> others;
  auto word = words.begin();
  for (; word != words.end() && *word != "--"; ++word) {
    std::string value = folded_text(*word);
    if (value == "--lang") {
      if (++word == words.end()) throw bad_input("{option} needs a value", value);
      value = *word;
    } else if (value.starts_with("--lang=")) {
      value.erase(0, value.find('=') + 1);
    } else {
      others.push_back(*word);
      continue;
    }
    terminal_voice.language = parse_language(value, "--lang");
    language_was_given = true;
  }
  others.insert(others.end(), word, words.end());
  return others;
}

const Voice& voice() { return terminal_voice; }

Voice file_voice() { return {.language = terminal_voice.language, .advise = command_for}; }

Voice json_voice() { return language_was_given ? file_voice() : Voice{.advise = command_for}; }

}  // namespace kiansom::cli
