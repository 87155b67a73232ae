// Playing on from a position with the luck taken out. A throw's luck is how much better the
// evaluator finds it than the average throw. Luck averages to zero whatever the evaluator and the
// players, so subtracting it leaves the mean as it was and removes most of the variance.
#pragma once

#include "search/shuanglu/expectimax.h"
#include "search/shuanglu/game.h"

namespace kiansom::shuanglu {

// Holds buffers, so use one for each thread.
class LuckMeter {
 public:
  explicit LuckMeter(const Evaluator& evaluator, const Briefing& briefing = {})
      : search_(evaluator, briefing) {}

  void brief(const Briefing& briefing) { search_.brief(briefing); }

  // Counts the luck of this throw, and returns the evaluator's favourite play of it. The briefed
  // side has `briefed_seat` in the game. Throws Stopped as Expectimax does.
  Play measure(const Moment& moment, int briefed_seat = 0);

  // `result`, for seat 0, less the luck counted since the last call.
  Worth without_luck(Worth result);

 private:
  Expectimax search_;
  Worth luck_;
};

// The `rollout` strategy: it plays on `games` times from each promising play, on the same dice, for
// a few throws, and lets the evaluator judge what comes of it.
std::unique_ptr<Player> make_rollout_player(std::shared_ptr<const Evaluator> evaluator, int games);

inline constexpr int kRolloutThrows = 5;
inline constexpr std::size_t kRolloutPlays = 4;

}  // namespace kiansom::shuanglu
