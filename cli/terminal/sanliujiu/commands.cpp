#include "cli/terminal/sanliujiu/commands.h"

#include <chrono>
#include <filesystem>
#include <list>
#include <thread>
#include <utility>

#include "cli/app/sanliujiu/board_pages.h"
#include "cli/app/sanliujiu/board_svg.h"
#include "cli/app/sanliujiu/compare.h"
#include "cli/app/sanliujiu/narration.h"
#include "cli/app/sanliujiu/play_dialogue.h"
#include "cli/app/sanliujiu/sensitivity_report.h"
#include "cli/app/sanliujiu/show.h"
#include "cli/app/sanliujiu/strategy_report.h"
#include "cli/terminal/common/conversation.h"
#include "cli/terminal/common/output_file.h"
#include "cli/terminal/common/terminal.h"
#include "engine/common/error.h"
#include "engine/common/printable.h"

namespace kiansom::cli::sanliujiu {
namespace {

ChosenGame game_of(const Arguments& arguments) {
  ChosenGame game = chosen_game_file(arguments);
  if (const Message doubt = earlier_board_words(arguments, game); !doubt.empty()) warn(say(doubt));
  return game;
}

// The first page goes to the file that is named, and the rest beside it: board-2.svg and so on.
void save_board(const Arguments& arguments, const Rules& rules) {
  const std::optional<std::size_t> paper = arguments.choice("paper", {"A4", "A3"});
  const std::optional<std::string> name = arguments.text("board");
  if (paper && !name) throw bad_input("--paper is for --board");
  if (!name) return;
  const BoardPages board = board_pages(
      rules, paper ? std::optional(static_cast<Paper>(*paper)) : std::nullopt, file_voice());
  const std::filesystem::path first = *name;
  if (std::error_code ignored; board.pages.size() > 1 && is_other(status(first, ignored))) {
    throw bad_input("this board takes {count} pages, so --board must name an ordinary file",
                    board.pages.size());
  }
  std::list<AtomicFile> files;
  std::vector<std::string> names;
  for (const std::string& page : board.pages) {
    const std::string numbered =
        fmt::format("{}-{}{}", first.stem().string(), names.size() + 1, first.extension().string());
    names.push_back(names.empty() ? *name : (first.parent_path() / numbered).string());
    files.emplace_back(names.back()).write(page);
  }
  for (AtomicFile& file : files) file.commit();
  warn(say("print {files} at full size on {paper}; the cells are then at least {size} mm apart",
           listed(names), board.paper == Paper::kA4 ? "A4" : "A3",
           static_cast<int>(board.cell_millimetres)));
}

void run_list(const Arguments& arguments) {
  arguments.json() ? print_json(list_json(json_voice())) : print(list_text(voice()));
}

void run_show(const Arguments& arguments) {
  if (arguments.has("toml")) {
    for (const char* other : {"json", "svg", "board", "paper", "option", "players", "position"}) {
      if (!arguments.has(other)) continue;
      throw bad_input("--toml prints the whole file, so it takes no {option}",
                      arguments.label(other));
    }
    return print(printable_lines(game_named(arguments, *arguments.text("VARIANT")).text));
  }
  const Rules rules = game_of(arguments).rules;
  const Position position = chosen_start(arguments, rules);
  save_board(arguments, rules);
  OutputFile(arguments, "svg").save([&] { return sheet_svg(rules, position, file_voice()); });
  if (arguments.json()) return print_json(show_json(rules, json_voice()));
  print(show_text(rules, voice()));
  if (arguments.has("position")) print('\n' + progress_text(rules, position, voice()));
}

void run_odds(const Arguments& arguments) {
  const OddsRequest request = odds_request(game_of(arguments), arguments);
  if (arguments.has("exact") && (arguments.has("games") || arguments.has("precision"))) {
    warn(say("--exact plays no games; --games and --precision are not used"));
  }
  OutputFile picture(arguments, "svg");
  const OddsReport report = find_odds(request, arguments.control());
  arguments.json() ? print_json(odds_json(report, json_voice()))
                   : print(odds_text(report, voice()));
  picture.save([&] { return odds_svg(report, file_voice()); });
}

void run_compare(const Arguments& arguments) {
  if (arguments.json() && arguments.has("csv")) throw bad_input("choose --json or --csv, not both");
  const ComparisonRequest request = comparison_request(arguments);
  OutputFile picture(arguments, "svg");
  const Comparison comparison = compare_games(request, arguments.control());
  if (arguments.json()) {
    print_json(comparison_json(comparison, json_voice()));
  } else {
    print(arguments.has("csv") ? comparison_csv(comparison, file_voice())
                               : comparison_text(comparison, voice()));
  }
  picture.save([&] { return comparison_svg(comparison, file_voice()); });
}

void run_sensitivity(const Arguments& arguments) {
  if (arguments.json() && arguments.has("csv")) throw bad_input("choose --json or --csv, not both");
  const OddsRequest request = sensitivity_request(game_of(arguments), arguments);
  OutputFile picture(arguments, "svg");
  const SensitivityReport report = study_readings(request, arguments.control());
  if (arguments.json()) {
    print_json(sensitivity_json(report, json_voice()));
  } else {
    print(arguments.has("csv") ? sensitivity_csv(report, file_voice())
                               : sensitivity_text(report, voice()));
  }
  picture.save([&] { return sensitivity_svg(report, file_voice()); });
}

void run_strategy(const Arguments& arguments) {
  const StrategyRequest request = strategy_request(game_of(arguments).rules, arguments);
  const StrategyReport report = study_strategy(request, arguments.control());
  arguments.json() ? print_json(strategy_json(report, json_voice()))
                   : print(strategy_text(report, voice()));
}

void run_play(const Arguments& arguments) {
  const bool watching = arguments.has("watch") || arguments.json();
  if (watching && arguments.has("seat"))
    throw bad_input("with --watch or --json nobody takes a --seat");
  const double pause = arguments.number("pause", 0, 10).value_or(0);
  PlayRequest request = play_request(game_of(arguments).rules, arguments, !watching);
  if (!watching) request.seed = arguments.seed_for_a_person();
  if (!arguments.json()) request.control.stop = &catch_interrupt();
  Session session(std::move(request));
  if (arguments.json()) {
    while (!session.state().over) session.act({Action::Kind::kProgramThrow});
    return print_json(session_json(session, json_voice()));
  }
  PlayDialogue dialogue(std::move(session), voice(),
                        {.threads = hardware_threads(), .stop = &catch_interrupt()});
  LineEditor editor;
  print(dialogue.opening());
  bool began = false;
  const auto wait = [&] {
    if (!watching || !std::exchange(began, true)) return;
    for (const Stopwatch clock; clock.seconds() < pause && !editor.interrupted();) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
  };
  if (!converse(dialogue, editor, {}, wait)) print(dialogue.parting());
}

Option hold_option() {
  return {"hold", "SEAT=W0,W1,...",
          say("a seat's weights for hiding 0, 1, ... stones; SEAT is from 1, or 'all' (default: "
              "equal weights)"),
          true};
}

Option max_states_option(std::size_t usual = kDefaultMaxStates) {
  return {"max-states", "N",
          say("the most positions to solve (default: {count})", format_count(usual))};
}

// `others`, with the options that pick a game and a position, and --json.
std::vector<Option> game_options(std::vector<Option> others) {
  others.insert(
      others.begin(),
      {{"option", "NAME", say("another board, ending or reading, as 'show' lists them"), true},
       {"players", "N", say("the number of players, where the game allows several")},
       {"position", "TEXT",
        say("each seat's step or cell in mid-game, such as \"5:owes=2 5 3\"")}});
  others.push_back(json_option());
  return others;
}

// `others`, with the options that say how odds are found.
std::vector<Option> method_options(std::vector<Option> others) {
  others.insert(others.end(), {{"games", "N", say("simulate this many games")},
                               precision_option(),
                               hold_option(),
                               max_states_option(),
                               seed_option(),
                               threads_option(),
                               {"svg", "FILE", say("save a bar chart as SVG")}});
  return others;
}

std::string variant_help() {
  return say(
      "VARIANT is an id from 'kiansom sanliujiu list', a Chinese name in either script, or a TOML "
      "file.");
}

Command show_command() {
  return {.name = "show",
          .summary = say("Tell a game's rules and assumptions, and draw its board."),
          .details = variant_help(),
          .operands = {"VARIANT"},
          .options = game_options(
              {{"svg", "FILE", say("save a page with the board and the routes as SVG")},
               {"board", "FILE",
                say("save the board as SVG, large enough to play on; any further pages get -2, -3 "
                    "and so on in their names")},
               {"paper", "SIZE",
                say("A4 or A3, for --board (default: the one that needs fewer pages)")},
               {"toml", "", say("print the game's file, to copy and change")}}),
          .examples = {"kiansom sanliujiu show 坐朝 --svg zuochao.svg",
                       "kiansom sanliujiu show tianwang --board board.svg --paper A4",
                       "kiansom sanliujiu show fengguan --toml > my-village.toml"},
          .run = run_show};
}

Command odds_command() {
  return {.name = "odds",
          .summary = say("Each seat's chance of winning, and whether the game is fair."),
          .details = variant_help() + '\n' +
                     say("By default it simulates {count} games.", format_count(kDefaultGames)),
          .operands = {"VARIANT"},
          .options = game_options(
              method_options({{"exact", "", say("solve the game instead of simulating it")}})),
          .examples = {"kiansom sanliujiu odds denggao-chaosheng --exact",
                       "kiansom sanliujiu odds fengguan --hold 1=0,1,1,1 --precision 0.1%",
                       "kiansom sanliujiu odds chuchuzhan --position \"5:owes=2 5 3\""},
          .run = run_odds};
}

Command compare_command() {
  return {
      .name = "compare",
      .summary = say("The odds of all games, or of those named, in one table."),
      .details = variant_help() + '\n' +
                 say("By default each game is solved exactly, or simulated if it is too large."),
      .operands = {"[VARIANT...]"},
      .options = method_options({{"all-options", "", say("add a row for each option of each game")},
                                 {"sort", "ORDER", say("listed, gap or length (default: listed)")},
                                 {"csv", "", say("print CSV for spreadsheets")},
                                 json_option()}),
      .examples = {"kiansom sanliujiu compare --sort gap --svg games.svg",
                   "kiansom sanliujiu compare tianwang genji --csv"},
      .run = run_compare};
}

Command sensitivity_command() {
  std::vector<Option> options =
      game_options(method_options({{"exact", "", say("solve the game instead of simulating it")},
                                   {"csv", "", say("print CSV for spreadsheets")}}));
  std::erase_if(options, [](const Option& option) { return option.name == "position"; });
  std::ranges::replace_if(
      options, [](const Option& option) { return option.name == "max-states"; },
      max_states_option(kReadingStates));
  return {
      .name = "sensitivity",
      .summary = say(
          "The odds under every other reading of the record, and whether the verdict survives."),
      .details = variant_help() + '\n' +
                 say("By default each game is solved exactly, or simulated if it is too large."),
      .operands = {"VARIANT"},
      .options = options,
      .examples = {"kiansom sanliujiu sensitivity fengguan",
                   "kiansom sanliujiu sensitivity sanliujiu-zhuang --svg readings.svg"},
      .run = run_sensitivity};
}

Command strategy_command() {
  return {
      .name = "strategy",
      .summary = say("How many stones to hide, and how to make an unfair game fair."),
      .details = variant_help() + '\n' +
                 say("It gives an equilibrium with its exploitability, each seat's best reply to "
                     "the others' habits, and the fewest changes of starts or groups that it finds "
                     "to even the odds."),
      .operands = {"VARIANT"},
      .options =
          game_options({hold_option(),
                        {"time", "SECONDS",
                         say("stop after this long (default: {seconds})", StrategyQuery().seconds)},
                        max_states_option(),
                        seed_option(),
                        threads_option()}),
      .examples = {"kiansom sanliujiu strategy jipo-dong",
                   "kiansom sanliujiu strategy dengshan --hold 2=3,1,0,1 --hold 3=0,0,1,1"},
      .run = run_strategy};
}

Command play_command() {
  return {.name = "play",
          .summary = say("Play against the program, or watch one game throw by throw."),
          .details = variant_help() + '\n' +
                     say("Without --hold the program hides as soundly as it can without looking at "
                         "the board."),
          .operands = {"VARIANT"},
          .options = game_options(
              {{"seat", "N", say("your seat (default: 1)")},
               {"watch", "", say("let the program play every seat; --json does too")},
               {"pause", "SECONDS", say("wait after each throw that you watch")},
               hold_option(),
               {"seed", "N",
                say("seed of the program's hands (default: 1 when you watch, else a new one)")}}),
          .examples = {"kiansom sanliujiu play qigai --seat 2",
                       "kiansom sanliujiu play bieqi --watch --seed 7"},
          .run = run_play};
}

}  // namespace

Command commands() {
  return {.name = "sanliujiu",
          .aliases = {"三六九", "三六九棋", "369"},
          .summary = say("三六九: odds and best play for 50 regional race games."),
          .examples = {"kiansom sanliujiu odds chuchuzhan --exact"},
          .subcommands = {{.name = "list",
                           .summary = say("List the built-in games."),
                           .options = {json_option()},
                           .examples = {"kiansom sanliujiu list"},
                           .run = run_list},
                          show_command(),
                          odds_command(),
                          compare_command(),
                          sensitivity_command(),
                          strategy_command(),
                          play_command()}};
}

}  // namespace kiansom::cli::sanliujiu
