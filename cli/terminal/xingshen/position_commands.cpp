// The commands that need the rules and no search: show, moves, perft and rules.
#include "cli/app/common/table.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/analysis_json.h"
#include "cli/terminal/xingshen/board_picture.h"
#include "cli/terminal/xingshen/board_text.h"
#include "cli/terminal/xingshen/commands.h"
#include "cli/terminal/xingshen/game_options.h"
#include "engine/common/error.h"
#include "engine/common/file.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/rule_file.h"
#include "search/xingshen/tree/parallel_perft.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

Game game_with_picture(const Arguments& arguments) {
  Game game = game_from(arguments);
  if (const std::optional<std::string> path = arguments.text("svg"))
    write_file(*path, game_svg(game));
  return game;
}

std::string shown_text(const Game& game) {
  return fmt::format("{}\nPosition: {}\n", game_text(game), position_text(game.position()));
}

void run_show(const Arguments& arguments) {
  const Game game = game_with_picture(arguments);
  if (arguments.json()) return print_json(game_json(game));
  print(shown_text(game));
}

void run_moves(const Arguments& arguments) {
  const Game game = game_with_picture(arguments);
  if (arguments.json()) return print_json(moves_json(game));
  std::vector<Move> moves = game.legal_moves();
  sort_by_text(moves);
  print_line("{}\n{} legal move{}", shown_text(game), moves.size(), moves.size() == 1 ? "" : "s");
  std::vector<Move> quiet;
  for (const Move move : moves) {
    const std::string captures = captures_text(game.rules(), game.position(), move);
    if (captures.empty()) {
      quiet.push_back(move);
    } else {
      print_line("  {:<10} {}", move_text(move), captures);
    }
  }
  constexpr std::size_t kMovesToALine = 12;
  for (std::size_t first = 0; first < quiet.size(); first += kMovesToALine) {
    print_line("  {}", moves_text(std::span(quiet).subspan(
                           first, std::min(kMovesToALine, quiet.size() - first))));
  }
}

void run_perft(const Arguments& arguments) {
  constexpr int kMaxPerftDepth = 30;
  const Game game = game_from(arguments);
  const std::optional<int> depth = arguments.integer("depth", 0, kMaxPerftDepth);
  if (!depth) throw InputError("--depth is missing; try --depth 5");
  const Control control = arguments.control();
  const Stopwatch stopwatch;
  const std::optional<std::uint64_t> nodes =
      parallel_perft(game.rules(), game.position(), *depth, control);
  const double seconds = stopwatch.seconds();
  if (!nodes) throw std::runtime_error("stopped before the count was complete");
  if (arguments.json()) {
    return print_json({{"rules", game.rules().name()},
                       {"position", position_text(game.position())},
                       {"depth", *depth},
                       {"nodes", *nodes},
                       {"seconds", seconds},
                       {"threads", control.threads}});
  }
  print_line("{} move sequences of {} plies, counted in {} ({:.0f} M a second).",
             format_count(*nodes), *depth, format_duration(seconds),
             static_cast<double>(*nodes) / std::max(seconds, 1e-9) / 1e6);
}

void run_rules(const Arguments& arguments) {
  if (const std::optional<std::string> name = arguments.text("NAME")) {
    const Rules rules = load_rules(*name);
    if (arguments.json()) return print_json({{"name", rules.name()}, {"toml", rules_toml(rules)}});
    return print(rules_toml(rules));
  }
  Table table({{"name"}, {"taⁿ"}, {"thoa"}, {"kòng"}, {""}});
  Json list = Json::array();
  for (const Rules& rules : builtin_rules()) {
    const RuleChoices& choices = rules.choices();
    const RuleNames& names = rules.names();
    table.add_row({names.name, lines_text(choices.tan), lines_text(choices.thoa),
                   lines_text(choices.kong), names.description});
    list.push_back({{"name", names.name},
                    {"aliases", names.aliases},
                    {"description", names.description},
                    {"tan", lines_text(choices.tan)},
                    {"thoa", lines_text(choices.thoa)},
                    {"kong", lines_text(choices.kong)}});
  }
  if (arguments.json()) return print_json({{"rules", list}});
  print_line("{}\nFor house rules, save one with 'kiansom rules standard > mine.toml' and edit it.",
             table.text());
}

}  // namespace

Command show_command() {
  return {.name = "show",
          .summary = "Draw a position, or save it for printing.",
          .options = joined({game_options(), {svg_option("the position"), json_option()}}),
          .examples = {"kiansom show --svg empty-board.svg"},
          .run = run_show};
}

Command moves_command() {
  return {.name = "moves",
          .summary = "List the legal moves, and what each takes.",
          .options = joined({game_options(), {svg_option("the position"), json_option()}}),
          .examples = {R"(kiansom moves --moves "a7 d7 b6 g1")"},
          .run = run_moves};
}

Command perft_command() {
  return {
      .name = "perft",
      .summary = "Count the move sequences of a given length.",
      .details = "The repetition and 100-ply rules are ignored.",
      .options = joined(
          {game_options(), {{"depth", "PLIES", "their length"}, threads_option(), json_option()}}),
      .examples = {"kiansom perft --rules da-san-qi --depth 6"},
      .run = run_perft};
}

Command rules_command() {
  return {.name = "rules",
          .summary = "List the rule sets, or print one as a file to edit.",
          .operands = {"[NAME]"},
          .options = {json_option()},
          .examples = {"kiansom rules", "kiansom rules expert"},
          .run = run_rules};
}

}  // namespace kiansom::cli
