#pragma once

#include <array>
#include <span>
#include <vector>

#include "search/xingshen/learning/self_play.h"

namespace kiansom::xingshen {

// Weights in floating point, fitted to examples by stochastic gradient descent.
class Learner {
 public:
  // Knows nothing but the count of stones.
  Learner(Rules rules, Random random);
  // Goes on from `weights`, which may be those of other rules with the same symmetries.
  Learner(Rules rules, const Weights& weights);

  // Takes a step for each example. Gives their mean squared error, each from before its step.
  double learn(std::span<const Example> examples, float rate);

  [[nodiscard]] Weights weights() const;

 private:
  struct alignas(64) Row : std::array<float, Weights::kWidth> {};

  float step(const Example& example, float rate);

  Rules rules_;
  const Features& features_;
  std::vector<Row> rows_;
  std::array<Row, Features::kStages> outputs_{};  // in logits
};

}  // namespace kiansom::xingshen
