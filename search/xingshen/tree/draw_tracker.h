#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <vector>

#include "engine/xingshen/game.h"
#include "search/xingshen/eval/score.h"

namespace kiansom::xingshen {

// Tells apart the positions of one run of slides.
constexpr PositionKey repetition_key(const Position& position) {
  return pair_of(position.own, position.enemy) << 1 | static_cast<PositionKey>(position.side);
}

// The positions that have occurred so often that their return would draw.
inline std::vector<Position> drawn_on_return(const Game& game) {
  std::vector<Position> positions;
  std::map<PositionKey, int> occurrences;
  for (int back = 0; back <= game.quiet_plies(); ++back) {
    const Position& earlier = game.position_after(game.moves().size() - back);
    if (++occurrences[repetition_key(earlier)] == game.rules().choices().repetitions - 1)
      positions.push_back(earlier);
  }
  return positions;
}

// Applies the two draw rules along a search's path from the game's position.
class DrawTracker {
 public:
  explicit DrawTracker(const Game& game) {
    const RuleChoices& choices = game.rules().choices();
    if (choices.quiet_plies > 0) quiet_limit_ = choices.quiet_plies;
    path_[0] = {repetition_key(game.position()), game.quiet_plies()};
    for (const Position& earlier : drawn_on_return(game))
      drawn_on_return_.push_back(repetition_key(earlier));
  }

  // Notes that `move` from `position` has led to `next` at `ply`. True if that draws.
  // A win on the same ply stands, so the caller asks about that first.
  bool draws(const Position& position, Move move, const Position& next, int ply) {
    Step& step = path_[ply];
    step.key = repetition_key(next);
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

  int quiet_limit_ = std::numeric_limits<int>::max();
  std::vector<PositionKey> drawn_on_return_;
  std::array<Step, kMaxPly + 1> path_{};
};

}  // namespace kiansom::xingshen
