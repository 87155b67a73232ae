// The subcommands of `book` that write proofs for other programs.
#pragma once

#include "cli/terminal/common/command.h"

namespace kiansom::cli {

Command book_export_command();
Command book_certify_command();

}  // namespace kiansom::cli
