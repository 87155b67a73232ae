// What the solver's last plies choose their moves by. lane_promise.h has the features, and
// bench/xingshen/train_promise.cpp fits their weights.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "engine/xingshen/rules.h"

namespace kiansom::xingshen {

inline constexpr int kPromiseFeatures = 31;
// The first few are enough for a side that is far ahead.
inline constexpr int kQuickPromiseFeatures = 8;

// A move's promise is its log odds of succeeding, in 64ths, and more if its proof will be cheap.
struct PromiseWeights {
  struct Row {
    std::int32_t bias;
    std::array<std::int32_t, kPromiseFeatures> per_feature;
  };
  struct Ply {
    Row quick, full;
  };
  static constexpr int kFewestEmpty = 2;
  static constexpr int kPlies = 8;

  // Those of the nearest built-in rule set.
  static PromiseWeights builtin(const Rules& rules);
  // Each row is a line of numbers.
  static PromiseWeights parse(std::string_view text);

  // The last two plies, Black's and White's, serve for more empty points too.
  [[nodiscard]] const Ply& for_mover_with(int empties) const {
    return plies[std::clamp(empties - kFewestEmpty, 0, kPlies - 2 + empties % 2)];
  }

  std::array<Ply, kPlies> plies;
};

}  // namespace kiansom::xingshen
