#include <absl/strings/str_split.h>

#include "cli/app/common/json.h"
#include "cli/terminal/common/output_file.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/commands.h"
#include "cli/terminal/xingshen/game_options.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/rule_file.h"
#include "search/xingshen/eval/weights_file.h"
#include "search/xingshen/learning/training.h"
#include "search/xingshen/tables/tablebase.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

constexpr int kDeepestTeaching = 6;

std::optional<Weights> first_weights(const Arguments& arguments, const Rules& rules) {
  const std::optional<std::string> from = arguments.text("from");
  if (!from) return weights_to_train_from(rules);
  std::error_code ignored;
  if (std::filesystem::exists(*from, ignored)) return read_weights(*from);
  if (name_key(*from) == "nothing") return std::nullopt;
  if (from->find_first_of("./") != std::string::npos) return read_weights(*from);  // says why not
  return builtin_weights(builtin_rules(*from));
}

std::vector<Position> positions_to_leave_out(const Arguments& arguments, const Rules& rules) {
  std::vector<Position> positions;
  if (!arguments.has("without")) return positions;
  const std::string path = *arguments.text("without");
  const std::vector<std::string> lines = absl::StrSplit(read_text_file(path), '\n');
  for (std::int64_t i = 0; i < std::ssize(lines); ++i) {
    try {
      if (!trim(lines[i]).empty()) positions.push_back(parse_position(rules, lines[i]));
    } catch (const InputError& error) {
      throw InputError(at_line(path, i + 1, error.message()));
    }
  }
  return positions;
}

void run_train(const Arguments& arguments) {
  constexpr double kSecondsBetweenSaves = 30;
  const Rules rules = rules_from(arguments);
  const std::string path = *arguments.text("FILE");
  std::optional<Tablebase> tables;
  if (!arguments.has("no-tables")) tables.emplace(rules, table_root_from(arguments));
  TrainingPlan plan{.seed = arguments.seed(),
                    .from = first_weights(arguments, rules),
                    .tables = tables && !tables->empty() ? &*tables : nullptr,
                    .left_out = positions_to_leave_out(arguments, rules)};
  plan.depth = arguments.integer("depth", 0, kDeepestTeaching).value_or(plan.depth);
  plan.rate = static_cast<float>(arguments.number("rate", 0.0001, 0.02).value_or(plan.rate));
  plan.examples = arguments.count("examples", 1, 1'000'000'000'000).value_or(plan.examples);
  // A path that cannot be written fails before the work, not after.
  std::ignore = AtomicFile(path, unless_forced(arguments));

  const Stopwatch clock;
  double saved_at = 0;
  const Training training =
      train_weights(rules, plan, arguments.control(), [&](const Training& so_far) {
        if (clock.seconds() - saved_at < kSecondsBetweenSaves) return;
        write_file(path, weights_bytes(so_far.weights));
        saved_at = clock.seconds();
      });
  write_file(path, weights_bytes(training.weights));

  const bool interrupted = training.examples < plan.examples;
  if (arguments.json()) {
    return print_json({{"rules", rules.name()},
                       {"weights", path},
                       {"examples", training.examples},
                       {"tables", plan.tables != nullptr},
                       {"error", training.examples > 0 ? Json(training.error) : Json()},
                       {"interrupted", interrupted},
                       {"seconds", clock.seconds()}});
  }
  const std::string count = format_count(training.examples);
  const Message time = duration_words(clock.seconds());
  print_line(plan.tables != nullptr
                 ? say("Learned from {count} positions of self-play and the tables, in {time}.",
                       count, time)
                 : say("Learned from {count} positions of self-play, in {time}.", count, time));
  print_line(say("Use the result as --weights {file}.", path));
  if (interrupted) print_line(say("It was stopped early; --from {file} goes on from here.", path));
}

}  // namespace

Command train_command() {
  return {
      .name = "train",
      .summary = say("Learn the evaluation of a rule set by self-play, and write it to FILE."),
      .details =
          say("Every built-in rule set has its weights, and a house rule borrows the nearest; this "
              "gives it its own. The result depends on the seed, and not on the threads."),
      .operands = {"FILE"},
      .options =
          {rules_option(),
           {"examples", "N",
            say("positions to learn from (default: {count})", TrainingPlan().examples)},
           {"from", "NAME|FILE",
            say("start from a rule set's weights, a file, or 'nothing' (default: the nearest)")},
           {"depth", "PLIES",
            say("teach placing by searches this deep, not by how games end (default: 0)")},
           {"rate", "X",
            say("the size of the first steps; less refines a file (default: {rate})",
                fmt::format("{}", TrainingPlan().rate))},
           {"without", "FILE", say("positions not to learn from, one a line")},
           force_option(),
           {"no-tables", "", say("do not learn from the endgame tables")},
           tables_option(),
           seed_option(),
           threads_option(),
           json_option()},
      .examples = {"kiansom train expert.weights --rules expert --examples 100000"},
      .run = run_train};
}

}  // namespace kiansom::cli
