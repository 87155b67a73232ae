// Games of a network against itself, and the lessons in them.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "search/shuanglu/deep_learner.h"
#include "search/shuanglu/expectimax.h"
#include "search/shuanglu/game.h"

namespace kiansom::shuanglu {

// Holds buffers, so use one for each thread.
class SelfPlay {
 public:
  struct Manner {
    float trace = 0;  // the lambda of TD(lambda)
    bool every_throw = false;
    bool explores = false;  // now and then makes another play than its favourite
  };
  // The network's own view of an unfinished game.
  using View = std::function<Outputs(const Position&)>;

  // `evaluator` chooses the plays, by the same network.
  SelfPlay(const Evaluator& evaluator, View view, const Manner& manner);

  void add_game(Luck luck, std::vector<Lesson>& lessons);

 private:
  struct Visit {
    Position position;
    int seat;
    Outputs expected{};    // after the next throw, on average
    bool slipped = false;  // the play was made at random, so what followed says nothing of it
  };

  [[nodiscard]] Outputs estimate(const Position& position) const;
  Outputs mean_over_throws(const Position& position);
  Play explore(const Moment& moment, double slips, Random& random);
  void add_lessons(const GameEnd& end, std::vector<Lesson>& lessons) const;

  const Rules* rules_;
  View view_;
  Manner manner_;
  Expectimax search_;
  std::unique_ptr<Player> wanderer_;
  std::vector<Visit> visits_;
};

}  // namespace kiansom::shuanglu
