// Commands that describe the tree of commands, and so cannot drift from it. Each keeps a reference
// to `root`.
#pragma once

#include <string>

#include "cli/terminal/common/command.h"

namespace kiansom::cli {

Command completion_command(const Command& root);
Command manual_command(const Command& root, const std::string& version);

}  // namespace kiansom::cli
