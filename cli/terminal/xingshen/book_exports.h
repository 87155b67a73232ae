// The subcommands of `book` that count its proofs, or write them for other programs.
#pragma once

#include "cli/terminal/common/command.h"

namespace kiansom::cli {

Command book_stats_command();
Command book_export_command();
Command book_certify_command();

}  // namespace kiansom::cli
