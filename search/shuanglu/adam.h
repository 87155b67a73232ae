// What the learners of both networks share: first weights, Adam, and rounding.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "search/common/random.h"

namespace kiansom::shuanglu {

struct Adam {
  static constexpr float kMomentumKept = 0.9F;
  static constexpr float kWeightDecay = 0.01F;

  float energy_kept;
  float limit;  // of every weight
  float rate;

  // Moves a run of weights down `slope`, which it clears. `momentum` is the running mean of the
  // slope, and `energy` that of its square.
  template <typename Run>
  void operator()(Run& weight, Run& momentum, Run& energy, Run& slope) const {
    const auto [kept, most, length] = *this;  // as locals, which no store can change
    for (std::size_t i = 0; i < weight.size(); ++i) {
      const float g = slope[i] + 1e-15F;  // keeps unused weights out of slow subnormal numbers
      slope[i] = 0;
      momentum[i] = kMomentumKept * momentum[i] + (1 - kMomentumKept) * g;
      energy[i] = kept * energy[i] + (1 - kept) * g * g;
      const float step = momentum[i] / (std::sqrt(energy[i]) + 1e-4F) + kWeightDecay * weight[i];
      const float moved = weight[i] - length * step;
      const float capped = moved < most ? moved : most;
      weight[i] = capped > -most ? capped : -most;
    }
  }
};

// Calls `visit` with each matching run of floats of the given sets of parameters. The work may be
// cut into `parts`, of which this is one.
template <typename Visit, typename Set, typename... Sets>
void for_each_run(Visit visit, std::size_t part, std::size_t parts, Set& set, Sets&... sets) {
  for (auto i = part; i < set.first.size(); i += parts) visit(set.first[i], sets.first[i]...);
  for (auto i = part; i < set.second.size(); i += parts) visit(set.second[i], sets.second[i]...);
  if (part > 0) return;
  visit(set.second_bias, sets.second_bias...);
  for (std::size_t j = 0; j < set.last.weights.size(); ++j) {
    visit(set.last.weights[j], sets.last.weights[j]...);
  }
  visit(set.last.bias, sets.last.bias...);
}

template <typename Layer>
void fill_randomly(Layer& layer, double spread, Random& random) {
  for (auto& row : layer) {
    for (float& weight : row) weight = static_cast<float>(spread * (2 * random.uniform() - 1));
  }
}

inline std::int16_t to_integer(float weight, float scale) {
  // Adding a large number first makes truncation round to the nearest.
  return static_cast<std::int16_t>(static_cast<int>(weight * scale + 32768.5F) - 32768);
}

}  // namespace kiansom::shuanglu
