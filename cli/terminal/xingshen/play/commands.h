// The commands for people who play and learn 行參.
#pragma once

#include "cli/terminal/common/command.h"

namespace kiansom::cli {

Command play_command();
Command puzzle_command();
Command review_command();

}  // namespace kiansom::cli
