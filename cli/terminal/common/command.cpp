#include "cli/terminal/common/command.h"

#include <algorithm>
#include <csignal>
#include <system_error>

#include "cli/app/common/prose.h"
#include "cli/terminal/common/terminal.h"
#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom::cli {
namespace {

constexpr int kBadInputStatus = 2;

enum class Mode { kRun, kHelp, kDryRun };

bool asks_for_help(const std::string& word) {
  const std::string folded = folded_text(word);
  return folded == "--help" || folded == "-h";
}

// A row of a table, known by its gaps, is wrapped within its last column.
std::string details_text(std::string_view details) {
  std::string text;
  while (!details.empty()) {
    const std::string_view line = details.substr(0, details.find('\n'));
    const std::size_t gap = line.rfind("  ");
    const std::size_t lead = gap == line.npos ? 0 : gap + 2;
    text += paragraph(line.substr(lead), line.substr(0, lead));
    details.remove_prefix(std::min(line.size() + 1, details.size()));
  }
  return text;
}

std::string help_text(const Command& command, const std::string& path) {
  std::vector<std::pair<std::string, std::string>> options;
  std::vector<std::pair<std::string, std::string>> subcommands;
  for (const Option& option : command.options) {
    options.emplace_back(trim("--" + option.name + " " + option.value), option.help);
  }
  for (const Command& subcommand : command.subcommands) {
    subcommands.emplace_back(subcommand.name, subcommand.summary);
  }
  std::string examples;
  for (const std::string& example : command.examples) examples += "  " + example + '\n';

  std::string text = say("Usage: {usage}", usage_of(command, path) + " [OPTIONS]") + '\n';
  const auto add = [&text](const Message& heading, const std::string& body) {
    if (!body.empty()) text += '\n' + (heading.empty() ? "" : say(heading) + '\n') + body;
  };
  add({}, paragraph(command.summary));
  add({}, details_text(command.details));
  add(phrase("Options:"), help_rows(options));
  add(phrase("Commands (each has its own --help):"), help_rows(subcommands));
  add(counted(command.examples.size(), "Example:", "Examples:"), examples);
  return text;
}

const Command& find_subcommand(const Command& group, const std::string& path,
                               const std::string& word) {
  const std::string wanted = name_key(word);
  std::vector<std::string> names;
  for (const Command& command : group.subcommands) {
    if (name_key(command.name) == wanted ||
        std::ranges::find(command.aliases, wanted, name_key) != command.aliases.end()) {
      return command;
    }
    names.push_back(command.name);
  }
  throw InputError(with_suggestion(phrase("unknown command {command}", excerpt(word)), word, names,
                                   phrase("see '{command}'", path + " --help")));
}

// Returns the exit status.
int dispatch(const Command& command, const std::string& path, std::span<const std::string> words,
             Mode mode) {
  if (command.run) {
    // The words after "--" are operands, whatever they look like.
    const auto options_end = std::ranges::find(words, "--");
    if (mode == Mode::kHelp || std::any_of(words.begin(), options_end, asks_for_help)) {
      print(help_text(command, path));
      return 0;
    }
    const Arguments arguments(words, command.options, command.operands);
    if (mode == Mode::kRun) command.run(arguments);
    return 0;
  }
  if (words.empty() && mode == Mode::kHelp) {
    print(help_text(command, path));
    return 0;
  }
  if (words.empty()) {
    warn(say("a command is missing"), '\n' + help_text(command, path));
    return kBadInputStatus;
  }
  if (asks_for_help(words[0]) || words[0] == "help") {
    return dispatch(command, path, words.subspan(1), Mode::kHelp);
  }
  if (mode == Mode::kRun && folded_text(words[0]) == "--dry-run") {
    return dispatch(command, path, words.subspan(1), Mode::kDryRun);
  }
  const Command& subcommand = find_subcommand(command, path, words[0]);
  return dispatch(subcommand, path + " " + subcommand.name, words.subspan(1), mode);
}

// For help and completion; choose_language has read it already.
void list_language_option(Command& command) {
  command.options.push_back(
      {"lang", "TAG", say("en, zh-Hant or zh-Hans (default: from the locale)")});
  for (Command& subcommand : command.subcommands) list_language_option(subcommand);
}

// By default a closed pipe or a limit on file size ends the process on the spot. As errors they
// let a game be kept and drafts be removed. A handler, unlike SIG_IGN, is not passed on to
// children.
void make_failed_writes_errors() {
  for (const int signal_number : {SIGPIPE, SIGXFSZ}) std::signal(signal_number, [](int) {});
}

}  // namespace

std::string usage_of(const Command& command, const std::string& path) {
  std::string usage = path + (command.run ? "" : " COMMAND");
  for (const std::string& operand : command.operands) usage += " " + operand;
  return usage;
}

std::string help_rows(const std::vector<std::pair<std::string, std::string>>& rows) {
  int width = 0;
  for (const auto& row : rows) width = std::max(width, display_width(row.first));
  std::string text;
  for (const auto& [name, meaning] : rows) {
    text += paragraph(meaning, "  " + name + std::string(width - display_width(name) + 2, ' '));
  }
  return text;
}

int run_command_line(void (*describe)(Command& root), std::span<const std::string> words) {
  make_failed_writes_errors();
  try {
    const std::vector<std::string> other_words = choose_language(words);
    Command root;
    describe(root);
    list_language_option(root);
    const int status = dispatch(root, root.name, other_words, Mode::kRun);
    clear_status();
    return status;
  } catch (const std::exception& error) {
    // As in `kiansom ... | head`: end quietly, like any filter.
    const auto* failure = dynamic_cast<const std::system_error*>(&error);
    if (failure != nullptr && failure->code() == std::errc::broken_pipe) {
      std::signal(SIGPIPE, SIG_DFL);
      std::raise(SIGPIPE);
    }
    warn(say(message_of(error)));
    return dynamic_cast<const InputError*>(&error) != nullptr ? kBadInputStatus : 1;
  }
}

}  // namespace kiansom::cli
