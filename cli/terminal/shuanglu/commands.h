#pragma once

#include <vector>

#include "cli/terminal/common/command.h"

namespace kiansom::cli::shuanglu {

// The group `kiansom shuanglu`.
Command commands();

// Its members: those about one position, those that set strategies playing, and two more.
std::vector<Command> position_commands();
std::vector<Command> strategy_commands();
Command train_command();
Command play_command();

}  // namespace kiansom::cli::shuanglu
