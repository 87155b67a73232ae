#include <string>
#include <vector>

#include "cli/serve/commands.h"
#include "cli/terminal/common/command.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/help/commands.h"
#include "cli/terminal/sanliujiu/commands.h"
#include "cli/terminal/shuanglu/commands.h"
#include "cli/terminal/xingshen/commands.h"
#include "cli/terminal/xingshen/match/commands.h"

namespace kiansom::cli {
namespace {

void describe_commands(Command& root) {
  root = {
      .name = "kiansom",
      .summary = say("An engine and solver for three old games: 行參, 三六九 and 双陆."),
      .details = say(
          "With --dry-run before it, a command checks the names of its options and does nothing."),
      .examples = {R"(kiansom analyse --moves "d6 b4" --time 2)"}};
  root.subcommands = {
      analyse_command(), advise_command(),    play_command(),        puzzle_command(),
      sheet_command(),   review_command(),    repertoire_command(),  openings_command(),
      serve_command(),   api_command(),       show_command(),        moves_command(),
      rules_command(),   tablebase_command(), solve_command(),       book_command(),
      study_command(),   perft_command(),     bench_command(),       train_command(),
      match_command(),   uci_command(),       sanliujiu::commands(), shuanglu::commands()};
  root.subcommands.push_back(completion_command(root));
  root.subcommands.push_back(manual_command(root, KIANSOM_VERSION));
  root.subcommands.push_back(
      {.name = "version",  // names match whatever their punctuation, so this is --version too
       .summary = say("Print the version."),
       .examples = {"kiansom --version"},
       .run = [](const Arguments&) { print_line("kiansom " KIANSOM_VERSION); }});
}

}  // namespace
}  // namespace kiansom::cli

int main(int argc, char** argv) {
  return kiansom::cli::run_command_line(kiansom::cli::describe_commands,
                                        std::vector<std::string>(argv + 1, argv + argc));
}
