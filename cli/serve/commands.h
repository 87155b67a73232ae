#pragma once

#include "cli/terminal/common/command.h"

namespace kiansom::cli {

Command serve_command();
Command api_command();

}  // namespace kiansom::cli
