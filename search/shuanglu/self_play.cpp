#include "search/shuanglu/self_play.h"

#include <algorithm>
#include <utility>

#include "search/shuanglu/simple_player.h"

namespace kiansom::shuanglu {
namespace {

constexpr int kMaxTrainingThrows = 2000;

// So that the network also meets positions that good play avoids, one game in a few begins with
// some throws played at random, from which nothing is learned.
constexpr int kGamesPerWanderer = 5;
constexpr int kMaxWanderingThrows = 24;

// A network has to judge the plays that it rejects, and those of beginners. So when it explores,
// one play in a few is a runner-up, and in every other game up to this share are made at random.
constexpr int kPlaysPerRunnerUp = 6;
constexpr int kRunnersUp = 3;
constexpr double kMostSlips = 0.4;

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

}  // namespace

SelfPlay::SelfPlay(const Evaluator& evaluator, View view, const Manner& manner)
    : rules_(&evaluator.rules()),
      view_(std::move(view)),
      manner_(manner),
      search_(evaluator),
      wanderer_(make_simple_player(evaluator.rules(), {.random = 1})) {}

void SelfPlay::add_game(Luck luck, std::vector<Lesson>& lessons) {
  const Rules& rules = *rules_;
  int wandering = 0;
  if (luck.choices.below(kGamesPerWanderer) == 0) {
    wandering = luck.choices.below(kMaxWanderingThrows);
  }
  const bool seeks = rules.shape != Shape::kNone && luck.choices.below(2) == 0;
  if (seeks) wandering = luck.choices.below(kMaxSeekingThrows);
  const double slips =
      manner_.explores ? kMostSlips * std::max(0.0, 2 * luck.choices.uniform() - 1) : 0;
  visits_.clear();
  const auto choose = [&](const Moment& moment) {
    if (wandering-- > 0) {
      return seeks ? towards_shape(rules, moment.position.mover,
                                   search_.rank(moment.position, moment.thrown))
                   : wanderer_->choose(moment.position, moment.thrown, luck.choices);
    }
    Visit& visit = visits_.emplace_back(Visit{moment.position, moment.seat});
    if (manner_.every_throw) visit.expected = mean_over_throws(moment.position);
    if (manner_.explores) return explore(moment, slips, luck.choices);
    return search_.choose(moment.position, moment.thrown, 0);
  };
  add_lessons(play_game(rules, Start::of_game(rules), luck, choose, kMaxTrainingThrows), lessons);
}

Play SelfPlay::explore(const Moment& moment, double slips, Random& random) {
  if (random.uniform() < slips) {
    visits_.back().slipped = true;
    return wanderer_->choose(moment.position, moment.thrown, random);
  }
  if (random.below(kPlaysPerRunnerUp) != 0)
    return search_.choose(moment.position, moment.thrown, 0);
  const std::vector<RankedPlay> ranked = search_.rank(moment.position, moment.thrown);
  return ranked[random.below(std::min(kRunnersUp, static_cast<int>(count_promising(ranked))))].play;
}

// For the side on roll, with whole stakes.
Outputs SelfPlay::estimate(const Position& position) const {
  const Rules& rules = *rules_;
  if (const auto outcome = outcome_of(rules, position)) return final_outputs(*outcome, position);
  Outputs outputs = view_(position);
  add_stakes(outputs, position, 1);
  return outputs;
}

Outputs SelfPlay::mean_over_throws(const Position& position) {
  const Rules& rules = *rules_;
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
void SelfPlay::add_lessons(const GameEnd& end, std::vector<Lesson>& lessons) const {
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
    Outputs target = manner_.every_throw ? visit.expected : next;
    if (!visit.slipped) add_outputs(target, shortfall, 1);
    Lesson& lesson = lessons.emplace_back(Lesson{visit.position, target});
    add_stakes(lesson.target, visit.position, -1);
    next = view_(visit.position);
    add_stakes(next, visit.position, 1);
    for (int k = 0; k < kOutputs; ++k) shortfall[k] = manner_.trace * (target[k] - next[k]);
  }
}

}  // namespace kiansom::shuanglu
