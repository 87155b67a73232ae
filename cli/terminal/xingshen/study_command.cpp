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
constexpr std::uint64_t kEqualNodes = 100'000;

Json accuracy_json(const AccuracyByPly& study) {
  const auto counts = [](const PhaseAccuracy& it) {
    return Json{{"positions", it.positions}, {"alphabeta", it.kept[0]}, {"mcts", it.kept[1]}};
  };
  auto [placing, sliding] = study.by_phase();
  Json json = {{"placing", counts(placing)}, {"sliding", counts(sliding)}};
  json["both"] = counts(placing += sliding);
  json["by_ply"] = Json::array();
  for (const auto& [ply, accuracy] : study.placing) {
    Json& row = json["by_ply"].emplace_back(Json{{"ply", ply}});
    row.update(counts(accuracy));
  }
  return json;
}

std::string accuracy_text(const AccuracyByPly& study) {
  Table table({{say("phase")},
               {say(term("count", "positions")), Align::kRight},
               {"alpha-beta", Align::kRight},
               {"MCTS", Align::kRight}});
  const auto add = [&](const Message& name, const PhaseAccuracy& it) {
    table.add_row({say(name), format_count(it.positions), format_count(it.kept[0]),
                   format_count(it.kept[1])});
  };
  for (const auto& [ply, accuracy] : study.placing) add(phrase("ply {ply}", ply), accuracy);
  auto [placing, sliding] = study.by_phase();
  add(term("phase", "placing"), placing);
  add(term("phase", "sliding"), sliding);
  add(term("phase", "both"), placing += sliding);
  return table.text();
}

void report_accuracy(const Arguments& arguments, const Tablebase& tables,
                     const StudyRequest& request) {
  std::vector<Limits> limits = {limits_request(arguments, {kAccuracySeconds})};
  const auto nodes = arguments.count("equal-nodes", 1, 1'000'000'000'000);
  if (nodes || limits[0].seconds) limits.push_back({.nodes = nodes.value_or(kEqualNodes)});
  const std::vector<AccuracyByPly> studies = study_accuracy_by_ply(tables, limits, request);

  Json json = accuracy_json(studies[0]);
  std::string text = say("Solved positions in which a search without tables kept the value:") +
                     "\n\n" + accuracy_text(studies[0]);
  if (studies.size() > 1) {
    json["equal_nodes"] = accuracy_json(studies[1]);
    json["equal_nodes"]["nodes"] = nodes.value_or(kEqualNodes);
    text += '\n' +
            say("The same, with {count} nodes for each engine:",
                format_count(nodes.value_or(kEqualNodes))) +
            "\n\n" + accuracy_text(studies[1]);
  }
  arguments.json() ? print_json(json) : print(text);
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
                report_accuracy,
                joined({limit_options(kAccuracySeconds),
                        {{"equal-nodes", "N",
                          say("search again with this many nodes (default, beside a time: {count})",
                              kEqualNodes)}}}))}};
}

}  // namespace kiansom::cli
