#include "cli/terminal/shuanglu/train.h"

#include <filesystem>

#include "cli/terminal/common/terminal.h"
#include "engine/common/error.h"
#include "engine/common/file.h"
#include "engine/shuanglu/rules_file.h"
#include "search/shuanglu/training.h"

namespace kiansom::cli::shuanglu {
namespace {

constexpr std::uint64_t kDefaultTrainingGames = 100'000;
constexpr double kSecondsBetweenSaves = 60;

Weights starting_weights(const std::string& from) {
  const Rules* game = find_builtin_game(from);
  return game != nullptr ? builtin_weights(*game) : read_weights(from);
}

Checkpoint begin(const Rules& rules, const TrainRequest& request) {
  TrainingPlan plan{.games = request.games.value_or(kDefaultTrainingGames),
                    .seed = request.seed.value_or(1),
                    .rate = request.rate.value_or(request.from ? kWarmRate : kFreshRate),
                    .every_throw = request.every_throw};
  plan.sparsity = request.sparsity.value_or(plan.sparsity);
  if (request.from) plan.from = starting_weights(*request.from);
  return begin_training(rules, plan);
}

// The options of the first run may be given again, but not changed.
Checkpoint resume(const std::string& path, const TrainRequest& request) {
  Checkpoint checkpoint = read_checkpoint(path);
  const auto check = [&](std::string_view option, const auto& given, auto saved) {
    if (given && *given != saved) {
      throw InputError(
          "{} was begun with --{} {}; to change that, start a new run --from its weights", path,
          option, saved);
    }
  };
  check("games", request.games, checkpoint.progress.games_planned);
  check("seed", request.seed, checkpoint.progress.seed);
  check("rate", request.rate, checkpoint.progress.rate);
  check("sparsity", request.sparsity, checkpoint.progress.sparsity);
  if (request.every_throw && checkpoint.progress.every_throw == 0) {
    throw InputError("{} was begun without --every-throw", path);
  }
  return checkpoint;
}

}  // namespace

Json train(const TrainRequest& request, const Control& control) {
  const Rules rules = rules_for(request.game);
  const std::string out =
      request.out.value_or(std::filesystem::path(rules.id + ".weights").filename());
  const std::string checkpoint_path = out + ".checkpoint";
  std::error_code ignored;
  if (!request.resume && std::filesystem::exists(checkpoint_path, ignored)) {
    throw InputError("{} holds an unfinished run; add --resume, or choose another --out",
                     checkpoint_path);
  }
  if (!request.resume && std::filesystem::exists(out, ignored)) {
    throw InputError("{} exists; choose another --out, and add --from {} to build on it", out, out);
  }
  Checkpoint checkpoint = request.resume ? resume(checkpoint_path, request) : begin(rules, request);
  const Checkpoint::Progress& progress = checkpoint.progress;

  const Stopwatch clock;
  double saved_at = 0;
  const auto save = [&] {
    write_file(checkpoint_path, encode_checkpoint(checkpoint));
    write_file(out, encode_weights(trained_weights(checkpoint)));
    saved_at = clock.seconds();
  };
  if (!request.resume) save();  // a path that cannot be written fails before the work, not after
  continue_training(rules, checkpoint, control, [&] {
    if (clock.seconds() - saved_at >= kSecondsBetweenSaves) save();
  });
  save();
  const bool finished = progress.games_done >= progress.games_planned;
  if (finished) std::filesystem::remove(checkpoint_path, ignored);

  Json json;
  json["variant"] = rules.id;
  json["weights"] = out;
  json["games"] = progress.games_done;
  json["games_planned"] = progress.games_planned;
  json["interrupted"] = !finished;
  json["seconds"] = clock.seconds();
  return json;
}

std::string train_text(const Json& report) {
  const auto path = report["weights"].get<std::string>();
  return fmt::format(
      "Trained on {} of {} games, in {}. The weights are in {}.\n{}\n",
      format_count(report["games"]), format_count(report["games_planned"]),
      format_duration(report["seconds"]), path,
      report["interrupted"]
          ? "Run the same command with --resume to go on."
          : fmt::format("Use them as the strategy learned:{0}, or as --weights {0}.", path));
}

}  // namespace kiansom::cli::shuanglu
