#include "cli/app/shuanglu/tournament.h"
#include "cli/terminal/common/output_file.h"
#include "cli/terminal/shuanglu/commands.h"
#include "cli/terminal/shuanglu/options.h"

namespace kiansom::cli::shuanglu {
namespace {

void run_duel(const Arguments& arguments) {
  const DuelRequest request = duel_request(arguments, files_on_disk());
  print_report(arguments, duel_report(request, arguments.control()), duel_text, duel_json);
}

void run_tournament(const Arguments& arguments) {
  const TournamentRequest request = tournament_request(arguments, files_on_disk());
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

}  // namespace

std::vector<Command> strategy_commands() {
  return {
      {.name = "duel",
       .summary = say("Play two strategies against each other."),
       .details =
           say("Games come in pairs, on the same dice with the sides swapped, so an odd number "
               "is rounded up."),
       .operands = {"VARIANT", "STRATEGY", "OPPONENT"},
       .options = {games_option(),
                   precision_option(),
                   {"match", "", say("play matches to five; --games then counts matches")},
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
       .summary = say("Play every strategy against every other."),
       .details = say("Without --games or --precision, slow strategies play fewer games."),
       .operands = {"VARIANT", "[STRATEGY...]"},
       .options = {games_option(),
                   precision_option(),
                   position_option(),
                   bear_off_option(),
                   weights_option(),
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
       .run = run_survey}};
}

}  // namespace kiansom::cli::shuanglu
