// Training saves the weights and a checkpoint every minute and when stopped. A finished run leaves
// only the weights.
#include <filesystem>

#include "cli/app/shuanglu/setting.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/shuanglu/commands.h"
#include "engine/common/error.h"
#include "engine/common/file.h"
#include "engine/shuanglu/rules_file.h"
#include "search/common/simulation.h"
#include "search/shuanglu/training.h"

namespace kiansom::cli::shuanglu {
namespace {

constexpr std::uint64_t kDefaultTrainingGames = 100'000;
constexpr std::uint64_t kDefaultDeepGames = 10'000;
constexpr double kSecondsBetweenSaves = 60;

bool wants_deep(const Fields& fields) { return fields.flag("deep") || fields.has("deep-from"); }

TrainingPlan plan_without_weights(const Fields& fields) {
  TrainingPlan plan{.seed = fields.seed(), .every_throw = fields.flag("every-throw")};
  plan.games = fields.count("games", 1, kMaxGames)
                   .value_or(wants_deep(fields) ? kDefaultDeepGames : kDefaultTrainingGames);
  plan.rate =
      fields.number("rate", 1e-7, 0.1).value_or(fields.has("from") ? kWarmRate : kFreshRate);
  plan.sparsity = fields.number("sparsity", 0, 0.01).value_or(plan.sparsity);
  return plan;
}

// Of the built-in game or the file that `field` names, if it is given.
Networks networks_from(const Fields& fields, const std::string& field) {
  const auto name = fields.text(field);
  if (!name) return {};
  const Rules* game = find_builtin_game(*name);
  return game != nullptr ? builtin_networks(*game) : read_networks(*name);
}

TrainingRun begin_run(const Fields& fields, const Rules& rules, const std::string& out,
                      const std::string& checkpoint_path) {
  std::error_code ignored;
  if (std::filesystem::exists(checkpoint_path, ignored)) {
    throw bad_input("{file} holds an unfinished run; add --resume, or choose another --out",
                    checkpoint_path);
  }
  if (std::filesystem::exists(out, ignored)) {
    throw bad_input("{file} exists; choose another --out, and add --from {file} to build on it",
                    out);
  }
  TrainingPlan plan = plan_without_weights(fields);
  const Networks from = networks_from(fields, "from");
  plan.from = from.quick;
  if (!wants_deep(fields)) return {begin_training(rules, plan)};
  const Networks deep_from = fields.has("deep-from") ? networks_from(fields, "deep-from") : from;
  if (fields.has("deep-from") && !deep_from.deep) {
    throw bad_input("{file} has no deep network", *fields.text("deep-from"));
  }
  if (!fields.has("rate")) plan.rate = deep_from.deep ? kWarmDeepRate : kFreshDeepRate;
  return begin_deep_training(rules, plan, deep_from);
}

// The options of its plan may be given again, but not changed.
TrainingRun resume_run(const Fields& fields, const std::string& path) {
  TrainingRun run = read_training_run(path);
  const Checkpoint::Progress& saved = run.quick.progress;
  const TrainingPlan plan = plan_without_weights(fields);
  const auto check = [&](const std::string& field, auto given, auto value) {
    if (!fields.has(field) || given == value) return;
    throw bad_input(
        "{file} was begun with {field} {value}; to change that, start a new run {from} its weights",
        path, fields.label(field), value, fields.label("from"));
  };
  check("games", plan.games, saved.games_planned);
  check("seed", plan.seed, saved.seed);
  check("rate", plan.rate, saved.rate);
  check("sparsity", plan.sparsity, saved.sparsity);
  if (plan.every_throw && saved.every_throw == 0) {
    throw bad_input("{file} was begun without {field}", path, fields.label("every-throw"));
  }
  if (wants_deep(fields) && !run.deep) {
    throw bad_input("{file} was begun without {field}", path, fields.label("deep"));
  }
  return run;
}

}  // namespace

void run_train(const Arguments& arguments) {
  const Control control = arguments.control();
  const Rules rules = rules_from(arguments);
  const std::string out =
      arguments.text("out").value_or(std::filesystem::path(rules.id + ".weights").filename());
  const std::string checkpoint_path = out + ".checkpoint";
  TrainingRun run = arguments.has("resume") ? resume_run(arguments, checkpoint_path)
                                            : begin_run(arguments, rules, out, checkpoint_path);
  const Checkpoint::Progress& progress = run.quick.progress;

  const Stopwatch clock;
  double saved_at = 0;
  const auto save = [&] {
    write_file(checkpoint_path, encode_training_run(run));
    write_file(out, encode_networks(trained_networks(run)));
    saved_at = clock.seconds();
  };
  // A path that cannot be written fails before the work, not after.
  if (!arguments.has("resume")) save();
  continue_training(rules, run, control, [&] {
    if (clock.seconds() - saved_at >= kSecondsBetweenSaves) save();
  });
  save();

  const std::uint64_t done = progress.games_done;
  const std::uint64_t planned = progress.games_planned;
  std::error_code ignored;
  if (done >= planned) std::filesystem::remove(checkpoint_path, ignored);
  Provenance provenance{rules.id, progress.seed, done, conditions_of(rules)};
  for (const char* name : {"from", "deep-from", "rate", "sparsity"}) {
    if (const auto value = arguments.text(name)) provenance.conditions.push_back({name, *value});
  }
  if (progress.every_throw != 0) {
    provenance.conditions.push_back({run.deep ? "deep" : "every-throw", "true"});
  }
  if (arguments.json()) {
    Json json = provenance_json(provenance);
    json.update(Json{{"weights", out},
                     {"games_planned", planned},
                     {"interrupted", done < planned},
                     {"seconds", clock.seconds()}});
    return print_json(json);
  }
  print_line(say("Trained on {done} of {planned} games, in {time}. The weights are in {file}.",
                 format_count(done), format_count(planned), duration_words(clock.seconds()), out));
  print_line(say(provenance_words(provenance)));
  print_line(done < planned
                 ? say("Run the same command with --resume to go on.")
                 : say("Use them as the strategy learned:{file}, or as --weights {file}.", out));
  if (done >= planned && !run.deep) {
    print_line(say(
        "They are a quick network alone. For stronger play, add {deep} {from} {file} to a new run.",
        arguments.label("deep"), arguments.label("from"), out));
  }
}

}  // namespace kiansom::cli::shuanglu
