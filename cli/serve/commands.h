#pragma once

#include "cli/terminal/common/command.h"

namespace kiansom::cli {

Command serve_command();

}  // namespace kiansom::cli
