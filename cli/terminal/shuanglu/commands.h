#pragma once

#include "cli/terminal/common/command.h"

namespace kiansom::cli::shuanglu {

// The group `kiansom shuanglu`.
Command commands();

// The two of its members that keep files.
void run_play(const Arguments& arguments);
void run_train(const Arguments& arguments);

}  // namespace kiansom::cli::shuanglu
