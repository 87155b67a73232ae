#include "cli/app/common/prose.h"
#include "cli/app/xingshen/drill_dialogue.h"
#include "cli/app/xingshen/fair_game.h"
#include "cli/app/xingshen/repertoire_report.h"
#include "cli/terminal/common/conversation.h"
#include "cli/terminal/common/output_file.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/commands.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/common/error.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

void run_repertoire(const Arguments& arguments) {
  if (arguments.has("drill") && arguments.json())
    throw bad_input("give {one} or {other}, not both", "--drill", "--json");
  const std::uint64_t seed = arguments.seed_for_a_person();
  const Control control = arguments.control();
  OutputFile file(arguments, "save", unless_forced(arguments));
  Analyser analyser(analyser_options_from(arguments));
  const Repertoire repertoire =
      repertoire_request(game_from(arguments), arguments, analyser, control);
  clear_status();
  warn_of(repertoire.remarks);
  file.save([&] { return repertoire_record(repertoire, file_voice()); });
  if (const std::optional<std::string> path = arguments.text("save"))
    warn(say("each line is a game of {file}; open one with --record and --game", *path));
  if (arguments.json()) return print_json(repertoire_json(repertoire, json_voice()));
  if (!arguments.has("drill")) return print(repertoire_text(repertoire, voice()));

  print(paragraph(say(repertoire_words(repertoire))));
  print_line(say("Type each move of your lines, or hint or quit."));
  DrillDialogue dialogue(repertoire, analyser, seed, control, voice());
  LineEditor editor;
  converse(dialogue, editor);
  print("\n" + dialogue.score());
}

void run_openings(const Arguments& arguments) {
  const OpeningList list =
      openings_request(game_from(arguments), arguments,
                       {.use_book = !arguments.has("no-book"), .network = network_from(arguments)},
                       arguments.control());
  warn_of(list.remarks);
  arguments.json() ? print_json(openings_json(list, json_voice()))
                   : print(openings_text(list, voice()));
}

}  // namespace

Command repertoire_command() {
  return {.name = "repertoire",
          .summary = say("Print, save or drill the fewest opening lines that meet every reply."),
          .details = say("The side that wins gets proven moves, and the side that loses its "
                         "toughest tries. Beyond the book, the proofs need the endgame tables."),
          .options =
              joined({{{"as", "SIDE", say("you play black or white (default: the side to move)")},
                       {"plies", "N",
                        say("how far, from 1 to {most} (default: {plies})", kMaxRepertoirePlies,
                            kUsualRepertoirePlies)},
                       {"drill", "", say("practise the lines against the program")},
                       {"save", "FILE", say("save them as a record, with a game for each")},
                       {"force", "", say("let --save replace a file")}},
                      game_options(),
                      {{"seed", "N", say("seed of the program's choices (default: a new one)")},
                       threads_option(),
                       hash_option(),
                       weights_option(),
                       no_tables_option(),
                       tables_option(),
                       json_option()}}),
          .examples = {"kiansom repertoire --as black --plies 3",
                       "kiansom repertoire --as white --plies 4 --drill"},
          .run = run_repertoire};
}

Command openings_command() {
  return {
      .name = "openings",
      .summary = say("List the most nearly level openings, for a fair game."),
      .details = say("Proven draws come first. To use them, see 'play --opening' and "
                     "'match --openings'."),
      .options = joined(
          {{{"plies", "N", say("the length of an opening (default: {plies})", kFairOpeningPlies)},
            {"count", "N", say("how many, up to {most} (default: 10)", kMostFairOpenings)}},
           game_options(),
           {weights_option(), no_book_option(), json_option()}}),
      .examples = {"kiansom openings", "kiansom openings --plies 5 --count 20"},
      .run = run_openings};
}

}  // namespace kiansom::cli
