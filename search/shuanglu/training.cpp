#include "search/shuanglu/training.h"

#include <algorithm>
#include <vector>

#include "engine/common/error.h"
#include "search/shuanglu/deep_evaluator.h"
#include "search/shuanglu/self_play.h"

namespace kiansom::shuanglu {
namespace {

// A round plays its games with the weights fixed, then learns from their positions in random order.
struct RoundShape {
  std::uint64_t games;
  int passes;
  std::size_t batch;
};
constexpr RoundShape kQuickRound{.games = 128, .passes = 1, .batch = 512};
// Averages over every throw are costly and have little noise, so they are worth going over again.
constexpr RoundShape kEveryThrowRound{.games = 4096, .passes = 8, .batch = 128};
// A run with the deep network has a few rounds at least, since each passes on what the last
// learned.
constexpr std::uint64_t kFewestDeepRounds = 8;
constexpr std::uint64_t kFewestDeepRoundGames = 64;
constexpr std::uint64_t kMostDeepRoundGames = 8192;
constexpr int kDeepPasses = 5;
// The quick network learns from the same lessons, only to screen plays well.
constexpr int kScreenPasses = 2;
constexpr float kScreenRate = 0.3F;  // of the deep network's
// An average over the throws hardly changes with the play of a close decision.
constexpr Shortlist kTrainingShortlist{.most = 2, .window = 0.03};
constexpr std::size_t kTasksPerRound = 8;

RoundShape round_shape(const Checkpoint::Progress& progress, bool deep) {
  if (!deep) return progress.every_throw != 0 ? kEveryThrowRound : kQuickRound;
  const std::uint64_t games = (progress.games_planned + kFewestDeepRounds - 1) / kFewestDeepRounds;
  return {std::clamp(games, kFewestDeepRoundGames, kMostDeepRoundGames), kScreenPasses,
          kQuickRound.batch};
}

std::shared_ptr<const DeepNetwork> quantised(const DeepLearner* learner) {
  if (learner == nullptr) return nullptr;
  auto network = std::make_shared<DeepNetwork>();
  learner->quantise(*network);
  return network;
}

class Round {
 public:
  Round(const Rules& rules, Checkpoint& checkpoint, DeepLearner* deep, const Control& control)
      : rules_(&rules),
        checkpoint_(&checkpoint),
        deep_(deep),
        control_(&control),
        shape_(round_shape(checkpoint.progress, deep != nullptr)),
        first_(checkpoint.progress.games_done),
        beyond_(std::min(first_ + shape_.games, checkpoint.progress.games_planned)),
        random_(~checkpoint.progress.seed, first_) {}

  // A round that is stopped leaves no trace.
  void run() {
    play();
    if (control_->stopped()) return;
    const auto quick = std::make_unique<Learner>(*checkpoint_->learner);
    const auto deep = deep_ != nullptr ? std::make_unique<DeepLearner>(*deep_) : nullptr;
    teach(*quick);
    if (deep) teach(*deep);
    if (control_->stopped()) return;
    *checkpoint_->learner = *quick;
    if (deep) *deep_ = *deep;
    checkpoint_->progress.games_done = beyond_;
  }

 private:
  using Batch = std::span<const Lesson* const>;

  // The share of the run that is left at this game.
  [[nodiscard]] float left_at(std::uint64_t game) const {
    const std::uint64_t planned = checkpoint_->progress.games_planned;
    return static_cast<float>(planned - game) / static_cast<float>(planned);
  }

  void play() {
    constexpr auto kRaw = NetworkEvaluator::View::kRaw;
    const Rules& rules = *rules_;
    const auto network = trained_weights(*checkpoint_).network;
    const auto deep = deep_ != nullptr && first_ >= deep_->games_led ? quantised(deep_) : nullptr;
    const NetworkEvaluator quick(rules, network, best_isa(), kRaw);
    const DeepEvaluator both(rules, network, deep, kTrainingShortlist, kRaw);
    const Evaluator& chooser = deep ? static_cast<const Evaluator&>(both) : quick;
    const auto view = [&](const Position& position) {
      return deep ? deep->outputs(rules, position) : quick.outputs({rules, position});
    };
    // Long traces learn fast while the estimates are poor; short ones are less noisy later.
    const float left = left_at(first_);
    const SelfPlay::Manner manner{
        .trace = deep_ != nullptr ? 0.4F + 0.35F * left : 0.15F + 0.55F * left * left,
        .every_throw = checkpoint_->progress.every_throw != 0,
        .explores = deep_ != nullptr};
    parallel_for(kTasksPerRound, [&](std::size_t task) {
      SelfPlay self_play(chooser, view, manner);
      for (auto game = first_ + task; game < beyond_ && !control_->stopped();
           game += kTasksPerRound) {
        self_play.add_game(Luck(checkpoint_->progress.seed, game), lessons_[task]);
      }
    });
  }

  std::vector<const Lesson*> shuffled() {
    std::vector<const Lesson*> order;
    for (const std::vector<Lesson>& of_task : lessons_) {
      for (const Lesson& lesson : of_task) {
        order.push_back(&lesson);
        std::swap(order.back(), order[random_.below(static_cast<int>(order.size()))]);
      }
    }
    return order;
  }

  // Calls `learn(batch, share of the order that is done)`.
  template <typename Learn>
  void in_batches(Batch order, std::size_t size, Learn learn) const {
    const std::size_t batches = (order.size() + size - 1) / size;
    for (std::size_t batch = 0; batch < batches && !control_->stopped(); ++batch) {
      const std::size_t begin = order.size() * batch / batches;
      const std::size_t end = order.size() * (batch + 1) / batches;
      learn(order.subspan(begin, end - begin),
            static_cast<float>(batch) / static_cast<float>(batches));
    }
  }

