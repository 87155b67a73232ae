#pragma once

#include <memory>

#include "engine/common/cpu.h"
#include "search/shuanglu/evaluator.h"
#include "search/shuanglu/network.h"

namespace kiansom::shuanglu {

class NetworkEvaluator final : public Evaluator {
 public:
  // Training plays by the raw outputs, so that it meets their mistakes and mends them.
  enum class View : std::uint8_t { kWithinRules, kRaw };

  NetworkEvaluator(const Rules& rules, std::shared_ptr<const Network> network, Isa isa = best_isa(),
                   View view = View::kWithinRules);

  [[nodiscard]] Worth evaluate(const Position& position) const override;
  void evaluate_plays(const Position& position, const Throw& thrown, std::span<const Play> plays,
                      std::vector<Worth>& worths) const override;

  // The network's own view of an unfinished game.
  [[nodiscard]] Outputs outputs(const ActiveRows& inputs) const;
  [[nodiscard]] Worth worth_of(const Outputs& outputs, const Position& position) const;

 private:
  template <Isa isa>
  void evaluate_changes(const Position& position, bool again, std::span<const Play> plays,
                        std::span<Worth> worths) const;

  std::shared_ptr<const Network> network_;
  Isa isa_;
  View view_;
  std::array<float, kOutputsPerSide> stakes_per_output_;
};

}  // namespace kiansom::shuanglu
