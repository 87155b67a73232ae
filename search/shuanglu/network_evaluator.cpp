#include "search/shuanglu/network_evaluator.h"

#include <algorithm>
#include <utility>

#include "search/shuanglu/network_kernels.h"

namespace kiansom::shuanglu {
namespace {

// The rows that a play changes: a pair for each step, each hit and each trait.
class RowChanges {
 public:
  // `side` is 0 when the side that plays is on roll again afterwards, and 1 otherwise.
  RowChanges(const Position& before, const Play& play, int side) {
    auto horses = before.mover.horses;
    int enemy_waiting = before.other.horses[kBar];
    for (const Step& step : play.steps()) {
      const Row removed = horse_row(side, step.from, horses[step.from]--);
      add(horse_row(side, step.to, ++horses[step.to]), removed);
      if (step.hit)
        add(horse_row(1 - side, kBar, ++enemy_waiting), horse_row(1 - side, opposite(step.to), 1));
    }
  }

  void add(Row added, Row removed) {
    changes_[count_] = {added, removed};
    count_ += static_cast<std::size_t>(added != removed);
  }
  [[nodiscard]] std::span<const RowChange> list() const { return {changes_.data(), count_}; }

 private:
  std::array<RowChange, 2 * kMaxSteps + std::tuple_size_v<Traits>> changes_;
  std::size_t count_ = 0;
};

}  // namespace

NetworkEvaluator::NetworkEvaluator(const Rules& rules, std::shared_ptr<const Network> network,
                                   Isa isa, View view)
    : Evaluator(rules),
      network_(std::move(network)),
      isa_(isa),
      view_(view),
      stakes_per_output_(stakes_per_output(rules)) {}

Outputs NetworkEvaluator::outputs(const ActiveRows& inputs) const {
  return run_for(isa_, [&](auto isa) {
    return run_network<isa.value>(*network_, accumulate(*network_, inputs.rows()), {});
  });
}

Worth NetworkEvaluator::evaluate(const Position& position) const {
  if (const auto outcome = outcome_of(rules(), position)) return Worth::of(*outcome);
  return worth_of(outputs({rules(), position}), position);
}

void NetworkEvaluator::evaluate_plays(const Position& position, const Throw& thrown,
                                      std::span<const Play> plays,
                                      std::vector<Worth>& worths) const {
  worths.resize(plays.size());
  const bool again = rules().throws_again(position.mover, thrown);
  run_for(isa_, [&](auto isa) { evaluate_changes<isa.value>(position, again, plays, worths); });
}

// Sums the first layer once for the position, and for each play adds only what the play changes.
template <Isa isa>
void NetworkEvaluator::evaluate_changes(const Position& position, bool again,
                                        std::span<const Play> plays,
                                        std::span<Worth> worths) const {
  const ActiveRows active(rules(), again ? position : position.swapped());
  const auto base_traits = active.rows().first(std::tuple_size_v<Traits>);
  const Accumulator base = accumulate(*network_, active.rows());
  for (std::size_t index = 0; index < plays.size(); ++index) {
    const Position& after = plays[index].after;
    const Side& next = again ? after.mover : after.other;
    const Side& waiting = again ? after.other : after.mover;
    Worth worth;
    if (after.mover.turned != position.mover.turned || reached_goal(rules(), after.mover)) {
      worth = evaluate({next, waiting});
    } else {
      RowChanges changes(position, plays[index], again ? 0 : 1);
      const Traits traits = traits_of(rules(), next, waiting);
      for (std::size_t t = 0; t < traits.size(); ++t) changes.add(traits[t], base_traits[t]);
      worth = worth_of(run_network<isa>(*network_, base, changes.list()), {next, waiting});
    }
    worths[index] = again ? worth : worth.reversed();
  }
}

Worth NetworkEvaluator::worth_of(const Outputs& outputs, const Position& position) const {
  const int stakes_ahead = position.mover.stakes - position.other.stakes;
  const auto [own, theirs] = std::pair(outputs.data(), outputs.data() + kOutputsPerSide);
  Worth worth{own[0], theirs[0], 0, own[1], theirs[1], own[2], theirs[2]};
  if (view_ == View::kRaw) {
    auto equity = static_cast<float>(stakes_ahead);
    for (int k = 0; k < kOutputsPerSide; ++k)
      equity += stakes_per_output_[k] * (own[k] - theirs[k]);
    worth.equity = equity;
    return worth;
  }
  const float to_come = std::max(own[kStakesOutput], 0.0F) - std::max(theirs[kStakesOutput], 0.0F);
  worth.equity = worth.final_stakes(rules().stakes) + stakes_ahead + to_come;
  return bounds().apply(position, worth);
}

}  // namespace kiansom::shuanglu
