#include "cli/app/common/json.h"
#include "cli/app/common/table.h"
#include "cli/app/xingshen/analysis_json.h"
#include "cli/app/xingshen/analysis_text.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/commands.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/proof_options.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/analysis/draw_rules.h"
#include "search/xingshen/analysis/table_play.h"
#include "search/xingshen/tables/tablebase.h"
#include "search/xingshen/tables/verify.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

// The layers asked for, or else all that the folder has. One that is missing is an error later.
int max_stones_from(const Arguments& arguments, int otherwise) {
  const int stones = arguments.integer("max-stones", kSmallestLayer, kPoints).value_or(otherwise);
  return std::clamp(stones, kSmallestLayer, kLargestLayer);
}

int largest_layer_present(const Tablebase& tables) {
  int stones = kLargestLayer;
  while (stones > kSmallestLayer && !tables.has_layer(stones)) --stones;
  return stones;
}

Message rate_words(double positions, double seconds) {
  return phrase("{count} positions in {time}, {millions} M a second",
                format_count(std::llround(positions)), duration_words(seconds),
                format_fixed(positions / seconds / 1e6, 1));
}

TableJob job_from(const Arguments& arguments, int default_max_stones) {
  TableJob job{.root = table_root_from(arguments),
               .max_stones = max_stones_from(arguments, default_max_stones),
               .control = arguments.control()};
  if (const auto gigabytes = arguments.number("memory", 0.1, 4096)) {
    job.memory_bytes = std::llround(*gigabytes * 1e9);
  }
  if (!arguments.json()) {
    job.on_layer = [](const LayerReport& layer) {
      print_line(say("{count} stones: {rate}", fmt::format("{:2}", layer.stones),
                     rate_words(layer.positions, layer.seconds)));
    };
  }
  return job;
}

void finish_job(const Arguments& arguments, const Rules& rules, const TableJob& job,
                const JobReport& report, Message (*summary)(const Message& rate)) {
  double positions = 0;
  double seconds = 0;
  Json layers = Json::array();
  for (const LayerReport& layer : report.layers) {
    positions += layer.positions;
    seconds += layer.seconds;
    layers.push_back(layer.stones);
  }
  if (arguments.json()) {
    print_json({{"rules", rules.name()},
                {"folder", table_folder(job.root, rules).string()},
                {"complete", report.complete},
                {"layers", layers},
                {"positions", std::llround(positions)},
                {"seconds", seconds},
                {"threads", job.control.threads}});
  } else if (!report.layers.empty()) {
    print_line(say(summary(rate_words(positions, seconds))));
  } else if (report.complete) {
    print_line(say("The {rules} tables up to {count} stones are already whole.", rules_words(rules),
                   job.max_stones));
  }
}

void run_build(const Arguments& arguments) {
  const Rules rules = rules_from(arguments);
  const TableJob job = job_from(arguments, kLargestLayer);
  const JobReport report = build_tables_and_map(rules, job);
  finish_job(arguments, rules, job, report,
             [](const Message& rate) { return phrase("Solved {rate}.", rate); });
  require_finished(report.complete);
}

void run_verify(const Arguments& arguments) {
  const Rules rules = rules_from(arguments);
  TableJob job =
      job_from(arguments, largest_layer_present(Tablebase(rules, table_root_from(arguments))));
  job.min_stones =
      arguments.integer("min-stones", kSmallestLayer, job.max_stones).value_or(kSmallestLayer);
  const Tablebase tables(rules, job.root);
  if (tables.value_map() != nullptr) tables.value_map()->check_all();
  const JobReport report = verify_tables(rules, job);
  finish_job(arguments, rules, job, report,
             [](const Message& rate) { return phrase("Verified {rate}.", rate); });
  if (!report.complete) {
    throw Failure(phrase("stopped; go on with --min-stones {count}",
                         job.min_stones + std::ssize(report.layers)));
  }
}

