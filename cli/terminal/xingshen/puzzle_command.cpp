#include "cli/app/xingshen/puzzle_dialogue.h"
#include "cli/terminal/common/conversation.h"
#include "cli/terminal/common/output_file.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/commands.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/search_options.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

void print_puzzles(const Arguments& arguments) {
  PuzzleSet set{puzzle_request(arguments)};
  const Control control = arguments.control();
  OutputFile picture(arguments, "svg");
  for (PuzzleSetter setter(analyser_options_from(arguments)); set.add_next(setter, control);) {
  }
  if (!set.puzzles.empty()) picture.save([&] { return puzzles_svg(set, file_voice()); });
  arguments.json() ? print_json(puzzles_json(set)) : print(puzzles_text(set, voice()));
}

void run_puzzle(const Arguments& arguments) {
  if (arguments.has("print") || arguments.has("svg") || arguments.json())
    return print_puzzles(arguments);
  PuzzleRequest request = puzzle_request(arguments);
  request.seed = arguments.seed_for_a_person();
  PuzzleDialogue dialogue(std::move(request), analyser_options_from(arguments), arguments.control(),
                          voice());
  LineEditor editor;
  print_line(
      say("In each puzzle just one first move wins in time. Type it, or hint, answer or quit."));
  converse(dialogue, editor);
  print_line("\n" + say(dialogue.score()));
}

}  // namespace

Command puzzle_command() {
  return {.name = "puzzle",
          .aliases = {"puzzles"},
          .summary = say("Solve or print positions with one proven winning move."),
          .details =
              say("A puzzle's depth is the number of moves that the winner needs against the best "
                  "defence."),
          .options = {rules_option(),
                      {"depth", "MOVES",
                       say("1 to {depth} (default: rising from 1 to 3)", kMaxPuzzleDepth)},
                      {"count", "N", say("how many puzzles (default: 6)")},
                      {"print", "", say("print them with their answers, instead of asking")},
                      {"svg", "FILE", say("save a sheet to print as SVG")},
                      {"seed", "N", say("which puzzles (default: 1 when printing, else new ones)")},
                      no_tables_option(),
                      tables_option(),
                      json_option()},
          .examples = {"kiansom puzzle --depth 2", "kiansom puzzle --seed 7 --svg puzzles.svg"},
          .run = run_puzzle};
}

}  // namespace kiansom::cli
