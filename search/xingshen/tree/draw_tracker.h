#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <vector>

#include "engine/xingshen/game.h"
#include "search/xingshen/eval/score.h"

namespace kiansom::xingshen {

// Applies the two draw rules along a search's path from the game's position.
class DrawTracker {
 public:
  explicit DrawTracker(const Game& game) {
    const RuleChoices& choices = game.rules().choices();
    if (choices.quiet_plies > 0) quiet_limit_ = choices.quiet_plies;
    path_[0] = {key(game.position()), game.quiet_plies()};
    std::map<PositionKey, int> occurrences;
    for (int back = 0; back <= game.quiet_plies(); ++back) {
      const PositionKey earlier = key(game.position_after(game.moves().size() - back));
      if (++occurrences[earlier] == choices.repetitions - 1) drawn_on_return_.push_back(earlier);
    }
  }

  // Notes that `move` from `position` has led to `next` at `ply`. True if that draws.
  // A win on the same ply stands, so the caller asks about that first.
  bool draws(const Position& position, Move move, const Position& next, int ply) {
    Step& step = path_[ply];
    step.key = key(next);
    if (position.phase != Phase::kSlide || move.taken() != 0) {
      step.quiet_plies = 0;
      return false;
    }
    step.quiet_plies = path_[ply - 1].quiet_plies + 1;
    // Within the search one return is enough: whoever could force it can force another.
    for (int back = 4; back <= std::min(step.quiet_plies, ply); back += 2) {
      if (path_[ply - back].key == step.key) return true;
    }
    return step.quiet_plies >= quiet_limit_ ||
           std::ranges::find(drawn_on_return_, step.key) != drawn_on_return_.end();
  }

  // Whether the limit on quiet plies could fall within `depth` more plies.
  [[nodiscard]] bool limit_within(int depth, int ply) const {
    return path_[ply].quiet_plies + depth >= quiet_limit_;
  }

 private:
  struct Step {
    PositionKey key = 0;
    int quiet_plies = 0;
  };

  static constexpr PositionKey key(const Position& position) {
    return pair_of(position.own, position.enemy) << 1 | static_cast<PositionKey>(position.side);
  }

  int quiet_limit_ = std::numeric_limits<int>::max();
  std::vector<PositionKey> drawn_on_return_;
  std::array<Step, kMaxPly + 1> path_{};
};

}  // namespace kiansom::xingshen
