#include "cli/terminal/common/command.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <new>
#include <system_error>

#include "cli/terminal/common/terminal.h"
#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom::cli {
namespace {

enum class Mode { kRun, kHelp, kDryRun };

bool asks_for_help(const std::string& word) {
  const std::string folded = folded_text(word);
  return folded == "--help" || folded == "-h";
}

std::string help_text(const Command& command, const std::string& path) {
  std::string usage = path + (command.run ? "" : " COMMAND");
  for (const std::string& operand : command.operands) usage += " " + operand;
  std::string text = fmt::format("Usage: {} [OPTIONS]\n\n{}\n", usage, command.summary);
  if (!command.details.empty()) text += fmt::format("\n{}\n", command.details);
  if (!command.options.empty()) text += "\n" + describe_options(command.options);
  if (!command.subcommands.empty()) text += "\nCommands (each has its own --help):\n";
  for (const Command& subcommand : command.subcommands) {
    text += fmt::format("  {:<12}{}\n", subcommand.name, subcommand.summary);
  }
  if (!command.examples.empty()) {
    text += fmt::format("\nExample{}:\n  {}\n", command.examples.size() > 1 ? "s" : "",
                        fmt::join(command.examples, "\n  "));
  }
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
  const std::string suggestion = did_you_mean(word, names);
  throw InputError("unknown command {}{}", excerpt(word),
                   suggestion.empty() ? fmt::format("; see '{} --help'", path) : suggestion);
}

void dispatch(const Command& command, const std::string& path, std::span<const std::string> words,
              Mode mode) {
  if (command.run) {
    // The words after "--" are operands, whatever they look like.
    const auto options_end = std::ranges::find(words, "--");
    if (mode == Mode::kHelp || std::any_of(words.begin(), options_end, asks_for_help)) {
      return print(help_text(command, path));
    }
    const Arguments arguments(words, command.options, command.operands);
    if (mode == Mode::kRun) command.run(arguments);
    return;
  }
  if (words.empty()) {
    if (mode == Mode::kHelp) return print(help_text(command, path));
    throw InputError("a command is missing\n\n{}", trim(help_text(command, path)));
  }
  if (asks_for_help(words[0]) || words[0] == "help") {
    return dispatch(command, path, words.subspan(1), Mode::kHelp);
  }
  if (mode == Mode::kRun && folded_text(words[0]) == "--dry-run") {
    return dispatch(command, path, words.subspan(1), Mode::kDryRun);
  }
  const Command& subcommand = find_subcommand(command, path, words[0]);
  dispatch(subcommand, path + " " + subcommand.name, words.subspan(1), mode);
}

// By default a closed pipe or a limit on file size ends the process on the spot. As errors they
// let a game be kept and drafts be removed. A handler, unlike SIG_IGN, is not passed on to
// children.
void make_failed_writes_errors() {
  for (const int signal_number : {SIGPIPE, SIGXFSZ}) std::signal(signal_number, [](int) {});
}

}  // namespace

int run_command_line(const Command& root, std::span<const std::string> words) {
  make_failed_writes_errors();
  try {
    dispatch(root, root.name, words, Mode::kRun);
    clear_status();
    if (std::fflush(stdout) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot write the output");
    }
    return 0;
  } catch (const InputError& error) {
    warn(error.what());
    return 2;
  } catch (const std::bad_alloc&) {
    warn("out of memory");
    return 1;
  } catch (const std::system_error& error) {
    // As in `kiansom ... | head`: end quietly, like any filter.
    if (error.code() == std::errc::broken_pipe) {
      std::signal(SIGPIPE, SIG_DFL);
      std::raise(SIGPIPE);
    }
    warn(error.what());
    return 1;
  } catch (const std::exception& error) {
    warn(error.what());
    return 1;
  }
}

}  // namespace kiansom::cli
