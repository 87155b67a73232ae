#include "search/shuanglu/training.h"

#include <algorithm>
#include <vector>

#include "engine/common/error.h"
#include "search/shuanglu/expectimax.h"
#include "search/shuanglu/game.h"
#include "search/shuanglu/network_evaluator.h"
#include "search/shuanglu/simple_player.h"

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
constexpr std::size_t kTasksPerRound = 8;
constexpr int kMaxTrainingThrows = 2000;

// So that the network also meets positions that good play avoids, one game in a few begins with
// some throws played at random, from which nothing is learned.
constexpr int kGamesPerWanderer = 5;
constexpr int kMaxWanderingThrows = 24;

// Play that has not learned a Shape hardly ever stumbles on it. So in a game that has one, every
// other game begins instead with throws that are played towards it.
constexpr int kMaxSeekingThrows = 70;
constexpr double kStakesPerHorseInPlace = 0.4;

// Roughly, the horses that stand where `placing` wants them, less those that have gone too far.
double horses_in_place(const Placing& placing, const Side& side, int horses) {
  const int spare =
      placing.horses == 0 ? 0 : horses - placing.horses * std::popcount(placing.points);
  const int each = placing.horses == 0 ? horses : placing.horses;
  double in_place = 0;
  int surplus = side.horses[kOff];  // on the points so far, and horses never move backwards
  int most_surplus = surplus;
  for (int point = 1; point <= kHalfway; ++point) {
    const int wanted = (placing.points & only(point)) != 0 ? each : 0;
    in_place += std::min<int>(side.horses[point], wanted);
    if ((placing.gaps & only(point)) != 0) in_place -= 0.4 * side.horses[point];
    surplus += side.horses[point] - wanted;
    most_surplus = std::max(most_surplus, surplus);
  }
  return in_place - 0.5 * most_surplus - 2 * std::max(0, most_surplus - spare);
}

Play towards_shape(const Rules& rules, const Side& side, const std::vector<RankedPlay>& ranked) {
  const auto merit = [&](const RankedPlay& entry) {
    double nearest = -kMaxHorses;
    for (const Placing& placing : placings_of(rules.shape)) {
      if (side.formed > 0 && placing.top >= side.formed) continue;
      nearest = std::max(nearest, horses_in_place(placing, entry.play.after.mover, rules.horses));
    }
    return entry.worth.equity + kStakesPerHorseInPlace * nearest;
  };
  return std::ranges::max(ranked, {}, merit).play;
}

Outputs for_other_side(Outputs outputs) {
  std::rotate(outputs.begin(), outputs.begin() + kOutputsPerSide, outputs.end());
  return outputs;
}

// The network counts the stakes still to come; a backup needs the game's whole stakes.
void add_stakes(Outputs& outputs, const Position& position, float sign) {
  outputs[kStakesOutput] += sign * static_cast<float>(position.mover.stakes);
  outputs[kOutputsPerSide + kStakesOutput] += sign * static_cast<float>(position.other.stakes);
}

// For the side on roll in a finished game, with whole stakes.
Outputs final_outputs(const Outcome& outcome, const Position& position) {
  Outputs outputs{};
  const int winner = outcome.sign > 0 ? 0 : kOutputsPerSide;
  std::fill_n(outputs.begin() + winner, static_cast<int>(outcome.margin) + 1, 1.0F);
  add_stakes(outputs, position, 1);
  return outputs;
}

void add_outputs(Outputs& sum, const Outputs& part, float weight) {
  for (int k = 0; k < kOutputs; ++k) sum[k] += weight * part[k];
}

class SelfPlay {
 public:
  SelfPlay(const NetworkEvaluator& evaluator, float trace, bool every_throw)
      : evaluator_(&evaluator),
        trace_(trace),
        every_throw_(every_throw),
        search_(evaluator),
        wanderer_(make_simple_player(evaluator.rules(), {.random = 1})) {}

  void add_game(Luck luck, std::vector<Sample>& samples) {
    const Rules& rules = evaluator_->rules();
    int wandering = 0;
    if (luck.choices.below(kGamesPerWanderer) == 0) {
      wandering = luck.choices.below(kMaxWanderingThrows);
    }
    const bool seeks = rules.shape != Shape::kNone && luck.choices.below(2) == 0;
    if (seeks) wandering = luck.choices.below(kMaxSeekingThrows);
    visits_.clear();
    const auto choose = [&](const Moment& moment) {
      if (wandering-- > 0) {
        return seeks ? towards_shape(rules, moment.position.mover,
                                     search_.rank(moment.position, moment.thrown))
                     : wanderer_->choose(moment.position, moment.thrown, luck.choices);
      }
      Visit& visit = visits_.emplace_back(Visit{moment.position, moment.seat});
      if (every_throw_) visit.expected = mean_over_throws(moment.position);
      return search_.choose(moment.position, moment.thrown, 0);
    };
    add_samples(play_game(rules, Start::of_game(rules), luck, choose, kMaxTrainingThrows), samples);
  }

 private:
  struct Visit {
    Position position;
    int seat;
    Outputs expected{};  // after the next throw, on average
  };

  // For the side on roll, with whole stakes.
  [[nodiscard]] Outputs estimate(const Position& position) const {
    const Rules& rules = evaluator_->rules();
    if (const auto outcome = outcome_of(rules, position)) return final_outputs(*outcome, position);
    Outputs outputs = evaluator_->outputs({rules, position});
    add_stakes(outputs, position, 1);
    return outputs;
  }

