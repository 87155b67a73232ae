#include "cli/app/shuanglu/train.h"

#include "cli/app/common/numbers.h"
#include "engine/common/error.h"
#include "engine/shuanglu/rules_file.h"
#include "search/common/simulation.h"

namespace kiansom::cli::shuanglu {
namespace {

constexpr std::uint64_t kDefaultTrainingGames = 100'000;

TrainingPlan plan_without_weights(const Fields& fields) {
  TrainingPlan plan{.seed = fields.seed(), .every_throw = fields.flag("every-throw")};
  plan.games = fields.count("games", 1, kMaxGames).value_or(kDefaultTrainingGames);
  plan.rate =
      fields.number("rate", 1e-7, 0.1).value_or(fields.has("from") ? kWarmRate : kFreshRate);
  plan.sparsity = fields.number("sparsity", 0, 0.01).value_or(plan.sparsity);
  return plan;
}

}  // namespace

TrainingPlan training_plan(const Fields& fields, const StrategyFiles& files) {
  TrainingPlan plan = plan_without_weights(fields);
  if (const auto from = fields.text("from")) {
    const bool is_file = files.weights && find_builtin_game(*from) == nullptr;
    plan.from = is_file ? files.weights(*from) : builtin_weights(builtin_game(*from));
  }
  return plan;
}

void check_same_plan(const Fields& fields, const Checkpoint::Progress& saved,
                     const std::string& origin) {
  const TrainingPlan plan = plan_without_weights(fields);
  const auto check = [&](const std::string& field, auto given, auto value) {
    if (!fields.has(field) || given == value) return;
    throw bad_input(
        "{file} was begun with {field} {value}; to change that, start a new run {from} its weights",
        origin, fields.label(field), value, fields.label("from"));
  };
  check("games", plan.games, saved.games_planned);
  check("seed", plan.seed, saved.seed);
  check("rate", plan.rate, saved.rate);
  check("sparsity", plan.sparsity, saved.sparsity);
  if (plan.every_throw && saved.every_throw == 0) {
    throw bad_input("{file} was begun without {field}", origin, fields.label("every-throw"));
  }
}

std::string train_text(const TrainReport& report, const Voice& say) {
  return say("Trained on {done} of {planned} games, in {time}. The weights are in {file}.",
             format_count(report.progress.games_done), format_count(report.progress.games_planned),
             duration_words(report.seconds), report.weights) +
         "\n" +
         say(report.finished()
                 ? phrase("Use them as the strategy learned:{file}, or as --weights {file}.",
                          report.weights)
                 : phrase("Run the same command with --resume to go on.")) +
         "\n";
}

Json train_json(const TrainReport& report, const Voice& /*say*/) {
  return {{"variant", report.variant},           {"weights", report.weights},
          {"games", report.progress.games_done}, {"games_planned", report.progress.games_planned},
          {"interrupted", !report.finished()},   {"seconds", report.seconds}};
}

}  // namespace kiansom::cli::shuanglu
