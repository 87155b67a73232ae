#include <fmt/chrono.h>

#include <ctime>

#include "cli/app/common/sampling.h"
#include "cli/app/common/table.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/play/commands.h"
#include "cli/terminal/xingshen/play/play_session.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/common/error.h"
#include "engine/common/file.h"
#include "engine/xingshen/notation.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

// A resumed game keeps its players, unless the options say otherwise.
void seat_players(Record& record, const Arguments& arguments) {
  constexpr std::size_t kBoth = 2;
  const auto level_at = [&](Side side) {
    return level_of_player(record.tag(side_name(side)).value_or(""));
  };
  const Level* black = level_at(Side::kBlack);
  const Level* white = level_at(Side::kWhite);
  const bool has_players = record.tag("Black") && record.tag("White");
  const std::size_t as_recorded = white != nullptr   ? 0
                                  : black != nullptr ? 1
                                  : has_players && !arguments.has("level")
                                      ? kBoth
                                      : static_cast<std::size_t>(record.game().position().side);
  const std::size_t person =
      arguments.choice("as", {"black", "white", "both"}).value_or(as_recorded);
  if (person == kBoth && arguments.has("level")) {
    throw InputError("with --as both the program does not play, so it has no --level");
  }
  const Level* level = white != nullptr ? white : black != nullptr ? black : &default_level();
  if (const std::optional<std::string> name = arguments.text("level")) level = &find_level(*name);

  for (const Side side : {Side::kBlack, Side::kWhite}) {
    const std::string tag(side_name(side));
    if (person != kBoth && person != static_cast<std::size_t>(side)) {
      record.set_tag(tag, player_name(*level));
    } else if (!record.tag(tag) || level_at(side) != nullptr) {
      record.set_tag(tag, "Player");
    }
  }
}

void run_play(const Arguments& arguments) {
  Record record = record_from(arguments);
  if (!arguments.has("record")) {
    record.set_tag("Date", fmt::format("{:%Y-%m-%d}", fmt::localtime(std::time(nullptr))));
  }
  seat_players(record, arguments);
  PlaySettings settings{.must_call = arguments.has("must-call"),
                        .save_path = arguments.text("save"),
                        .seconds = arguments.number("time", 0, 3600),
                        // A person must not meet the same game every time.
                        .seed = arguments.seed_for_a_person(),
                        .analyser = analyser_options_from(arguments),
                        .control = arguments.control()};
  if (settings.save_path) {
    write_file(*settings.save_path, record_text(record),
               arguments.has("force") ? IfExists::kReplace : IfExists::kRefuse);
  }
  play_in_terminal(std::move(record), std::move(settings));
}

std::string levels_help() {
  Table table({{"level"}, {"name"}, {""}});
  int number = 0;
  for (const Level& level : levels()) {
    table.add_row({std::to_string(++number), std::string(level.name), std::string(level.summary)});
  }
  return table.text();
}

}  // namespace

Command play_command() {
  return {
      .name = "play",
      .summary = "Play 行參 against the program or another person.",
      .details = levels_help() + "\nIn the game, type help for hint, undo, resign, save and more.",
      .options = joined(
          {{{"level", "LEVEL", fmt::format("a name or number (default: {})", default_level().name)},
            {"as", "SIDE", "you play black, white, or both (default: the side to move)"},
            {"must-call", "", "a capture that you do not call takes nothing"},
            {"save", "FILE", "write the record here after every move"},
            {"force", "", "let --save replace a file"}},
           game_options(),
           {{"time", "SECONDS", "for a hint (default: 1) and for the perfect level (default: 3)"},
            {"seed", "N", "seed of the program's choices (default: a new one)"},
            threads_option(),
            hash_option(),
            weights_option(),
            {"no-book", "", "do not use the opening book"},
            {"no-tables", "", "do not use the endgame tables"},
            tables_option()}}),
      .examples = {"kiansom play --level beginner", "kiansom play --as both --rules 進階版"},
      .run = run_play};
}

}  // namespace kiansom::cli
