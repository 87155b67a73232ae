#pragma once

#include <cmath>
#include <cstdlib>
#include <optional>

#include "engine/xingshen/position.h"

namespace kiansom::xingshen {

// For the side to move, in hundredths of a stone. Beyond kDecisive it is no estimate:
// kWinScore - n ends the game within n plies, and kProvenScore - n reaches a position known to be
// won (from a table, the book or the solver) within n.
using Score = int;

inline constexpr int kMaxPly = 120;
inline constexpr int kMaxDepth = 100;
inline constexpr Score kInfinity = 32'000;
inline constexpr Score kWinScore = 30'000;
inline constexpr Score kProvenScore = 20'000;
inline constexpr Score kDecisive = 10'000;

// An estimate of this much stands for odds of e to 1 on a win.
inline constexpr float kScorePerLogit = 30;

// The share of the points that a score promises, with a draw as half.
inline float chance_of(Score score) {
  return 1 / (1 + std::exp(static_cast<float>(-score) / kScorePerLogit));
}

constexpr bool is_decisive(Score score) { return score >= kDecisive || score <= -kDecisive; }

constexpr Score final_score(Value value, int ply) {
  return static_cast<int>(value) * (kWinScore - ply);
}
constexpr Score proven_score(Value value, int ply) {
  return static_cast<int>(value) * (kProvenScore - ply);
}

// The same outcome seen `plies` earlier (or later, if negative).
constexpr Score delayed(Score score, int plies) {
  return score >= kDecisive ? score - plies : score <= -kDecisive ? score + plies : score;
}

// Searches skip moves only where the score is not decisive, so a decisive one is a proof.
constexpr std::optional<Value> proven_by(Score score) {
  if (!is_decisive(score)) return std::nullopt;
  return score > 0 ? Value::kWin : Value::kLoss;
}

// The plies within which the game ends, if the score says.
inline std::optional<int> plies_to_end(Score score) {
  if (std::abs(score) <= kProvenScore) return std::nullopt;
  return kWinScore - std::abs(score);
}

}  // namespace kiansom::xingshen
