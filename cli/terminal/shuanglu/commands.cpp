#include "cli/terminal/shuanglu/commands.h"

#include "cli/app/shuanglu/hint_report.h"
#include "cli/app/shuanglu/tournament.h"
#include "cli/terminal/common/output_file.h"
#include "cli/terminal/common/terminal.h"
#include "engine/common/error.h"

namespace kiansom::cli::shuanglu {
namespace {

constexpr int kDefaultHintLines = 10;

template <typename Report, typename Text, typename ToJson>
void print_report(const Arguments& arguments, const Report& report, Text text, ToJson json) {
  arguments.json() ? print_json(json(report, json_voice())) : print(text(report, voice()));
}

void run_list(const Arguments& arguments) {
  arguments.json() ? print_json(list_json(json_voice())) : print(list_text(voice()));
}

void run_show(const Arguments& arguments) {
  const Setting setting = setting_from(arguments, FileAccess::kDisk);
  OutputFile(arguments, "svg").save([&] { return show_svg(setting, file_voice()); });
  print_report(arguments, setting, show_text, show_json);
}

void run_moves(const Arguments& arguments) {
  print_report(arguments, throw_request(arguments, FileAccess::kDisk), moves_text, moves_json);
}

void run_hint(const Arguments& arguments) {
  const HintRequest request = hint_request(arguments, FileAccess::kDisk);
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
  const OddsRequest request = odds_request(arguments, FileAccess::kDisk);
  print_report(arguments, odds_report(request, arguments.control()), odds_text, odds_json);
}

void run_sensitivity(const Arguments& arguments) {
  OutputFile chart(arguments, "svg");
  OutputFile table(arguments, "csv");
  const SensitivityReport report =
      sensitivity_report(arguments, FileAccess::kDisk, arguments.control());
  print_report(arguments, report, sensitivity_text, sensitivity_json);
  chart.save([&] { return sensitivity_svg(report, file_voice()); });
  table.save([&] { return sensitivity_csv(report); });
}

void run_duel(const Arguments& arguments) {
  const DuelRequest request = duel_request(arguments, FileAccess::kDisk);
  print_report(arguments, duel_report(request, arguments.control()), duel_text, duel_json);
}

void run_tournament(const Arguments& arguments) {
  const TournamentRequest request = tournament_request(arguments, FileAccess::kDisk);
  OutputFile chart(arguments, "svg");
  OutputFile table(arguments, "csv");
  const TournamentReport report = tournament_report(request, arguments.control());
  print_report(arguments, report, tournament_text, tournament_json);
  chart.save([&] { return tournament_svg(report, file_voice()); });
  table.save([&] { return tournament_csv(report); });
}

void run_survey(const Arguments& arguments) {
  const SurveyRequest request = survey_request(arguments);
  print_report(arguments, survey_report(request, arguments.control()), survey_text, survey_json);
}

std::vector<Command> subcommands() {
  const Option position{"position", "TEXT",
                        say("the side on roll / the other, such as \"bar:1,6:4 / 8:2,5:3\"")};
  const Option bear_off{"bear-off", "RULE",
                        say("change how the game bears off: exact, larger, sum or any")};
  const Option weights{"weights", "FILE|GAME",
                       say("the network for learned, expectimax and rollout")};
  const Option dice{"dice", "3,1", say("the throw (default: that of the position's ID)")};
  const Option games{"games", "N", say("games to play (default: a few seconds' worth)")};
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
       .run = [](const Arguments& given) { print(rules_from(given).text); }},
      {.name = "show",
       .summary = say("Draw the board."),
       .operands = {"VARIANT"},
       .options = {position, {"svg", "FILE", say("save the board as SVG")}, json_option()},
       .examples = {"kiansom shuanglu show 啰赢 --svg board.svg"},
       .run = run_show},
      {.name = "moves",
       .summary = say("List the legal plays of a throw."),
       .operands = {"VARIANT"},
       .options = {position, dice, bear_off, json_option()},
       .examples = {"kiansom shuanglu moves sanliang --dice 6,4,1"},
       .run = run_moves},
      {.name = "hint",
       .summary = say("Rank the plays of a throw, best first."),
       .operands = {"VARIANT"},
       .options =
           {position,
            dice,
            {"depth", "N", say("throws to look ahead (default: 2, or 1 with three dice)")},
            {"games", "N", say("also play out the best few N times, with variance reduction")},
            {"exact", "", say("solve a bear-off")},
            {"score", "3-1",
             say("play for a match at this score, the side on roll first; 3-1/7 in a match to 7")},
            {"lines", "N", say("plays to print (default: 10; JSON has all)")},
            bear_off,
            weights,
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
       .options = {position,
                   {"strategy", "NAME", say("of the side on roll (default: learned)")},
                   {"opponent", "NAME", say("of the other side (default: the same)")},
                   games,
                   precision_option(),
                   {"exact", "", say("solve a bear-off")},
                   {"plain", "", say("no variance reduction: many more games, each worth less")},
                   {"match", "", say("also give the odds of a whole match")},
                   {"score", "3-1", say("the same from this score, the side on roll first")},
                   bear_off,
                   weights,
                   threads_option(),
                   seed_option(),
                   json_option()},
       .examples = {"kiansom shuanglu odds ping --match",
                    R"(kiansom shuanglu odds ping --position "6:2,3:1 / 5:1,2:2" --exact)"},
       .run = run_odds},
      {.name = "sensitivity",
       .summary = say("Give the first mover's odds under each reading of a game's record."),
       .details =
           say("The readings are the options in the game's file. One strategy plays both sides."),
       .operands = {"VARIANT"},
       .options = {{"strategy", "NAME", say("of both sides (default: learned)")},
                   games,
                   precision_option(),
                   {"plain", "", say("no variance reduction: many more games, each worth less")},
                   bear_off,
                   {"svg", "FILE", say("save a chart as SVG")},
                   {"csv", "FILE", say("save the readings as CSV")},
                   threads_option(),
                   seed_option(),
                   json_option()},
       .examples = {"kiansom shuanglu sensitivity qiliang --strategy builder --games 5000"},
       .run = run_sensitivity},
      {.name = "duel",
       .summary = say("Play two strategies against each other."),
       .details =
           say("Games come in pairs, on the same dice with the sides swapped, so an odd number "
               "is rounded up."),
       .operands = {"VARIANT", "STRATEGY", "OPPONENT"},
       .options = {games,
                   precision_option(),
                   {"match", "", say("play whole matches; --games then counts matches")},
                   position,
                   bear_off,
                   weights,
                   threads_option(),
                   seed_option(),
                   json_option()},
       .examples = {"kiansom shuanglu duel ping hitter builder --games 100000"},
       .run = run_duel},
      {.name = "tournament",
       .aliases = {"round-robin"},
       .summary = say("Play every strategy against every other."),
       .details = say("Without --games or --precision, slow strategies play fewer games."),
       .operands = {"VARIANT", "[STRATEGY...]"},
       .options = {games,
                   precision_option(),
                   position,
                   bear_off,
                   weights,
                   {"svg", "FILE", say("save a chart as SVG")},
                   {"csv", "FILE", say("save the duels as CSV")},
                   threads_option(),
                   seed_option(),
                   json_option()},
       .examples =
           {"kiansom shuanglu tournament ping runner hitter builder learned --svg ping.svg"},
       .run = run_tournament},
      {.name = "survey",
       .summary = say("Compare games: the first mover's edge, length, best strategy and skill."),
       .operands = {"[VARIANT...]"},
       .options = {{"games", "N", say("games for each figure (default: 10000)")},
                   precision_option(),
                   threads_option(),
                   seed_option(),
                   json_option()},
       .examples = {"kiansom shuanglu survey ping huihui backgammon --games 2000"},
       .run = run_survey},
      {.name = "train",
       .summary = say("Teach a network a game by self-play."),
       .details =
           say("The weights depend on the options alone, not on the threads or on where the run "
               "was stopped. Ctrl-C saves the work."),
       .operands = {"VARIANT"},
       .options =
           {{"out", "FILE", say("where to save the weights (default: ID.weights)")},
            {"games", "N", say("games of self-play (default: 100000, or 10000 with --deep)")},
            {"from", "FILE|GAME", say("start from these weights, which may be another game's")},
            {"resume", "", say("go on with an unfinished run")},
            {"every-throw", "",
             say("learn from the average of all throws: slow, to polish a good network")},
            {"deep", "", say("teach the deep network too: slower, and much stronger")},
            {"deep-from", "FILE|GAME", say("the same, starting the deep one from these weights")},
            {"rate", "R", say("the first learning rate (default: 0.0004 to 0.003, by the start)")},
            {"sparsity", "S", say("more makes a faster, simpler network (default: 0.00002)")},
            bear_off,
            threads_option(),
            seed_option(),
            json_option()},
       .examples = {"kiansom shuanglu train ping --bear-off larger --from ping --deep --games 500 "
                    "--out larger.weights"},
       .run = run_train},
      {.name = "play",
       .summary = say("Play a game or a match."),
       .details = say("You have white. Type help during the game for hints, undo and saving."),
       .operands = {"VARIANT"},
       .options = {{"opponent", "NAME", say("a strategy, or human (default: learned)")},
                   {"first", "COLOUR", say("white or black (default: by lot)")},
                   {"real-dice", "", say("type in the throws of your own dice")},
                   {"match", "", say("play a whole match")},
                   {"record", "FILE",
                    say("save the record there after every throw; FILE.mat for other programs")},
                   {"resume", "", say("go on with the game in that record")},
                   position,
                   bear_off,
                   weights,
                   {"seed", "N", say("seed of the dice (default: a new one each time)")}},
       .examples = {"kiansom shuanglu play ping --opponent builder --record game.toml"},
       .run = run_play},
      {.name = "review",
       .summary = say("Grade a recorded game or match: each side's errors and luck."),
       .details = say("FILE is a record from play, or a .mat file of backgammon. VARIANT is needed "
                      "only for a game of your own."),
       .operands = {"[VARIANT]", "[FILE]"},
       .options = {{"record", "FILE", say("the record, in place of FILE")},
                   {"depth", "N", say("throws to look ahead (default: 2, or 1 with three dice)")},
                   bear_off,
                   weights,
                   threads_option(),
                   json_option()},
       .examples = {"kiansom shuanglu review match.mat"},
       .run = run_review}};
}

}  // namespace

Command commands() {
  std::vector<Command> all = subcommands();
  for (Command& command : all) {
    command.run = [run = command.run, reviews = command.name == "review"](const Arguments& given) {
      try {
        run(given);
      } catch (const InputError& error) {
        refuse_wrong_files(given, error.what(),
                           reviews && !given.has("FILE") && !given.has("record"));
        throw;
      }
    };
    if (command.name == "list" || command.name == "rules") continue;
    command.options.insert(
        command.options.begin(),
        {"option", "NAME", say("another reading, such as pushuang; 'show' lists them"), true});
  }
  return {.name = "shuanglu",
          .aliases = {"双陆", "雙陸"},
          .summary = say("双陆: odds, strategies and play in fourteen old games and backgammon."),
          .details = say("VARIANT is a game's id, its name in either script, or a TOML file."),
          .examples = {"kiansom shuanglu list", "kiansom shuanglu hint ping --dice 3,1"},
          .subcommands = std::move(all)};
}

}  // namespace kiansom::cli::shuanglu
