// Learning a game by self-play, with temporal differences.
#pragma once

#include <cstdint>
#include <functional>

#include "search/common/control.h"
#include "search/shuanglu/weights_file.h"

namespace kiansom::shuanglu {

inline constexpr double kFreshRate = 1e-3;
inline constexpr double kWarmRate = 4e-4;  // for weights that already play a related game
inline constexpr double kFreshDeepRate = 3e-3;
inline constexpr double kWarmDeepRate = 1e-3;

struct TrainingPlan {
  std::uint64_t games = 0;
  std::uint64_t seed = 0;
  double rate = kFreshRate;  // falls to almost nothing over the planned games
  double sparsity = 2e-5;    // see Learner::learn
  // Learn from the average over every throw, not from the one thrown. Games take far longer but
  // have no luck in them, which suits the polishing of a network that already plays well.
  bool every_throw = false;
  Weights from;  // of any game; random weights when it has no network
};

Checkpoint begin_training(const Rules& rules, const TrainingPlan& plan);
// A run that teaches the deep network too, from every throw, at the plan's rate. `deep_from` may
// be of any game; without a deep network it gives random weights.
TrainingRun begin_deep_training(const Rules& rules, TrainingPlan plan, const Networks& deep_from);

// Trains until the plan is done or `control` stops it, calling `after_round` each time that the
// checkpoint is fit to save. The result depends on the plan alone: not on the threads, the
// instruction set, or where the run was stopped and resumed.
void continue_training(const Rules& rules, Checkpoint& checkpoint, const Control& control,
                       const std::function<void()>& after_round = {});
void continue_training(const Rules& rules, TrainingRun& run, const Control& control,
                       const std::function<void()>& after_round = {});

Weights trained_weights(const Checkpoint& checkpoint);
Networks trained_networks(const TrainingRun& run);

}  // namespace kiansom::shuanglu
