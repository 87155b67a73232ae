#include "cli/app/common/json.h"
#include "cli/app/common/prose.h"
#include "cli/app/common/table.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/commands.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/analysis/accuracy.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

void report_conversion(const Arguments& arguments, const Tablebase& tables,
                       const StudyRequest& request) {
  const auto [games, won, longest] = study_conversion(tables, request);
  if (arguments.json())
    return print_json({{"games", games}, {"won", won}, {"longest_game", longest}});
  print_line(say(
      "{won} of {games} won positions were won against the longest defence, within {plies} plies.",
      format_count(won), format_count(games), longest));
}

void report_running_soms(const Arguments& arguments, const Tablebase& tables,
                         const StudyRequest& request) {
  (void)tables.required_layer(8);  // the smallest that has any
  const auto [positions, won, example] = study_running_soms(tables, request);
  if (arguments.json()) {
    return print_json({{"positions", positions},
                       {"won", won},
                       {"counter_example", example ? Json(position_text(*example)) : Json()}});
  }
  print_line(
      say("A side with an īⁿ-oaiⁿ-som, the move and no fewer stones wins {won} of {positions} "
          "sampled positions.",
          format_count(won), format_count(positions)));
  if (example) print_line(say("It loses {position}", position_text(*example)));
}

void report_phases(const Arguments& arguments, const Tablebase& tables,
                   const StudyRequest& request) {
  const MeanTally score = study_placing_against_sliding(tables.rules(), request);
  if (arguments.json()) {
    return print_json({{"games", 2 * score.count()},
                       {"score", score.mean()},
                       {"stderr", score.estimate().standard_error}});
  }
  print(
      paragraph(say("Placing at depth {strong} and sliding at depth {weak} scores {score} in "
                    "{games} games against placing at depth {weak} and sliding at depth {strong}.",
                    kStudyStrongDepth, kStudyWeakDepth, format_percent(score.estimate(), 1),
                    format_count(2 * score.count()))));
}

constexpr double kAccuracySeconds = 0.1;

void report_accuracy(const Arguments& arguments, const Tablebase& tables,
                     const StudyRequest& request) {
  const auto [placing, sliding] =
      study_accuracy(tables, limits_request(arguments, {kAccuracySeconds}), request);
  const PhaseAccuracy both{placing.positions + sliding.positions,
                           {placing.kept[0] + sliding.kept[0], placing.kept[1] + sliding.kept[1]}};
  Table table({{say("phase")},
               {say(term("count", "positions")), Align::kRight},
               {"alpha-beta", Align::kRight},
               {"MCTS", Align::kRight}});
  Json json;
  for (const auto& [name, phase] :
       {std::pair(term("phase", "placing"), placing), std::pair(term("phase", "sliding"), sliding),
        std::pair(term("phase", "both"), both)}) {
    json[name.english()] = {
        {"positions", phase.positions}, {"alphabeta", phase.kept[0]}, {"mcts", phase.kept[1]}};
    table.add_row({say(name), format_count(phase.positions), format_count(phase.kept[0]),
                   format_count(phase.kept[1])});
  }
  if (arguments.json()) return print_json(json);
  print(say("Solved positions in which a search without tables kept the value:") + "\n\n" +
        table.text());
}

Command study(const std::string& name, const std::string& summary,
              void (*report)(const Arguments&, const Tablebase&, const StudyRequest&),
              const std::vector<Option>& more_options = {}) {
  return {.name = name,
          .summary = summary,
          .options = joined({more_options,
                             {rules_option(),
                              tables_option(),
                              {"samples", "N", say("how many (default: 1000)")},
                              seed_option(),
                              json_option()}}),
          .examples = {fmt::format("kiansom study {} --samples 100", name)},
          .run = [report](const Arguments& arguments) {
            report(arguments, Tablebase(rules_from(arguments), table_root_from(arguments)),
                   {.samples = arguments.integer("samples", 1, 1'000'000'000).value_or(1000),
                    .seed = arguments.seed(),
                    .control = arguments.control()});
          }};
}

}  // namespace

Command study_command() {
  return {
      .name = "study",
      .summary = say("Run the experiments behind the manual's findings."),
      .examples = {"kiansom study phases --samples 100"},
      .subcommands = {
          study("conversion", say("Play out won positions from the tables."), report_conversion),
          study("running-som", say("Test the saying that an īⁿ-oaiⁿ-som always wins."),
                report_running_soms),
          study("phases", say("Test the saying that placing matters more than sliding."),
                report_phases),
          study("accuracy",
                say("Count how often a short search keeps the value of a solved position."),
                report_accuracy, limit_options(kAccuracySeconds))}};
}

}  // namespace kiansom::cli
