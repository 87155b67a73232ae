// How a simulation is asked for, and how its chance of winning is told to programs.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "cli/app/common/fields.h"
#include "cli/app/common/json.h"
#include "search/common/simulation.h"
#include "search/common/statistics.h"

namespace kiansom::cli {

struct Sampling {
  std::optional<std::uint64_t> games;
  std::optional<double> precision;  // half the width of the interval of a win
  std::uint64_t seed = 1;

  [[nodiscard]] bool has_size() const { return games || precision; }
  // A precision alone sets no limit; with neither, a command plays its `usual_games`.
  [[nodiscard]] std::uint64_t most_games(std::uint64_t usual_games) const;
};

// From `games`, `precision` and `seed`.
Sampling sampling_from(const Fields& fields, std::int64_t max_games = kMaxGames);

// `win`, `stderr` and `interval`.
Json win_json(const Estimate& win);

// Of the chances that `chance_of` gives for the items, the one that is least well known.
template <typename Items, typename ChanceOf>
Estimate widest_of(const Items& items, ChanceOf chance_of) {
  Estimate widest;
  for (const auto& item : items) {
    widest = std::ranges::max(widest, chance_of(item), {}, &Estimate::margin);
  }
  return widest;
}
// Whether a chance's interval is too wide to rest a finding on.
bool too_few_games(const Estimate& chance);
// A sentence that says so, or an empty one.
Message too_few_words(const Estimate& chance);

}  // namespace kiansom::cli
