#include "cli/terminal/common/output_file.h"
#include "cli/terminal/shuanglu/commands.h"
#include "cli/terminal/shuanglu/options.h"
#include "cli/terminal/shuanglu/play.h"
#include "cli/terminal/shuanglu/report_text.h"
#include "cli/terminal/shuanglu/reports.h"
#include "cli/terminal/shuanglu/tournament.h"
#include "cli/terminal/shuanglu/train.h"
#include "engine/shuanglu/record.h"
#include "search/common/simulation.h"

namespace kiansom::cli::shuanglu {
namespace {

void run_duel(const Arguments& arguments) {
  const DuelRequest request{*arguments.text("STRATEGY"), *arguments.text("OPPONENT"),
                            sampling_from(arguments), arguments.has("match")};
  print_report(arguments,
               duel_report(Setting(game_request(arguments)), request, arguments.control()),
               duel_text);
}

void run_tournament(const Arguments& arguments) {
  const Setting setting(game_request(arguments));
  OutputFile chart(arguments, "svg");
  OutputFile table(arguments, "csv");
  const Json report = tournament_report(
      setting, {arguments.texts("STRATEGY"), sampling_from(arguments)}, arguments.control());
  print_report(arguments, report, tournament_text);
  chart.save([&] { return tournament_svg(report); });
  table.save([&] { return tournament_csv(report); });
}

void run_train(const Arguments& arguments) {
  TrainRequest request{.game = game_request(arguments),
                       .out = arguments.text("out"),
                       .from = arguments.text("from"),
                       .games = arguments.count("games", 1, kMaxGames),
                       .rate = arguments.number("rate", 1e-7, 0.1),
                       .sparsity = arguments.number("sparsity", 0, 0.01),
                       .every_throw = arguments.has("every-throw"),
                       .resume = arguments.has("resume")};
  if (arguments.has("seed")) request.seed = arguments.seed();
  print_report(arguments, train(request, arguments.control()), train_text);
}

void run_play(const Arguments& arguments) {
  PlayRequest request{.game = game_request(arguments),
                      .opponent = arguments.text("opponent"),
                      .real_dice = arguments.has("real-dice"),
                      .match = arguments.has("match"),
                      .record = arguments.text("record"),
                      .resume = arguments.has("resume"),
                      .seed = arguments.seed_for_a_person()};
  if (const auto first = arguments.choice("first", {"white", "black"})) {
    request.first_colour = *first == 0 ? kWhite : kBlack;
  }
  play_at_terminal(request);
}

}  // namespace

std::vector<Command> strategy_commands() {
  return {
      {.name = "duel",
       .summary = "Play two strategies against each other.",
       .details = "Games come in pairs, on the same dice with the sides swapped, so an odd number "
                  "is rounded up.",
       .operands = {"VARIANT", "STRATEGY", "OPPONENT"},
       .options = {games_option(),
                   precision_option(),
                   {"match", "", "play matches to five; --games then counts matches"},
                   position_option(),
                   bear_off_option(),
                   weights_option(),
                   threads_option(),
                   seed_option(),
                   json_option()},
       .examples = {"kiansom shuanglu duel ping hitter builder --games 100000"},
       .run = run_duel},
      {.name = "tournament",
       .aliases = {"round-robin"},
       .summary = "Play every strategy against every other.",
       .details = "Without --games or --precision, slow strategies play fewer games.",
       .operands = {"VARIANT", "[STRATEGY...]"},
       .options = {games_option(),
                   precision_option(),
                   position_option(),
                   bear_off_option(),
                   weights_option(),
                   svg_option("a chart"),
                   {"csv", "FILE", "save the duels as CSV"},
                   threads_option(),
                   seed_option(),
                   json_option()},
       .examples =
           {"kiansom shuanglu tournament ping runner hitter builder learned --svg ping.svg"},
       .run = run_tournament},
      {.name = "survey",
       .summary = "Compare games: the first mover's edge, length, best strategy and skill.",
       .operands = {"[VARIANT...]"},
       .options = {{"games", "N", "games for each figure (default: 10000)"},
                   precision_option(),
                   threads_option(),
                   seed_option(),
                   json_option()},
       .examples = {"kiansom shuanglu survey ping huihui backgammon --games 2000"},
       .run =
           [](const Arguments& given) {
             print_report(
                 given,
                 survey_report(given.texts("VARIANT"), sampling_from(given), given.control()),
                 survey_text);
           }},
      {.name = "train",
       .summary = "Teach a network a game by self-play.",
       .details = "The weights depend on the options alone, not on the threads or on where the run "
                  "was stopped.\nCtrl-C saves the work.",
       .operands = {"VARIANT"},
       .options = {{"out", "FILE", "where to save the weights (default: ID.weights)"},
                   {"games", "N", "games of self-play (default: 100000)"},
                   {"from", "FILE|GAME", "start from these weights, which may be another game's"},
                   {"resume", "", "go on with an unfinished run"},
                   {"every-throw", "",
                    "learn from the average of all throws: slow, to polish a good network"},
                   {"rate", "R", "the first learning rate (default: 0.001, or 0.0004 with --from)"},
                   {"sparsity", "S", "more makes a faster, simpler network (default: 0.00002)"},
                   bear_off_option(),
                   threads_option(),
                   seed_option(),
                   json_option()},
       .examples = {"kiansom shuanglu train ping --bear-off larger --from ping --games 5000 "
                    "--out larger.weights"},
       .run = run_train},
      {.name = "play",
       .summary = "Play a game or a match.",
       .details = "You have white. Type help during the game for hints, undo and saving.",
       .operands = {"VARIANT"},
       .options = {{"opponent", "NAME", "a strategy, or human (default: learned)"},
                   {"first", "COLOUR", "white or black (default: by lot)"},
                   {"real-dice", "", "type in the throws of your own dice"},
                   {"match", "", "play a match to five"},
                   {"record", "FILE", "save the record there after every throw"},
                   {"resume", "", "go on with the game in that record"},
                   position_option(),
                   bear_off_option(),
                   weights_option(),
                   {"seed", "N", "seed of the dice (default: a new one each time)"}},
       .examples = {"kiansom shuanglu play ping --opponent builder --record game.toml"},
       .run = run_play}};
}

}  // namespace kiansom::cli::shuanglu
