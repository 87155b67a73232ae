// Training saves the weights and a checkpoint every minute and when stopped. A finished run leaves
// only the weights.
#include "cli/app/shuanglu/train.h"

#include <filesystem>

#include "cli/terminal/shuanglu/commands.h"
#include "cli/terminal/shuanglu/options.h"
#include "engine/common/error.h"
#include "engine/common/file.h"

namespace kiansom::cli::shuanglu {
namespace {

constexpr double kSecondsBetweenSaves = 60;

Checkpoint open_run(const Arguments& arguments, const Rules& rules, const std::string& out,
                    const std::string& checkpoint_path) {
  if (arguments.has("resume")) {
    Checkpoint checkpoint = read_checkpoint(checkpoint_path);
    check_same_plan(arguments, checkpoint.progress, checkpoint_path);
    return checkpoint;
  }
  std::error_code ignored;
  if (std::filesystem::exists(checkpoint_path, ignored)) {
    throw bad_input("{file} holds an unfinished run; add --resume, or choose another --out",
                    checkpoint_path);
  }
  if (std::filesystem::exists(out, ignored)) {
    throw bad_input("{file} exists; choose another --out, and add --from {file} to build on it",
                    out);
  }
  return begin_training(rules, training_plan(arguments, files_on_disk()));
}

void run_train(const Arguments& arguments) {
  const Control control = arguments.control();
  const Rules rules = rules_from(arguments);
  const std::string out =
      arguments.text("out").value_or(std::filesystem::path(rules.id + ".weights").filename());
  const std::string checkpoint_path = out + ".checkpoint";
  Checkpoint checkpoint = open_run(arguments, rules, out, checkpoint_path);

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
  const TrainReport report{rules.id, out, checkpoint.progress, clock.seconds()};
  std::error_code ignored;
  if (report.finished()) std::filesystem::remove(checkpoint_path, ignored);
  print_report(arguments, report, train_text, train_json);
}

}  // namespace

Command train_command() {
  return {
      .name = "train",
      .summary = say("Teach a network a game by self-play."),
      .details =
          say("The weights depend on the options alone, not on the threads or on where the run "
              "was stopped. Ctrl-C saves the work."),
      .operands = {"VARIANT"},
      .options = {{"out", "FILE", say("where to save the weights (default: ID.weights)")},
                  {"games", "N", say("games of self-play (default: 100000)")},
                  {"from", "FILE|GAME",
                   say("start from these weights, which may be another game's")},
                  {"resume", "", say("go on with an unfinished run")},
                  {"every-throw", "",
                   say("learn from the average of all throws: slow, to polish a good network")},
                  {"rate", "R",
                   say("the first learning rate (default: 0.001, or 0.0004 with --from)")},
                  {"sparsity", "S", say("more makes a faster, simpler network (default: 0.00002)")},
                  bear_off_option(),
                  threads_option(),
                  seed_option(),
                  json_option()},
      .examples = {"kiansom shuanglu train ping --bear-off larger --from ping --games 5000 "
                   "--out larger.weights"},
      .run = run_train};
}

}  // namespace kiansom::cli::shuanglu
