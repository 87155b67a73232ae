#include "search/xingshen/learning/training.h"

#include <cmath>
#include <deque>
#include <unordered_set>

#include "search/xingshen/learning/learner.h"

namespace kiansom::xingshen {
namespace {

constexpr std::size_t kBatchExamples = 8000;
constexpr std::size_t kRoundBatches = 32;
constexpr std::size_t kFewestRounds = 4;  // so that the rate can fall
// Examples cost more to make than to learn, so each is used again while it is recent.
constexpr int kUses = 3;
constexpr std::size_t kMostRemembered = 16'000'000;
constexpr float kLastRate = 0.00005F;

using Keys = std::unordered_set<PositionKey>;

Keys keys_around(const Rules& rules, std::span<const Position> positions) {
  Keys keys;
  for (const Position& position : positions) {
    keys.insert(canonical_key(position, rules.symmetries()));
    for (const Move move : legal_moves(rules, position))
      keys.insert(canonical_key(play(rules, position, move), rules.symmetries()));
  }
  return keys;
}

// Each batch has a random stream of its own, so it is the same on any thread.
std::vector<Example> play_round(const Rules& rules, const TrainingPlan& plan, const Keys& left_out,
                                const Training& so_far, const Control& control) {
  const Network network(so_far.weights);
  const std::uint64_t wanted = plan.examples - so_far.examples;
  const std::uint64_t most =
      std::clamp<std::uint64_t>(plan.examples / kFewestRounds / kBatchExamples, 1, kRoundBatches);
  std::vector<std::vector<Example>> batches(
      std::min(most, (wanted + kBatchExamples - 1) / kBatchExamples));
  parallel_for(control, batches.size(), [&](std::size_t batch) {
    if (control.stopped()) return;
    batches[batch] = self_play(rules, network, plan.tables, kBatchExamples,
                               Random(plan.seed, 1 + so_far.examples + batch), plan.depth);
    std::erase_if(batches[batch], [&](const Example& it) {
      return !left_out.empty() && left_out.contains(canonical_key(it.position, rules.symmetries()));
    });
  });
  std::vector<Example> examples;
  for (const std::vector<Example>& batch : batches)
    examples.insert(examples.end(), batch.begin(), batch.end());
  return examples;
}

}  // namespace

Training train_weights(const Rules& rules, const TrainingPlan& plan, const Control& control,
                       const std::function<void(const Training&)>& on_round) {
  Random random(plan.seed);
  Learner learner = plan.from ? Learner(rules, *plan.from) : Learner(rules, Random(random()));
  Training training{.weights = learner.weights()};
  const Keys left_out = keys_around(rules, plan.left_out);
  std::deque<Example> recent;
  while (training.examples < plan.examples) {
    control.report(phrase("training"), static_cast<double>(training.examples),
                   static_cast<double>(plan.examples));
    std::vector<Example> examples = play_round(rules, plan, left_out, training, control);
    if (control.stopped()) break;
    const std::size_t fresh = std::min(kBatchExamples, examples.size());
    training.error = std::sqrt(learner.learn(std::span(examples).first(fresh), 0));
    training.examples += examples.size();

    // The older an example, the weaker the network that valued it.
    recent.insert(recent.end(), examples.begin(), examples.end());
    const std::size_t kept =
        std::min<std::size_t>(kMostRemembered, examples.size() + training.examples / 2);
    while (recent.size() > kept) recent.pop_front();

    const float done =
        std::min(1.0F, static_cast<float>(training.examples) / static_cast<float>(plan.examples));
    for (int use = 0; use < kUses; ++use) {
      for (Example& example : examples)
        example = recent[random.below(static_cast<int>(recent.size()))];
      learner.learn(examples, std::lerp(plan.rate, kLastRate, done));
    }
    training.weights = learner.weights();
    if (on_round) on_round(training);
  }
  return training;
}

}  // namespace kiansom::xingshen
