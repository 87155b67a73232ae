#pragma once

#include "cli/terminal/common/command.h"

namespace kiansom::cli::sanliujiu {

// `kiansom sanliujiu ...`
Command commands();

}  // namespace kiansom::cli::sanliujiu