void run_stats(const Arguments& arguments) {
  const Tablebase tables(rules_from(arguments), table_root_from(arguments));
  Json slices = Json::array();
  Table table({{say(term("stones", "mover")), Align::kRight},
               {say(term("stones", "other")), Align::kRight},
               {say(term("count", "positions")), Align::kRight},
               {say(value_words(Value::kWin)), Align::kRight},
               {say(value_words(Value::kDraw)), Align::kRight},
               {say(value_words(Value::kLoss)), Align::kRight},
               {say(term("moves", "longest")), Align::kRight},
               {say("such as")}});
  std::uint64_t bytes = 0;
  const int max_stones = max_stones_from(arguments, largest_layer_present(tables));
  for (int stones = kSmallestLayer; stones <= max_stones; ++stones) {
    const TableFile& file = tables.required_layer(stones).file();
    bytes += file.bytes();
    for (int mover = kFewestStones; mover <= kStonesPerSide; ++mover) {
      if (!is_playable(mover, stones - mover)) continue;
      const auto& [wins, losses, longest, example] = file.summary()[mover];
      const std::uint64_t size = slice_size(mover, stones - mover);
      const std::uint64_t draws = size - wins - losses;
      const std::string position = wins == 0
                                       ? ""
                                       : position_text({low_board(example), high_board(example), 0,
                                                        Side::kBlack, Phase::kSlide});
      slices.push_back({{"mover", mover},
                        {"other", stones - mover},
                        {"win", wins},
                        {"draw", draws},
                        {"loss", losses},
                        {"longest_win", longest},
                        {"longest_win_position", wins == 0 ? Json() : Json(position)}});
      const auto share = [&](std::uint64_t part) {
        return format_percent(static_cast<double>(part) / static_cast<double>(size));
      };
      table.add_row({std::to_string(mover), std::to_string(stones - mover), format_count(size),
                     share(wins), share(draws), share(losses), std::to_string(longest), position});
    }
  }
  if (arguments.json()) {
    return print_json({{"rules", tables.rules().name()}, {"bytes", bytes}, {"slices", slices}});
  }
  print_line(table.text());
  print_line(
      say("Values are for the mover. 'longest' is the most moves that a winner needs to force a "
          "capture."));
  print_line(say("The {rules} tables fill {size} in {folder}.", rules_words(tables.rules()),
                 format_bytes(bytes), tables.root().string()));
}

void run_probe(const Arguments& arguments) {
  const Game game = game_from(arguments);
  const Position& position = game.position();
  const Tablebase tables(game.rules(), table_root_from(arguments));
  if (position.phase != Phase::kSlide && !tables.value(position)) {
    throw bad_input("the tables hold sliding positions only; 'kiansom solve' proves the others");
  }
  Analysis analysis{.proven = tables.required_value(position)};
  if (!game.result()) {
    (void)perfect_move(tables, game);  // names a smaller table, if one is missing
    analysis = analyse_with_tables(tables, game, game.legal_moves(), kAllMoves).value();
    warn_of_quiet_limit(analysis, game, &tables);
  }
  warn_of(analysis.remarks);
  if (!arguments.json()) return print(analysis_text(game, analysis, voice()));
  Json json = analysis_json(game, analysis, 0, json_voice());
  json["distance"] = position.phase == Phase::kSlide ? tables.distance(position) : 0;
  print_json(json);
}

}  // namespace

Command tablebase_command() {
  const std::vector<Option> which = {
      rules_option(),
      tables_option(),
      {"max-stones", "N", say("go up to this many stones, both sides together")},
      json_option()};
  const std::vector<Option> effort = {
      threads_option(), {"memory", "GB", say("most memory to use; less is slower (default: 7)")}};
  const Option min_stones{"min-stones", "N", say("start at this many stones, to resume")};
  return {.name = "tablebase",
          .summary = say("Build, check and consult the 行參 endgame tables."),
          .examples = {"kiansom tablebase build --max-stones 10"},
          .subcommands = {
              {.name = "build",
               .summary = say("Solve every sliding position."),
               .details = say("Stop it at any time: it keeps each finished table and goes on from "
                              "there. Last it derives the value map, which lets a proof start "
                              "warm; tables that are whole already get just that."),
               .options = joined({which, effort}),
               .examples = {"kiansom tablebase build --rules expert --max-stones 10"},
               .run = run_build},
              {.name = "verify",
               .summary = say("Recompute every value and distance from its successors."),
               .options = joined({which, {min_stones}, effort}),
               .examples = {"kiansom tablebase verify --max-stones 8"},
               .run = run_verify},
              {.name = "stats",
               .summary = say("Count the wins, draws and losses by material."),
               .options = which,
               .examples = {"kiansom tablebase stats --max-stones 8"},
               .run = run_stats},
              {.name = "probe",
               .summary = say("Look up a sliding position and each of its moves."),
               .options = joined({game_options(), {tables_option(), json_option()}}),
               .examples =
                   {R"(kiansom tablebase probe --position "...W...B/..B...B./W..W.... b slide")"},
               .run = run_probe}}};
}

}  // namespace kiansom::cli
