#include "cli/app/shuanglu/contest_reports.h"
#include "cli/app/shuanglu/hint_report.h"
#include "cli/terminal/common/output_file.h"
#include "cli/terminal/shuanglu/commands.h"
#include "cli/terminal/shuanglu/options.h"

namespace kiansom::cli::shuanglu {
namespace {

constexpr int kDefaultHintLines = 10;

void run_list(const Arguments& arguments) {
  arguments.json() ? print_json(list_json(json_voice())) : print(list_text(voice()));
}

void run_show(const Arguments& arguments) {
  const Setting setting = setting_from(arguments, files_on_disk());
  OutputFile(arguments, "svg").save([&] { return show_svg(setting, file_voice()); });
  print_report(arguments, setting, show_text, show_json);
}

void run_moves(const Arguments& arguments) {
  const ThrowRequest request = throw_request(arguments, files_on_disk());
  print_report(arguments, moves_report(request), moves_text, moves_json);
}

void run_hint(const Arguments& arguments) {
  const HintRequest request = hint_request(arguments, files_on_disk());
  const int lines = arguments.integer("lines", 1, 100'000).value_or(kDefaultHintLines);
  const auto text = [&](const HintReport& report, const Voice& in) {
    return hint_text(report, lines, in) + assumptions_text(*request.setting.rules, in);
  };
  OutputFile picture(arguments, "svg");
  const HintReport report = hint_report(request, arguments.control());
  print_report(arguments, report, text, hint_json);
  picture.save([&] { return hint_svg(report, file_voice()); });
}

void run_odds(const Arguments& arguments) {
  const OddsRequest request = odds_request(arguments, files_on_disk());
  print_report(arguments, odds_report(request, arguments.control()), odds_text, odds_json);
}

}  // namespace

std::vector<Command> position_commands() {
  return {
      {.name = "list",
       .summary = say("List the games and the strategies."),
       .options = {json_option()},
       .examples = {"kiansom shuanglu list"},
       .run = run_list},
      {.name = "rules",
       .summary = say("Print a game's file, to read or to change into a game of your own."),
       .operands = {"VARIANT"},
       .examples = {"kiansom shuanglu rules ping > mine.toml"},
       .run =
           [](const Arguments& given) { print(game_named(given, *given.text("VARIANT")).text); }},
      {.name = "show",
       .summary = say("Draw the board."),
       .operands = {"VARIANT"},
       .options = {position_option(), {"svg", "FILE", say("save the board as SVG")}, json_option()},
       .examples = {"kiansom shuanglu show 啰赢 --svg board.svg"},
       .run = run_show},
      {.name = "moves",
       .summary = say("List the legal plays of a throw."),
       .operands = {"VARIANT"},
       .options = {position_option(), dice_option(), bear_off_option(), json_option()},
       .examples = {"kiansom shuanglu moves sanliang --dice 6,4,1"},
       .run = run_moves},
      {.name = "hint",
       .summary = say("Rank the plays of a throw, best first."),
       .operands = {"VARIANT"},
       .options = {position_option(),
                   dice_option(),
                   {"depth", "N", say("throws to look ahead (default: 2, or 1 with three dice)")},
                   {"games", "N",
                    say("also play out the best few N times, with variance reduction")},
                   {"exact", "", say("solve a bear-off")},
                   {"lines", "N", say("plays to print (default: 10; JSON has all)")},
                   bear_off_option(),
                   weights_option(),
                   {"svg", "FILE", say("save the best play as SVG")},
                   threads_option(),
                   seed_option(),
                   json_option()},
       .examples = {"kiansom shuanglu hint ping --dice 3,1"},
       .run = run_hint},
      {.name = "odds",
       .summary = say("Give the odds of the side on roll."),
       .details =
           say("--exact gives true odds for a small bear-off, and a one-sided approximation, "
               "named as one, for a larger."),
       .operands = {"VARIANT"},
       .options = {position_option(),
                   {"strategy", "NAME", say("of the side on roll (default: learned)")},
                   {"opponent", "NAME", say("of the other side (default: the same)")},
                   games_option(),
                   precision_option(),
                   {"exact", "", say("solve a bear-off")},
                   {"plain", "", say("no variance reduction: many more games, each worth less")},
                   {"match", "", say("also give the odds of a match to five")},
                   {"score", "3-1", say("the same from this score, the side on roll first")},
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
