#include "search/xingshen/tree/parallel_perft.h"

#include <atomic>
#include <utility>
#include <vector>

#include "engine/xingshen/moves.h"
#include "engine/xingshen/perft.h"

namespace kiansom::xingshen {
namespace {

// Counts in pieces short enough to stop between.
std::uint64_t count_in_pieces(const Rules& rules, const Position& position, int depth,
                              const Control& control) {
  constexpr int kLargestPiece = 5;
  if (control.stopped()) return 0;
  if (depth <= kLargestPiece) return perft(rules, position, depth);
  std::uint64_t total = 0;
  for (const Move move : legal_moves(rules, position)) {
    total += count_in_pieces(rules, play(rules, position, move), depth - 1, control);
  }
  return total;
}

}  // namespace

std::optional<std::uint64_t> parallel_perft(const Rules& rules, const Position& position, int depth,
                                            const Control& control) {
  constexpr std::size_t kEnoughTasks = 500;
  std::vector<Position> tasks = {position};
  for (; depth > 2 && tasks.size() < kEnoughTasks; --depth) {
    for (const Position& parent : std::exchange(tasks, {})) {
      for (const Move move : legal_moves(rules, parent)) tasks.push_back(play(rules, parent, move));
    }
  }
  std::atomic<std::size_t> next_task = 0;
  std::atomic<std::uint64_t> total = 0;
  run_workers(control.threads, [&](int worker) {
    for (std::size_t task = next_task++; task < tasks.size(); task = next_task++) {
      if (worker == 0)
        control.report(phrase("counting"), static_cast<double>(task),
                       static_cast<double>(tasks.size()));
      total += count_in_pieces(rules, tasks[task], depth, control);
    }
  });
  return control.stopped() ? std::nullopt : std::optional(total.load());
}

}  // namespace kiansom::xingshen
