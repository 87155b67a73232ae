// Teaching a network a game. The front end keeps the checkpoint and the weights.
#pragma once

#include <cstdint>
#include <string>

#include "cli/app/shuanglu/setting.h"
#include "search/shuanglu/training.h"

namespace kiansom::cli::shuanglu {

// From `games`, `seed`, `rate`, `sparsity`, `every-throw` and `from`.
TrainingPlan training_plan(const Fields& fields, const StrategyFiles& files);
// Those fields may be given again to the run that `origin` holds, but not changed.
void check_same_plan(const Fields& fields, const Checkpoint::Progress& saved,
                     const std::string& origin);

struct TrainReport {
  std::string variant;
  std::string weights;  // where they are kept
  Checkpoint::Progress progress;
  double seconds = 0;

  [[nodiscard]] bool finished() const { return progress.games_done >= progress.games_planned; }
};
std::string train_text(const TrainReport& report, const Voice& say);
Json train_json(const TrainReport& report, const Voice& say);

}  // namespace kiansom::cli::shuanglu
