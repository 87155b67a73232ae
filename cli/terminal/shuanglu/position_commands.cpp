#include "cli/terminal/common/output_file.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/shuanglu/board.h"
#include "cli/terminal/shuanglu/commands.h"
#include "cli/terminal/shuanglu/options.h"
#include "cli/terminal/shuanglu/report_text.h"
#include "cli/terminal/shuanglu/reports.h"
#include "engine/shuanglu/rules_file.h"
#include "search/common/simulation.h"
#include "search/shuanglu/expectimax.h"

namespace kiansom::cli::shuanglu {
namespace {

constexpr int kDefaultHintLines = 10;

void run_show(const Arguments& arguments) {
  const Setting setting(game_request(arguments));
  OutputFile(arguments, "svg").save([&] { return position_svg(setting); });
  print_report(arguments, show_report(setting), [&](const Json& report) {
    const std::string id = report.contains("gnubg_id")
                               ? "\nPosition ID: " + report["gnubg_id"].get<std::string>()
                               : "";
    return fmt::format("{}\n\n{}\nPosition: {}{}\n{}{}", game_title(report),
                       board_text({setting.start.position}), report["position"].get<std::string>(),
                       id, result_text(report), assumptions_text(report));
  });
}

void run_hint(const Arguments& arguments) {
  const Setting setting(game_request(arguments));
  const HintRequest request{
      .dice = arguments.text("dice").value_or(""),
      .depth = arguments.integer("depth", 0, kMaxDepth),
      .games = static_cast<std::uint64_t>(arguments.count("games", 1, kMaxGames).value_or(0)),
      .exact = arguments.has("exact"),
      .seed = arguments.seed()};
  const int lines = arguments.integer("lines", 1, 100'000).value_or(kDefaultHintLines);
  OutputFile picture(arguments, "svg");
  const Json report = hint_report(setting, request, arguments.control());
  print_report(arguments, report,
               [&](const Json&) { return hint_text(report, lines) + assumptions_text(report); });
  picture.save([&] { return hint_svg(setting, report); });
}

void run_odds(const Arguments& arguments) {
  OddsRequest request{.strategy = arguments.text("strategy"),
                      .opponent = arguments.text("opponent"),
                      .sampling = sampling_from(arguments),
                      .exact = arguments.has("exact"),
                      .plain = arguments.has("plain"),
                      .score = arguments.text("score")};
  if (arguments.has("match") && !request.score) request.score = "0-0";
  print_report(arguments,
               odds_report(Setting(game_request(arguments)), request, arguments.control()),
               odds_text);
}

}  // namespace

std::vector<Command> position_commands() {
  return {
      {.name = "list",
       .summary = "List the games and the strategies.",
       .options = {json_option()},
       .examples = {"kiansom shuanglu list"},
       .run = [](const Arguments& given) { print_report(given, list_report(), list_text); }},
      {.name = "rules",
       .summary = "Print a game's file, to read or to change into a game of your own.",
       .operands = {"VARIANT"},
       .examples = {"kiansom shuanglu rules ping > mine.toml"},
       .run = [](const Arguments& given) { print(rules_text(*given.text("VARIANT"))); }},
      {.name = "show",
       .summary = "Draw the board.",
       .operands = {"VARIANT"},
       .options = {position_option(), svg_option("the board"), json_option()},
       .examples = {"kiansom shuanglu show 啰赢 --svg board.svg"},
       .run = run_show},
      {.name = "moves",
       .summary = "List the legal plays of a throw.",
       .operands = {"VARIANT"},
       .options = {position_option(), dice_option(), bear_off_option(), json_option()},
       .examples = {"kiansom shuanglu moves sanliang --dice 6,4,1"},
       .run =
           [](const Arguments& given) {
             const Setting setting(game_request(given));
             print_report(given, moves_report(setting, given.text("dice").value_or("")),
                          moves_text);
           }},
      {.name = "hint",
       .summary = "Rank the plays of a throw, best first.",
       .operands = {"VARIANT"},
       .options = {position_option(),
                   dice_option(),
                   {"depth", "N", "throws to look ahead (default: 2, or 1 with three dice)"},
                   {"games", "N", "also play out the best few N times, with variance reduction"},
                   {"exact", "", "solve a bear-off"},
                   {"lines", "N", "plays to print (default: 10; JSON has all)"},
                   bear_off_option(),
                   weights_option(),
                   svg_option("the best play"),
                   threads_option(),
                   seed_option(),
                   json_option()},
       .examples = {"kiansom shuanglu hint ping --dice 3,1"},
       .run = run_hint},
      {.name = "odds",
       .summary = "Give the odds of the side on roll.",
       .details = "--exact gives true odds for a small bear-off, and a one-sided approximation, "
                  "named as one,\nfor a larger.",
       .operands = {"VARIANT"},
       .options = {position_option(),
                   {"strategy", "NAME", "of the side on roll (default: learned)"},
                   {"opponent", "NAME", "of the other side (default: the same)"},
                   games_option(),
                   precision_option(),
                   {"exact", "", "solve a bear-off"},
                   {"plain", "", "no variance reduction: many more games, each worth less"},
                   {"match", "", "also give the odds of a match to five"},
                   {"score", "3-1", "the same from this score, the side on roll first"},
                   bear_off_option(),
                   weights_option(),
                   threads_option(),
                   seed_option(),
                   json_option()},
       .examples = {"kiansom shuanglu odds ping --match",
                    R"(kiansom shuanglu odds ping --position "6:2,3:1 / 5:1,2:2" --exact)"},
       .run = run_odds}};
}

}  // namespace kiansom::cli::shuanglu
