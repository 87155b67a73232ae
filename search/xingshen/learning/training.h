// Learning the evaluation of a rule set: rounds of self-play, each followed by fitting.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "search/common/control.h"
#include "search/xingshen/eval/weights.h"

namespace kiansom::xingshen {

class Tablebase;

struct TrainingPlan {
  std::uint64_t examples = 20'000'000;
  std::uint64_t seed = 1;
  std::optional<Weights> from;        // none to start from the count of stones alone
  const Tablebase* tables = nullptr;  // solved values, where it has them
  int depth = 0;                      // as self_play takes it
  float rate = 0.008F;                // of the first steps; it falls evenly to nearly nothing
  std::vector<Position> left_out;  // never learned, nor their twins, nor what a move makes of them
};

struct Training {
  Weights weights;
  std::uint64_t examples = 0;
  // Root mean square, in chances, over fresh examples of the last round, before they were learned.
  double error = 0;
};

// The result depends on the plan and not on the threads. When stopped, it gives the weights of the
// last whole round, as it does to `on_round` after each.
Training train_weights(const Rules& rules, const TrainingPlan& plan, const Control& control,
                       const std::function<void(const Training&)>& on_round = {});

}  // namespace kiansom::xingshen