  void teach(Learner& learner) {
    const Checkpoint::Progress& progress = checkpoint_->progress;
    const float left = left_at(first_);
    const float rate = static_cast<float>(progress.rate) * (left * left + 0.003F) *
                       (deep_ != nullptr ? kScreenRate : 1);
    const auto gradient = std::make_unique<Parameters>();
    std::vector<Sample> samples;
    std::vector<const Sample*> pointers;
    const auto samples_of = [&](Batch batch) -> std::span<const Sample* const> {
      samples.clear();
      pointers.clear();
      for (const Lesson* lesson : batch)
        samples.push_back({{*rules_, lesson->position}, lesson->target});
      for (const Sample& sample : samples) pointers.push_back(&sample);
      return pointers;
    };
    for (int pass = 0; pass < shape_.passes; ++pass) {
      const std::vector<const Lesson*> order = shuffled();
      if (first_ == 0 && pass == 0) learner.revive_idle_units(samples_of(order), random_());
      in_batches(order, shape_.batch, [&](Batch batch, float /*done*/) {
        learner.learn(samples_of(batch), rate, static_cast<float>(progress.sparsity), *gradient);
      });
    }
  }

  // Within a round the rate falls to a fraction, so that the next one plays with settled weights.
  void teach(DeepLearner& learner) {
    constexpr float kSettledShare = 0.1F;
    const float rate = static_cast<float>(checkpoint_->progress.rate) * left_at(first_);
    const float last_share = beyond_ == checkpoint_->progress.games_planned ? 0 : kSettledShare;
    if (last_share > 0) learner.revive_idle_units(random_());
    DeepDescent descent(*rules_);
    for (int pass = 0; pass < kDeepPasses; ++pass) {
      in_batches(shuffled(), DeepDescent::kBatch, [&](Batch batch, float done) {
        const float ahead = 1 - (static_cast<float>(pass) + done) / kDeepPasses;
        descent.learn(learner, batch, rate * (last_share + (1 - last_share) * ahead));
      });
    }
  }

  const Rules* rules_;
  Checkpoint* checkpoint_;
  DeepLearner* deep_;  // null in a run without one
  const Control* control_;
  RoundShape shape_;
  std::uint64_t first_;
  std::uint64_t beyond_;
  Random random_;
  std::array<std::vector<Lesson>, kTasksPerRound> lessons_;
};

void train(const Rules& rules, Checkpoint& checkpoint, DeepLearner* deep, const Control& control,
           const std::function<void()>& after_round) {
  const Checkpoint::Progress& progress = checkpoint.progress;
  if (progress.fingerprint != rules.fingerprint()) {
    throw bad_input("the checkpoint is of a game with other rules than {game}", rules.id);
  }
  run_in_arena(control.threads, [&] {
    while (progress.games_done < progress.games_planned && !control.stopped()) {
      Round(rules, checkpoint, deep, control).run();
      control.report(phrase("training"), static_cast<double>(progress.games_done),
                     static_cast<double>(progress.games_planned));
      if (after_round) after_round();
    }
  });
}

}  // namespace

Checkpoint begin_training(const Rules& rules, const TrainingPlan& plan) {
  const std::uint64_t fingerprint = rules.fingerprint();
  Checkpoint checkpoint{{.fingerprint = fingerprint,
                         .seed = plan.seed,
                         .games_planned = plan.games,
                         .games_before = plan.from.fingerprint == fingerprint ? plan.from.games : 0,
                         .rate = plan.rate,
                         .sparsity = plan.sparsity,
                         .every_throw = plan.every_throw ? 1U : 0U},
                        std::make_unique<Learner>()};
  if (plan.from.network != nullptr) {
    checkpoint.learner->start_from(*plan.from.network);
  } else {
    checkpoint.learner->randomise(plan.seed);
  }
  return checkpoint;
}

TrainingRun begin_deep_training(const Rules& rules, TrainingPlan plan, const Networks& deep_from) {
  plan.every_throw = true;
  TrainingRun run{begin_training(rules, plan), std::make_unique<DeepLearner>()};
  if (deep_from.deep == nullptr) {
    run.deep->randomise(plan.seed);
    run.deep->games_led = std::min(plan.games / 2, 3 * kMostDeepRoundGames) + 1;
  } else {
    run.deep->start_from(*deep_from.deep);
    const bool quick_knows_better = plan.from.fingerprint == rules.fingerprint() &&
                                    deep_from.quick.fingerprint != rules.fingerprint();
    run.deep->games_led = quick_knows_better ? std::min(plan.games / 4, kMostDeepRoundGames) : 0;
  }
  return run;
}

void continue_training(const Rules& rules, Checkpoint& checkpoint, const Control& control,
                       const std::function<void()>& after_round) {
  train(rules, checkpoint, nullptr, control, after_round);
}

void continue_training(const Rules& rules, TrainingRun& run, const Control& control,
                       const std::function<void()>& after_round) {
  train(rules, run.quick, run.deep.get(), control, after_round);
}

Networks trained_networks(const TrainingRun& run) {
  return {trained_weights(run.quick), quantised(run.deep.get())};
}

Weights trained_weights(const Checkpoint& checkpoint) {
  const auto network = std::make_shared<Network>();
  checkpoint.learner->quantise(*network);
  const Checkpoint::Progress& progress = checkpoint.progress;
  return {progress.fingerprint, progress.games_before + progress.games_done, network};
}

}  // namespace kiansom::shuanglu
