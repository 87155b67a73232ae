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

  struct Picked {
    std::array<std::uint32_t, Features::kMostAtOnce> rows;
    std::size_t count = 0;

    [[nodiscard]] std::span<const std::uint32_t> all() const { return {rows.data(), count}; }
  };

  Picked pick(const Position& position);
  float step(const Example& example, const Picked& picked, float rate);

  Rules rules_;
  const Features& features_;
  std::vector<Row> rows_;
  std::vector<std::uint64_t> uses_;  // of each row
  std::vector<float> paces_;         // each row's factor on the rate
  std::uint64_t steps_ = 0;
  std::array<Row, Features::kStages> outputs_{};  // in logits
};

}  // namespace kiansom::xingshen
