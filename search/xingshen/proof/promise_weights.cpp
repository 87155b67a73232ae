#include "search/xingshen/proof/promise_weights.h"

#include <fmt/core.h>

#include <sstream>

#include "engine/common/builtin_data.h"
#include "search/xingshen/eval/weights_file.h"

namespace kiansom::xingshen {

PromiseWeights PromiseWeights::builtin(const Rules& rules) {
  const Rules& nearest = nearest_builtin_rules(rules);
  // The first slide is worth a stone, which matters more here than any one kind of capture.
  const bool turned = rules.choices().first_slider > nearest.choices().first_slider;
  const std::string name = turned ? "white-slides-first" : nearest.name();
  return parse(builtin_file(fmt::format("xingshen/promise/{}.txt", name)).value());
}

PromiseWeights PromiseWeights::parse(std::string_view text) {
  std::istringstream numbers{std::string(text)};
  numbers.exceptions(std::ios::failbit);
  PromiseWeights weights{};
  for (Ply& ply : weights.plies) {
    for (Row* row : {&ply.quick, &ply.full}) {
      numbers >> row->bias;
      for (std::int32_t& weight : row->per_feature) numbers >> weight;
    }
  }
  return weights;
}

}  // namespace kiansom::xingshen
