#include "cli/terminal/sanliujiu/commands.h"

#include "cli/app/common/sampling.h"
#include "cli/terminal/common/output_file.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/sanliujiu/board_svg.h"
#include "cli/terminal/sanliujiu/compare.h"
#include "cli/terminal/sanliujiu/narration.h"
#include "cli/terminal/sanliujiu/options.h"
#include "cli/terminal/sanliujiu/play.h"
#include "cli/terminal/sanliujiu/rule_words.h"
#include "cli/terminal/sanliujiu/show.h"
#include "cli/terminal/sanliujiu/strategy_report.h"
#include "engine/common/error.h"
#include "engine/sanliujiu/catalogue.h"

namespace kiansom::cli::sanliujiu {
namespace {

constexpr const char* kVariantHelp =
    "VARIANT is an id from 'kiansom sanliujiu list', a Chinese name in either script, or a TOML "
    "file.";

void run_list(const Arguments& arguments) {
  arguments.json() ? print_json(list_json()) : print(list_text());
}

void run_show(const Arguments& arguments) {
  if (arguments.has("toml")) {
    for (const char* other : {"json", "svg", "option", "players", "position"}) {
      if (arguments.has(other))
        throw InputError("--toml prints the whole file, so it takes no --{}", other);
    }
    return print(game_text(*arguments.text("VARIANT")).text);
  }
  const Rules rules = chosen_game(arguments);
  const Position position = situation_from(arguments).start(rules);
  OutputFile(arguments, "svg").save([&] { return sheet_svg(rules, position); });
  if (arguments.json()) return print_json(show_json(rules));
  print(show_text(rules) +
        (arguments.has("position") ? '\n' + progress_text(rules, position) : ""));
}

void run_odds(const Arguments& arguments) {
  const OddsRequest request = odds_request(arguments, Method::kSimulation);
  OutputFile picture(arguments, "svg");
  const OddsReport report = make_odds_report(chosen_game(arguments), request, arguments.control());
  arguments.json() ? print_json(odds_json(report)) : print(odds_text(report));
  picture.save([&] { return odds_svg(report); });
}

std::vector<Rules> games_to_compare(const Arguments& arguments) {
  std::vector<GameText> texts;
  for (const std::string& name : arguments.texts("VARIANT")) texts.push_back(game_text(name));
  if (texts.empty()) {
    for (const Rules& rules : builtin_games()) texts.push_back(builtin_game_text(rules.about.id));
  }
  std::vector<Rules> games;
  for (const GameText& text : texts) {
    const Rules rules = load_game(text);
    games.push_back(rules);
    if (!arguments.has("all-options")) continue;
    for (const GameOption& option : rules.about.options)
      games.push_back(load_game(text, {option.name}));
  }
  return games;
}

void run_compare(const Arguments& arguments) {
  if (arguments.json() && arguments.has("csv"))
    throw InputError("choose --json or --csv, not both");
  const OddsRequest request = odds_request(arguments, Method::kExactIfItFits);
  const auto order =
      static_cast<Order>(arguments.choice("sort", {"listed", "gap", "length"}).value_or(0));
  OutputFile picture(arguments, "svg");
  const Comparison comparison =
      compare_games(games_to_compare(arguments), request, order, arguments.control());
  if (arguments.json()) {
    print_json(comparison_json(comparison));
  } else {
    print(arguments.has("csv") ? comparison_csv(comparison) : comparison_text(comparison));
  }
  picture.save([&] { return comparison_svg(comparison); });
}

void run_strategy(const Arguments& arguments) {
  const Rules rules = chosen_game(arguments);
  const Situation situation = situation_from(arguments);
  StrategyQuery query{.start = situation.start(rules),
                      .habits = situation.habits(rules),
                      .seed = arguments.seed(),
                      .max_states = max_states_from(arguments)};
  query.seconds = arguments.number("time", 0, 1e6).value_or(query.seconds);
  const StrategyReport report{rules, query, find_strategy(rules, query, arguments.control())};
  arguments.json() ? print_json(strategy_json(report)) : print(strategy_text(report));
}

void run_play(const Arguments& arguments) {
  const Rules rules = chosen_game(arguments);
  const Situation situation = situation_from(arguments);
  const bool watching = arguments.has("watch") || arguments.json();
  if (watching && arguments.has("seat"))
    throw InputError("with --watch or --json nobody takes a --seat");
  const int seat = arguments.integer("seat", 1, rules.seat_count()).value_or(1) - 1;
  const double pause = arguments.number("pause", 0, 10).value_or(0);
  const std::uint64_t seed = watching ? arguments.seed() : arguments.seed_for_a_person();
  Match match = new_match(rules, situation, seed);
  if (arguments.json()) {
    while (!match.over()) match.play_throw();
    return print_json(match_json(rules, match, seed));
  }
  print_line("{}, seed {}", game_title(rules), seed);
  watching ? watch_match(rules, match, seed, pause)
           : play_match(rules, match, situation, seat, seed);
}

}  // namespace

Command commands() {
  return {
      .name = "sanliujiu",
      .aliases = {"三六九", "三六九棋", "369"},
      .summary = "三六九: odds and best play for 50 regional race games.",
      .examples = {"kiansom sanliujiu odds chuchuzhan --exact"},
      .subcommands = {
          {.name = "list",
           .summary = "List the built-in games.",
           .options = {json_option()},
           .examples = {"kiansom sanliujiu list"},
           .run = run_list},
          {.name = "show",
           .summary = "Tell a game's rules and assumptions, and draw its board.",
           .details = kVariantHelp,
           .operands = {"VARIANT"},
           .options = game_options({svg_option("a page with the board and the routes"),
                                    {"toml", "", "print the game's file, to copy and change"}}),
           .examples = {"kiansom sanliujiu show 坐朝 --svg zuochao.svg",
                        "kiansom sanliujiu show fengguan --toml > my-village.toml"},
           .run = run_show},
          {.name = "odds",
           .summary = "Each seat's chance of winning, and whether the game is fair.",
           .details = fmt::format("{}\nBy default it simulates {} games.", kVariantHelp,
                                  format_count(kDefaultGames)),
           .operands = {"VARIANT"},
           .options = game_options(
               method_options({{"exact", "", "solve the game instead of simulating it"}})),
           .examples = {"kiansom sanliujiu odds denggao-chaosheng --exact",
                        "kiansom sanliujiu odds fengguan --hold 1=0,1,1,1 --precision 0.1%",
                        "kiansom sanliujiu odds chuchuzhan --position \"5:owes=2 5 3\""},
           .run = run_odds},
          {.name = "compare",
           .summary = "The odds of all games, or of those named, in one table.",
           .details = fmt::format(
               "{}\nBy default each game is solved exactly, or simulated if it is too large.",
               kVariantHelp),
           .operands = {"[VARIANT...]"},
           .options = method_options({{"all-options", "", "add a row for each option of each game"},
                                      {"sort", "ORDER", "listed, gap or length (default: listed)"},
                                      {"csv", "", "print CSV for spreadsheets"},
                                      json_option()}),
           .examples = {"kiansom sanliujiu compare --sort gap --svg games.svg",
                        "kiansom sanliujiu compare tianwang genji --csv"},
           .run = run_compare},
          {.name = "strategy",
           .summary = "How many stones to hide, and how to make an unfair game fair.",
           .details = fmt::format(
               "{}\nIt gives an equilibrium with its exploitability, each seat's best reply to the "
               "others' habits,\nand the fewest changes of starts or groups that even the odds.",
               kVariantHelp),
           .operands = {"VARIANT"},
           .options =
               game_options({hold_option(),
                             {"time", "SECONDS",
                              fmt::format("limit on the search for an equilibrium (default: {})",
                                          StrategyQuery().seconds)},
                             max_states_option(),
                             seed_option(),
                             threads_option()}),
           .examples = {"kiansom sanliujiu strategy jipo-dong",
                        "kiansom sanliujiu strategy dengshan --hold 2=3,1,0,1 --hold 3=0,0,1,1"},
           .run = run_strategy},
          {.name = "play",
           .summary = "Play against the program, or watch one game throw by throw.",
           .details = fmt::format("{}\nWithout --hold the program hides as soundly as it can "
                                  "without looking at the board.",
                                  kVariantHelp),
           .operands = {"VARIANT"},
           .options = game_options(
               {{"seat", "N", "your seat (default: 1)"},
                {"watch", "", "let the program play every seat; --json does too"},
                {"pause", "SECONDS", "wait after each throw that you watch"},
                hold_option(),
                {"seed", "N",
                 "seed of the program's hands (default: 1 when you watch, else a new one)"}}),
           .examples = {"kiansom sanliujiu play qigai --seat 2",
                        "kiansom sanliujiu play bieqi --watch --seed 7"},
           .run = run_play}}};
}

}  // namespace kiansom::cli::sanliujiu
