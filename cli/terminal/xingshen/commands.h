// The commands of 行參, which stand at the top level.
#pragma once

#include "cli/terminal/common/command.h"

namespace kiansom::cli {

Command analyse_command();
Command advise_command();
Command play_command();
Command puzzle_command();
Command sheet_command();
Command review_command();
Command repertoire_command();
Command openings_command();
Command show_command();
Command moves_command();
Command perft_command();
Command rules_command();
Command bench_command();
Command tablebase_command();
Command solve_command();
Command book_command();
Command study_command();
Command train_command();

}  // namespace kiansom::cli
