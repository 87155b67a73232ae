#include "search/shuanglu/rollout.h"

#include <algorithm>
#include <utility>

namespace kiansom::shuanglu {
namespace {

class RolloutPlayer final : public Player {
 public:
  RolloutPlayer(std::shared_ptr<const Evaluator> evaluator, int games)
      : evaluator_(std::move(evaluator)),
        games_(games),
        search_(*evaluator_),
        meter_(*evaluator_) {}

  Play choose(const Position& position, const Throw& thrown, Random& random) override {
    const std::vector<RankedPlay> ranked = search_.rank(position, thrown);
    const std::size_t candidates = std::min(count_promising(ranked), kRolloutPlays);
    if (candidates == 1) return ranked.front().play;
    const bool again = evaluator_->rules().throws_again(position.mover, thrown);
    const std::uint64_t seed = random();
    std::vector<Worth> worths;
    for (const RankedPlay& candidate : std::span(ranked).first(candidates)) {
      const Position& after = candidate.play.after;
      worths.push_back(again ? roll_out(after, 0, seed)
                             : roll_out(after.swapped(), 1, seed).reversed());
    }
    return ranked[best_index(worths)].play;
  }

  void brief(const Briefing& briefing) override {
    search_.brief(briefing);
    meter_.brief(briefing);
  }

 private:
  // `seat` is as in Expectimax.
  Worth roll_out(const Position& position, int seat, std::uint64_t seed) {
    Worth mean;
    for (int game = 0; game < games_; ++game) {
      Luck luck(seed, game);
      const GameEnd end = play_game(
          evaluator_->rules(), {position}, luck,
          [&](const Moment& moment) { return meter_.measure(moment, seat); }, kRolloutThrows);
      Worth result = search_.aim().of(end.outcome, seat);
      if (end.cut_short) {
        const Worth estimate = search_.value(end.position, 0, end.seat ^ seat);
        result = end.seat == 0 ? estimate : estimate.reversed();
      }
      mean.add(meter_.without_luck(result), 1.0 / games_);
    }
    return mean;
  }

  std::shared_ptr<const Evaluator> evaluator_;
  int games_;
  Expectimax search_;
  LuckMeter meter_;
};

}  // namespace

Play LuckMeter::measure(const Moment& moment, int briefed_seat) {
  if (search_.control().stopped()) {
    luck_ = {};  // of a game that will never end
    throw Stopped();
  }
  Play favourite;
  for (const auto& [thrown, probability] : moment.dice.chances()) {
    const RankedPlay best = search_.greedy(moment.position, thrown, moment.seat ^ briefed_seat);
    const bool happened = thrown == moment.thrown;
    if (happened) favourite = best.play;
    luck_.add(moment.seat == 0 ? best.worth : best.worth.reversed(),
              (happened ? 1 : 0) - probability);
  }
  return favourite;
}

Worth LuckMeter::without_luck(Worth result) {
  result.add(std::exchange(luck_, {}), -1);
  return result;
}

std::unique_ptr<Player> make_rollout_player(std::shared_ptr<const Evaluator> evaluator, int games) {
  return std::make_unique<RolloutPlayer>(std::move(evaluator), games);
}

}  // namespace kiansom::shuanglu
