#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "search/xingshen/tree/analysis.h"

namespace kiansom::cli {

// How far the best move to a point falls short of the best move of all.
enum class Grade : std::uint8_t { kBest, kGood, kDoubtful, kBad };

struct Heat {
  Grade grade;
  std::string label;  // the score, in four characters at most
};

using HeatMap = std::array<std::optional<Heat>, xingshen::kPoints>;

inline constexpr std::array<std::string_view, 4> kGradeMeanings = {"best", "within 0.15 stones",
                                                                   "within half a stone", "worse"};

// `lines` has one line for each move, best first.
HeatMap heat_map(const std::vector<xingshen::Variation>& lines);

}  // namespace kiansom::cli
