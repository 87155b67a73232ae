// A fixed piece of work for timing the engines. With one thread its node count is a signature:
// a change that leaves the search alone leaves the count alone.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/xingshen/game.h"
#include "search/xingshen/analysis/analyser.h"

namespace kiansom::xingshen {

inline constexpr int kBenchmarkDepth = 20;

// The empty board, then placing and sliding positions that every rule set allows.
std::vector<Game> benchmark_games(const Rules& rules);

struct BenchmarkResult {
  std::uint64_t nodes = 0;
  double seconds = 0;
};

// Searches each game afresh, with no book and no tables.
BenchmarkResult run_benchmark(const std::vector<Game>& games, const AnalysisRequest& request,
                              std::size_t hash_bytes);

}  // namespace kiansom::xingshen
