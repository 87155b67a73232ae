// The commands that set programs against each other.
#pragma once

#include "cli/terminal/common/command.h"

namespace kiansom::cli {

Command match_command();
Command uci_command();

}  // namespace kiansom::cli
