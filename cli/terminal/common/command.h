// The tree of commands: dispatch, help and exit status.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "cli/terminal/common/arguments.h"

namespace kiansom::cli {

// Either a command, with `run`, or a group of `subcommands`.
struct Command {
  std::string name;
  std::vector<std::string> aliases;
  std::string summary;                // one line
  std::string details;                // more, for its own help: a paragraph or a row on each line
  std::vector<std::string> operands;  // see Arguments
  std::vector<Option> options;
  std::vector<std::string> examples;  // whole command lines
  std::function<void(const Arguments&)> run;
  std::vector<Command> subcommands;
};

// "PATH COMMAND" for a group, and else the path with the operands.
std::string usage_of(const Command& command, const std::string& path);

// An indented row of help for each name and its meaning.
std::string help_rows(const std::vector<std::pair<std::string, std::string>>& rows);

// Chooses the language, has `describe` fill in the tree, and runs the command that `words` name.
// Returns the exit status: 0 when done, 2 for an InputError, 1 for any other exception.
int run_command_line(void (*describe)(Command& root), std::span<const std::string> words);

}  // namespace kiansom::cli
