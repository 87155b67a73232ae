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
constexpr double kSecondsBetweenSaves = 60;

TrainingPlan plan_without_weights(const Fields& fields) {
  TrainingPlan plan{.seed = fields.seed(), .every_throw = fields.flag("every-throw")};
  plan.games = fields.count("games", 1, kMaxGames).value_or(kDefaultTrainingGames);
  plan.rate =
      fields.number("rate", 1e-7, 0.1).value_or(fields.has("from") ? kWarmRate : kFreshRate);
  plan.sparsity = fields.number("sparsity", 0, 0.01).value_or(plan.sparsity);
  return plan;
}

Checkpoint begin_run(const Fields& fields, const Rules& rules, const std::string& out,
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
  if (const auto from = fields.text("from")) {
    const Rules* game = find_builtin_game(*from);
    plan.from = game != nullptr ? builtin_weights(*game) : read_weights(*from);
  }
  return begin_training(rules, plan);
}

// The options of its plan may be given again, but not changed.
Checkpoint resume_run(const Fields& fields, const std::string& path) {
  Checkpoint checkpoint = read_checkpoint(path);
  const Checkpoint::Progress& saved = checkpoint.progress;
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
  return checkpoint;
}

}  // namespace

void run_train(const Arguments& arguments) {
  const Control control = arguments.control();
  const Rules rules = rules_from(arguments);
  const std::string out =
      arguments.text("out").value_or(std::filesystem::path(rules.id + ".weights").filename());
  const std::string checkpoint_path = out + ".checkpoint";
  Checkpoint checkpoint = arguments.has("resume")
                              ? resume_run(arguments, checkpoint_path)
                              : begin_run(arguments, rules, out, checkpoint_path);

  const Stopwatch clock;
  double saved_at = 0;
  const auto save = [&] {
    write_file(checkpoint_path, encode_checkpoint(checkpoint));
    write_file(out, encode_weights(trained_weights(checkpoint)));
    saved_at = clock.seconds();
  };
  // A path that cannot be written fails before the work, not after.
  if (!arguments.has("resume")) save();
  continue_training(rules, checkpoint, control, [&] {
    if (clock.seconds() - saved_at >= kSecondsBetweenSaves) save();
  });
  save();

  const std::uint64_t done = checkpoint.progress.games_done;
  const std::uint64_t planned = checkpoint.progress.games_planned;
  std::error_code ignored;
  if (done >= planned) std::filesystem::remove(checkpoint_path, ignored);
  Provenance provenance{rules.id, checkpoint.progress.seed, done, conditions_of(rules)};
  for (const char* name : {"from", "rate", "sparsity"}) {
    if (const auto value = arguments.text(name)) provenance.conditions.push_back({name, *value});
  }
  if (checkpoint.progress.every_throw != 0)
    provenance.conditions.push_back({"every-throw", "true"});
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
}

}  // namespace kiansom::cli::shuanglu
