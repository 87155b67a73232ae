#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "engine/xingshen/game.h"
#include "search/xingshen/eval/score.h"

namespace kiansom::xingshen {

// Applies the two draw rules along a search's path from the game's position.
class DrawTracker {
 public:
  // Only house rules let a game gather more positions to avoid than are worth copying. The tracker
  // then asks the game, which must outlive it unchanged.
  explicit DrawTracker(const Game& game) {
    constexpr std::size_t kMostCopied = 64;
    const RuleChoices& choices = game.rules().choices();
    if (choices.quiet_plies > 0) quiet_limit_ = choices.quiet_plies;
    path_[0] = {repetition_key(game.position()), game.quiet_plies()};
    const std::vector<Position> to_avoid = game.drawn_on_return(kMostCopied);
    if (to_avoid.size() == kMostCopied) long_game_ = &game;
    for (const Position& earlier : to_avoid) drawn_on_return_.push_back(repetition_key(earlier));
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
    if (step.quiet_plies >= quiet_limit_) return true;
    if (long_game_ != nullptr) return long_game_->draws_on_return(next);
    return std::ranges::find(drawn_on_return_, step.key) != drawn_on_return_.end();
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
  const Game* long_game_ = nullptr;
  std::array<Step, kMaxPly + 1> path_{};
};

}  // namespace kiansom::xingshen
