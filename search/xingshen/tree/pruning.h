// Where the selective search saves work. The margins were set on close proven positions;
// the evaluation swings less while placing, so they are narrower there.
#pragma once

#include <algorithm>
#include <bit>

#include "search/xingshen/eval/outlook.h"
#include "search/xingshen/eval/score.h"

namespace kiansom::xingshen {

class Pruning {
 public:
  constexpr Pruning(const Position& position, int depth)
      : depth_(depth), sliding_(position.phase == Phase::kSlide) {}

  // The search is not expected to score below this.
  [[nodiscard]] constexpr Score floor(Score estimate) const { return estimate - margin(depth_); }
  [[nodiscard]] constexpr Score floor(Score estimate, const Outlook& /*outlook*/) const {
    return floor(estimate);
  }

  // No move that neither captures nor blocks is expected to score above this.
  [[nodiscard]] constexpr Score quiet_ceiling(Score estimate) const {
    constexpr int kDeepest = 5;
    return depth_ > kDeepest ? kInfinity : estimate + margin(depth_);
  }

  // The same for any one move, given the evaluation after it.
  [[nodiscard]] constexpr Score move_ceiling(Score estimate) const {
    return depth_ <= 1 ? estimate : estimate + margin(depth_ - 1);
  }

  // ProbCut: a shallow search that beats beta by a margin stands in for the deep one.
  [[nodiscard]] constexpr bool tries_shallow_search() const { return depth_ >= 8; }
  [[nodiscard]] constexpr int shallow_depth() const { return depth_ - (sliding_ ? 3 : 4); }
  [[nodiscard]] constexpr Score shallow_margin() const { return sliding_ ? 32 : 12; }

  // A position that no earlier iteration stored is seldom important, and has no best move to try.
  [[nodiscard]] constexpr int reduction_if_new() const { return depth_ >= 4 ? 1 : 0; }

 private:
  [[nodiscard]] constexpr Score margin(int depth) const {
    return sliding_ ? 12 + 15 * depth : 8 + 7 * depth;
  }

  int depth_;
  bool sliding_;
};

// For any move from `position`. The last placements offer few choices, and the evaluation is at its
// weakest until the covers have lifted; so three of them cost no depth.
constexpr int extension(const Position& position) {
  const int left = position.placements_left();
  return left == 1 || left == 2 || left == 4 ? 1 : 0;
}

// Grows with the logarithms of both.
constexpr int lateness(int depth, int rank) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(rank)) *
                          std::bit_width(static_cast<unsigned>(depth)));
}

// For the move that is tried after `rank` others.
constexpr int late_move_reduction(int depth, int rank, bool is_important) {
  if (depth < 3 || rank < 2) return 0;
  return std::clamp(lateness(depth, rank) / 5 - (is_important ? 1 : 0), 0, depth - 2);
}

// The same for a move whose evaluation falls short of alpha by `shortfall`.
constexpr int judged_move_reduction(int depth, int rank, bool is_important, Score shortfall) {
  if (depth < 3 || rank == 0) return 0;
  const int sixty_fourths = 12 * lateness(depth, rank) + std::clamp(shortfall * 5 / 8, -100, 200);
  return std::clamp(sixty_fourths / 64 - (is_important ? 1 : 0), 0, depth - 2);
}

}  // namespace kiansom::xingshen
