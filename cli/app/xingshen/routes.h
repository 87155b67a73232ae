#pragma once

#include <vector>

#include "cli/app/common/route.h"
#include "search/xingshen/analysis/analyser.h"

namespace kiansom::cli {

struct ServiceSettings {
  xingshen::AnalyserOptions analyser;
  double max_seconds = 10;
  // With one request at a time, one Analyser serves all and its tables stay unpacked. Otherwise
  // each search has its own, and its memory is freed as it ends.
  bool one_at_a_time = false;
};

std::vector<Route> board_routes(const ServiceSettings& settings);
// Puzzles, and the sheets for a class.
std::vector<Route> puzzle_routes(const ServiceSettings& settings);

}  // namespace kiansom::cli
