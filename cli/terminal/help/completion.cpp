// Each shell's script only hands the typed words back to the program, which answers from its own
// tables. Where it has no answer, the shell completes file names.
#include <algorithm>
#include <array>
#include <span>

#include "cli/terminal/common/terminal.h"
#include "cli/terminal/help/commands.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/sanliujiu/catalogue.h"
#include "engine/shuanglu/rules_file.h"
#include "engine/xingshen/rule_file.h"
#include "search/shuanglu/strategies.h"

namespace kiansom::cli {
namespace {

struct Shell {
  std::string_view name;
  std::string_view help_separator;  // empty for a shell that shows no help
  std::string_view script;
};

constexpr std::array<Shell, 3> kShells = {{{"bash", "", R"sh(_kiansom() {
  mapfile -t COMPREPLY < <(kiansom completion bash -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _kiansom kiansom
)sh"},
                                           {"fish", "\t", R"sh(function __kiansom_complete
    set -l words (commandline -opc)
    set -l word (commandline -ct)
    set -l found (kiansom completion fish -- $words[2..] "$word" 2>/dev/null)
    string join \n -- $found
    set -q found[1]; or __fish_complete_path "$word"
end
complete -c kiansom -f -a '(__kiansom_complete)'
)sh"},
                                           {"zsh", ":", R"sh(#compdef kiansom
_kiansom() {
  local -a found=(${(f)"$(kiansom completion zsh -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  _describe kiansom found || _files
}
if [[ $funcstack[1] == _kiansom ]]; then _kiansom; else compdef _kiansom kiansom; fi
)sh"}}};

struct Suggestion {
  std::string word;
  std::string help;
};

// The built-in names that an option ("rules") or operand ("VARIANT") takes under the top-level
// command `group`. Most take none.
std::vector<Suggestion> known_values(std::string_view group, std::string_view name) {
  const std::string key = name_key(name);
  std::vector<Suggestion> values;
  if (key == "lang") {
    values = {{"en", "English"}, {"zh-Hant", "繁體中文"}, {"zh-Hans", "简体中文"}};
  } else if (group == "sanliujiu" && key == "variant") {
    for (const auto& game : sanliujiu::builtin_games()) {
      values.push_back({game.about.id, say(prose(game.about.name))});
    }
  } else if (group == "shuanglu" && key == "variant") {
    for (const auto& game : shuanglu::builtin_games())
      values.push_back({game.id, say(prose(game.name))});
  } else if (group == "shuanglu" && (key == "strategy" || key == "opponent")) {
    for (const auto& strategy : shuanglu::strategy_catalogue()) {
      values.push_back({std::string(strategy.name), say(prose(strategy.summary))});
    }
  } else if (key == "rules" || (group == "rules" && key == "name")) {
    for (const auto& rules : xingshen::builtin_rules()) values.push_back({rules.name(), ""});
  } else if (group == "completion" && key == "shell") {
    values = {{"bash", ""}, {"fish", ""}, {"zsh", ""}};
  }
  return values;
}

const Command* named_subcommand(const Command& group, const std::string& word) {
  const auto found = std::ranges::find_if(group.subcommands, [&](const Command& command) {
    return command.name == word || std::ranges::count(command.aliases, word) > 0;
  });
  return found == group.subcommands.end() ? nullptr : &*found;
}

// The option or operand of which the next word is the value; empty when there is none.
std::string next_value_name(const Command& command, std::span<const std::string> typed) {
  std::string waiting_option;
  std::size_t operands = 0;
  for (std::size_t i = 0; i < typed.size(); ++i) {
    const std::string& word = typed[i];
    if (word == "=" || word == ":") {  // bash splits "--hold 1=2,3" and "--time=2" at these
      if (waiting_option.empty()) ++i;
    } else if (!waiting_option.empty()) {
      waiting_option.clear();
    } else if (word.starts_with("--")) {
      const auto option = std::ranges::find(command.options, word.substr(2), &Option::name);
      if (option != command.options.end() && !option->value.empty()) waiting_option = option->name;
    } else {
      ++operands;
    }
  }
  if (!waiting_option.empty() || command.operands.empty()) return waiting_option;
  if (operands < command.operands.size()) return command.operands[operands];
  const std::string& last = command.operands.back();
  return last.find("...") == std::string::npos ? "" : last;
}

// What may follow the `typed` words.
std::vector<Suggestion> suggestions(const Command& root, std::span<const std::string> typed,
                                    bool wants_option) {
  const Command* command = &root;
  std::string group;
  std::span<const std::string> rest = typed;
  for (; !command->run && !rest.empty(); rest = rest.subspan(1)) {
    const std::string& word = rest.front();
    if (word == "help" || word == "=" || word.starts_with("--") || find_language(word)) continue;
    command = named_subcommand(*command, word);
    if (command == nullptr) return {};
    if (group.empty()) group = command->name;
  }
  std::vector<Suggestion> found;
  if (wants_option) {
    for (const Option& option : command->options)
      found.push_back({"--" + option.name, option.help});
    found.push_back({"--help", say("describe the command")});
    return found;
  }
  // Among a group's words, only --lang can wait for a value.
  const std::string value_name = next_value_name(*command, command->run ? rest : typed);
  if (command->run || !value_name.empty()) return known_values(group, value_name);
  for (const Command& subcommand : command->subcommands) {
    found.push_back({subcommand.name, subcommand.summary});
  }
  return found;
}

void run_completion(const Command& root, const Arguments& arguments) {
  const std::string name = *arguments.text("SHELL");
  const auto shell = std::ranges::find(kShells, name_key(name), &Shell::name);
  if (shell == kShells.end()) {
    throw bad_input("the shell must be bash, fish or zsh, not {name}", excerpt(name));
  }
  std::vector<std::string> typed = arguments.texts("WORD");
  if (typed.empty()) return print(shell->script);

  const std::string begun = typed.back();
  typed.pop_back();
  for (const auto& [word, help] : suggestions(root, typed, begun.starts_with('-'))) {
    if (!word.starts_with(begun)) continue;
    const bool bare = help.empty() || shell->help_separator.empty();
    print_line(bare ? word : fmt::format("{}{}{}", word, shell->help_separator, help));
  }
}

}  // namespace

Command completion_command(const Command& root) {
  return {.name = "completion",
          .summary = say("Print the script that makes Tab work in bash, fish or zsh."),
          .details = say("The script calls this again with the WORDs typed so far, to list what "
                         "the last may become."),
          .operands = {"SHELL", "[WORD...]"},
          .examples = {"kiansom completion bash > kiansom.bash",
                       "kiansom completion bash -- shuanglu hint p"},
          .run = [&root](const Arguments& arguments) { run_completion(root, arguments); }};
}

}  // namespace kiansom::cli
