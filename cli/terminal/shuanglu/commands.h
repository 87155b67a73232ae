#pragma once

#include <vector>

#include "cli/terminal/common/command.h"

namespace kiansom::cli::shuanglu {

// The group `kiansom shuanglu`.
Command commands();

// Its members: those about one position, and those that set strategies playing.
std::vector<Command> position_commands();
std::vector<Command> strategy_commands();

}  // namespace kiansom::cli::shuanglu
