// The commands that need the rules and no search: show, moves, perft and rules.
#include "cli/app/common/table.h"
#include "cli/app/xingshen/analysis_json.h"
#include "cli/app/xingshen/board_picture.h"
#include "cli/app/xingshen/board_text.h"
#include "cli/terminal/common/output_file.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/commands.h"
#include "cli/terminal/xingshen/game_options.h"
#include "engine/common/error.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/rule_file.h"
#include "search/xingshen/tree/parallel_perft.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

std::vector<Option> picture_options() {
  return joined(
      {game_options(), {{"svg", "FILE", say("save the position as SVG")}, json_option()}});
}

Game game_with_picture(const Arguments& arguments) {
  Game game = game_from(arguments);
  OutputFile(arguments, "svg").save([&] { return game_svg(game, file_voice()); });
  return game;
}

std::string shown_text(const Game& game) {
  return game_text(game, voice()) + "\n" + position_line(game, voice());
}

void run_show(const Arguments& arguments) {
  const Game game = game_with_picture(arguments);
  if (arguments.json()) return print_json(game_json(game));
  print(shown_text(game));
}

void run_moves(const Arguments& arguments) {
  const Game game = game_with_picture(arguments);
  if (arguments.json()) return print_json(moves_json(game));
  print(shown_text(game) + "\n" + legal_moves_text(game, voice()));
}

void run_perft(const Arguments& arguments) {
  constexpr int kMaxPerftDepth = 30;
  const Game game = game_from(arguments);
  const std::optional<int> depth = arguments.integer("depth", 0, kMaxPerftDepth);
  if (!depth) throw bad_input("--depth is missing; try --depth 5");
  const Control control = arguments.control();
  const Stopwatch stopwatch;
  const std::optional<std::uint64_t> nodes =
      parallel_perft(game.rules(), game.position(), *depth, control);
  const double seconds = stopwatch.seconds();
  if (!nodes) throw Failure(phrase("stopped before the count was complete"));
  if (arguments.json()) {
    return print_json({{"rules", game.rules().name()},
                       {"position", position_text(game.position())},
                       {"depth", *depth},
                       {"nodes", *nodes},
                       {"seconds", seconds},
                       {"threads", control.threads}});
  }
  const double rate = static_cast<double>(*nodes) / std::max(seconds, 1e-9);
  print_line(
      say("{nodes} move sequences of {depth} plies, counted in {time} ({millions} M a second).",
          format_count(*nodes), *depth, duration_words(seconds), format_fixed(rate / 1e6, 0)));
}

void run_rules(const Arguments& arguments) {
  if (const std::optional<std::string> name = arguments.text("NAME")) {
    const Rules rules = load_rules(*name);
    if (arguments.json()) return print_json({{"name", rules.name()}, {"toml", rules_toml(rules)}});
    return print(rules_toml(rules));
  }
  Table table({{say(term("column", "name"))},
               {say(call_words(CallKind::kTan))},
               {say(call_words(CallKind::kThoa))},
               {say(call_words(CallKind::kKong))},
               {""}});
  Json list = Json::array();
  for (const Rules& rules : builtin_rules()) {
    const RuleChoices& choices = rules.choices();
    const RuleNames& names = rules.names();
    table.add_row({names.name, say(lines_words(choices.tan)), say(lines_words(choices.thoa)),
                   say(lines_words(choices.kong)), say(prose(names.description))});
    list.push_back({{"name", names.name},
                    {"aliases", names.aliases},
                    {"description", json_voice()(prose(names.description))},
                    {"tan", lines_text(choices.tan)},
                    {"thoa", lines_text(choices.thoa)},
                    {"kong", lines_text(choices.kong)}});
  }
  if (arguments.json()) return print_json({{"rules", list}});
  print_line(
      table.text() + "\n" +
      say("For house rules, save one with 'kiansom rules standard > mine.toml' and edit it."));
}

}  // namespace

Command show_command() {
  return {.name = "show",
          .summary = say("Draw a position, or save it for printing."),
          .options = picture_options(),
          .examples = {"kiansom show --svg empty-board.svg"},
          .run = run_show};
}

Command moves_command() {
  return {.name = "moves",
          .summary = say("List the legal moves, and what each takes."),
          .options = picture_options(),
          .examples = {R"(kiansom moves --moves "a7 d7 b6 g1")"},
          .run = run_moves};
}

Command perft_command() {
  return {.name = "perft",
          .summary = say("Count the move sequences of a given length."),
          .details = say("The repetition and 100-ply rules are ignored."),
          .options =
              joined({game_options(),
                      {{"depth", "PLIES", say("their length")}, threads_option(), json_option()}}),
          .examples = {"kiansom perft --rules da-san-qi --depth 6"},
          .run = run_perft};
}

Command rules_command() {
  return {.name = "rules",
          .summary = say("List the rule sets, or print one as a file to edit."),
          .operands = {"[NAME]"},
          .options = {json_option()},
          .examples = {"kiansom rules", "kiansom rules expert"},
          .run = run_rules};
}

}  // namespace kiansom::cli
