#include <fmt/chrono.h>

#include <ctime>

#include "cli/app/common/table.h"
#include "cli/app/xingshen/fair_game.h"
#include "cli/terminal/common/conversation.h"
#include "cli/terminal/common/output_file.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/commands.h"
#include "cli/terminal/xingshen/game_keeper.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/search_options.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

void begin_fairly(Record& record, const Arguments& arguments) {
  const std::optional<int> plies = arguments.integer("opening-plies", 1, kPoints - 1);
  const std::optional<int> number = arguments.integer("opening", 1, kMostFairOpenings);
  if (plies && !number && !arguments.has("swap"))
    throw bad_input("--opening-plies needs --opening or --swap");
  if (!number) return swap_request(record, arguments, plies);
  const std::vector<FairOpening> openings =
      fair_openings(record.game(), plies.value_or(kFairOpeningPlies),
                    {.network = network_from(arguments)}, arguments.control());
  if (*number > std::ssize(openings))
    throw bad_input("there is no opening {number}: the list has {count}", *number, openings.size());
  for (const Move move : openings[*number - 1].moves) record.play(move);
  swap_request(record, arguments, 0);
}

void run_play(const Arguments& arguments) {
  Record record = game_request(arguments).record;
  if (!arguments.has("record")) {
    record.set_tag("Date", fmt::format("{:%Y-%m-%d}", fmt::localtime(std::time(nullptr))));
  }
  begin_fairly(record, arguments);
  seat_players(record, arguments);
  PlayDialogue dialogue(Session{record},
                        {.must_call = arguments.has("must-call"),
                         .seconds = arguments.number("time", 0, 3600),
                         .seed = arguments.seed_for_a_person(),
                         .analyser = analyser_options_from(arguments),
                         .control = arguments.control()},
                        voice());
  OutputFile(arguments, "save", unless_forced(arguments)).save([&] { return record_text(record); });
  GameKeeper keeper(dialogue, arguments.text("save"));
  try {
    LineEditor editor;
    print(dialogue.greeting());
    converse(dialogue, editor, keeper.orders(), [&] { keeper.update_live_file(); });
  } catch (...) {
    keeper.keep_unsaved_game();
    throw;
  }
  if (const std::optional<std::string> path = keeper.keep_unsaved_game()) {
    print_line(say("The game is kept. To go on: kiansom play --record {file}", *path));
  }
}

std::string levels_help() {
  Table table({{say(term("column", "level"))}, {say(term("column", "name"))}, {""}});
  int number = 0;
  for (const Level& level : levels()) {
    const std::string title = say(level_words(level));
    table.add_row({std::to_string(++number),
                   title == level.name ? title : fmt::format("{} {}", level.name, title),
                   say(prose(level.summary))});
  }
  return table.text();
}

}  // namespace

Command play_command() {
  return {
      .name = "play",
      .summary = say("Play 行參 against the program or another person."),
      .details = levels_help() + "\n" +
                 say("In the game, type help for hint, undo, resign, save and more."),
      .options = joined(
          {{{"level", "LEVEL", say("a name or number (default: {level})", default_level().name)},
            {"as", "SIDE", say("you play black, white, or both (default: the side to move)")},
            {"swap", "", say("the swap rule: Black's player opens for both, and White's may swap")},
            {"opening", "N", say("begin with that one of 'kiansom openings'")},
            {"opening-plies", "N",
             say("the length of either opening (default: {plies})", kFairOpeningPlies)},
            {"must-call", "", say("a capture that you do not call takes nothing")},
            {"save", "FILE", say("write the record here after every move")},
            {"force", "", say("let --save replace a file")}},
           game_options(),
           {{"time", "SECONDS",
             say("for a hint (default: 1) and for the perfect level (default: 3)")},
            {"seed", "N", say("seed of the program's choices (default: a new one)")},
            threads_option(),
            hash_option(),
            weights_option()},
           knowledge_options()}),
      .examples = {"kiansom play --level beginner", "kiansom play --swap --level strong",
                   "kiansom play --as both --rules 進階版"},
      .run = run_play};
}

}  // namespace kiansom::cli