  Outputs mean_over_throws(const Position& position) {
    const Rules& rules = evaluator_->rules();
    Outputs mean{};
    for (const auto& [thrown, probability] : rules.dice.chances()) {
      const Position after = search_.choose(position, thrown, 0).after;
      const bool again = rules.throws_again(position.mover, thrown);
      add_outputs(mean, again ? estimate(after) : for_other_side(estimate(after.swapped())),
                  static_cast<float>(probability));
    }
    return mean;
  }

  // A position's target is the estimate a throw later, plus a share of what that estimate in turn
  // fell short of its own target.
  void add_samples(const GameEnd& end, std::vector<Sample>& samples) const {
    Outputs next = estimate(end.position);
    Outputs shortfall{};
    if (end.outcome.sign == 0) add_outputs(shortfall, next, -1);  // a void game is worth nothing
    int seat = end.seat;
    for (std::size_t index = visits_.size(); index-- > 0;) {
      const Visit& visit = visits_[index];
      if (std::exchange(seat, visit.seat) != visit.seat) {
        next = for_other_side(next);
        shortfall = for_other_side(shortfall);
      }
      Outputs target = every_throw_ ? visit.expected : next;
      add_outputs(target, shortfall, 1);
      Sample& sample =
          samples.emplace_back(Sample{ActiveRows(evaluator_->rules(), visit.position), target});
      add_stakes(sample.target, visit.position, -1);
      next = evaluator_->outputs(sample.inputs);
      add_stakes(next, visit.position, 1);
      for (int k = 0; k < kOutputs; ++k) shortfall[k] = trace_ * (target[k] - next[k]);
    }
  }

  const NetworkEvaluator* evaluator_;
  float trace_;  // the lambda of TD(lambda)
  bool every_throw_;
  Expectimax search_;
  std::unique_ptr<Player> wanderer_;
  std::vector<Visit> visits_;
};

using RoundSamples = std::array<std::vector<Sample>, kTasksPerRound>;

std::vector<const Sample*> shuffled(const RoundSamples& samples, Random& random) {
  std::vector<const Sample*> order;
  for (const std::vector<Sample>& of_task : samples) {
    for (const Sample& sample : of_task) {
      order.push_back(&sample);
      std::swap(order.back(), order[random.below(static_cast<int>(order.size()))]);
    }
  }
  return order;
}

// A round that is stopped leaves no trace.
void run_round(const Rules& rules, Checkpoint& checkpoint, const Control& control) {
  Checkpoint::Progress& progress = checkpoint.progress;
  const RoundShape shape = progress.every_throw != 0 ? kEveryThrowRound : kQuickRound;
  const std::uint64_t first = progress.games_done;
  const std::uint64_t beyond = std::min(first + shape.games, progress.games_planned);
  const auto left = static_cast<float>(progress.games_planned - first) /
                    static_cast<float>(progress.games_planned);
  const NetworkEvaluator evaluator(rules, trained_weights(checkpoint).network, best_isa(),
                                   NetworkEvaluator::View::kRaw);
  RoundSamples samples;
  parallel_for(kTasksPerRound, [&](std::size_t task) {
    // Long traces learn fast while the estimates are poor; short ones are less noisy later.
    SelfPlay self_play(evaluator, 0.15F + 0.55F * left * left, progress.every_throw != 0);
    for (auto game = first + task; game < beyond && !control.stopped(); game += kTasksPerRound) {
      self_play.add_game(Luck(progress.seed, game), samples[task]);
    }
  });
  if (control.stopped()) return;

  Random random(~progress.seed, first);
  const float rate = static_cast<float>(progress.rate) * (left * left + 0.003F);
  auto before = std::make_unique<Learner>(*checkpoint.learner);
  const auto gradient = std::make_unique<Parameters>();
  for (int pass = 0; pass < shape.passes; ++pass) {
    const std::vector<const Sample*> order = shuffled(samples, random);
    if (first == 0 && pass == 0) checkpoint.learner->revive_idle_units(order, random());
    const std::size_t batches = (order.size() + shape.batch - 1) / shape.batch;
    for (std::size_t batch = 0; batch < batches; ++batch) {
      if (control.stopped()) {
        checkpoint.learner = std::move(before);
        return;
      }
      const std::size_t begin = order.size() * batch / batches;
      const std::size_t end = order.size() * (batch + 1) / batches;
      checkpoint.learner->learn(std::span(order).subspan(begin, end - begin), rate,
                                static_cast<float>(progress.sparsity), *gradient);
    }
  }
  progress.games_done = beyond;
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

void continue_training(const Rules& rules, Checkpoint& checkpoint, const Control& control,
                       const std::function<void()>& after_round) {
  const Checkpoint::Progress& progress = checkpoint.progress;
  if (progress.fingerprint != rules.fingerprint()) {
    throw bad_input("the checkpoint is of a game with other rules than {game}", rules.id);
  }
  run_in_arena(control.threads, [&] {
    while (progress.games_done < progress.games_planned && !control.stopped()) {
      run_round(rules, checkpoint, control);
      control.report(phrase("training"), static_cast<double>(progress.games_done),
                     static_cast<double>(progress.games_planned));
      if (after_round) after_round();
    }
  });
}

Weights trained_weights(const Checkpoint& checkpoint) {
  const auto network = std::make_shared<Network>();
  checkpoint.learner->quantise(*network);
  const Checkpoint::Progress& progress = checkpoint.progress;
  return {progress.fingerprint, progress.games_before + progress.games_done, network};
}

}  // namespace kiansom::shuanglu
