#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/terminal/shuanglu/setting.h"
#include "search/common/control.h"

namespace kiansom::cli::shuanglu {

struct TrainRequest {
  GameRequest game;
  std::optional<std::string> out;   // default: ID.weights
  std::optional<std::string> from;  // weights, or a built-in game
  std::optional<std::uint64_t> games;
  std::optional<std::uint64_t> seed;
  std::optional<double> rate;
  std::optional<double> sparsity;
  bool every_throw = false;
  bool resume = false;  // from OUT.checkpoint, which holds the plan
};

// Saves the weights and a checkpoint every minute and when stopped. A finished run leaves only the
// weights.
Json train(const TrainRequest& request, const Control& control);
std::string train_text(const Json& report);

}  // namespace kiansom::cli::shuanglu
