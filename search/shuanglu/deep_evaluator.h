#pragma once

#include <memory>

#include "search/shuanglu/deep_network.h"
#include "search/shuanglu/network_evaluator.h"

namespace kiansom::shuanglu {

// Judges by the deep network, once the quick one has screened the plays.
class DeepEvaluator final : public Evaluator {
 public:
  DeepEvaluator(const Rules& rules, std::shared_ptr<const Network> quick,
                std::shared_ptr<const DeepNetwork> deep, Shortlist shortlist = {},
                NetworkEvaluator::View view = NetworkEvaluator::View::kWithinRules)
      : Evaluator(rules),
        quick_(rules, std::move(quick), best_isa(), view),
        deep_(std::move(deep)),
        shortlist_(shortlist) {}

  [[nodiscard]] Worth evaluate(const Position& position) const override {
    if (const auto outcome = outcome_of(rules(), position)) return Worth::of(*outcome);
    return quick_.worth_of(deep_->outputs(rules(), position), position);
  }
  [[nodiscard]] Screen screen() const override { return {&quick_, shortlist_}; }

 private:
  NetworkEvaluator quick_;
  std::shared_ptr<const DeepNetwork> deep_;
  Shortlist shortlist_;
};

}  // namespace kiansom::shuanglu
