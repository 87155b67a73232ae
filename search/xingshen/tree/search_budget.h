#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "search/xingshen/tree/analysis.h"

namespace kiansom::xingshen {

// The time and nodes that the threads of one search spend together.
class SearchBudget {
 public:
  SearchBudget(const Limits& limits, const Control& control) : limits_(limits), control_(control) {}

  // Adds nodes that a thread has visited, and looks at the limits.
  void spend(std::uint64_t nodes) {
    const std::uint64_t total = nodes_.fetch_add(nodes, std::memory_order_relaxed) + nodes;
    if (control_.stopped() || (limits_.nodes && total >= *limits_.nodes) ||
        (limits_.seconds && seconds() >= *limits_.seconds)) {
      finish();
    }
  }
  // How many nodes a thread may visit before it calls spend() again, `usual` at most.
  [[nodiscard]] std::uint64_t allowance(std::uint64_t usual) const {
    if (!limits_.nodes) return usual;
    return std::min(usual, *limits_.nodes - std::min(*limits_.nodes, nodes()));
  }

  void finish() { finished_.store(true, std::memory_order_relaxed); }
  [[nodiscard]] bool finished() const { return finished_.load(std::memory_order_relaxed); }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }
  [[nodiscard]] double seconds() const { return stopwatch_.seconds(); }

 private:
  Limits limits_;
  const Control& control_;
  Stopwatch stopwatch_;
  std::atomic<std::uint64_t> nodes_ = 0;
  std::atomic<bool> finished_ = false;
};

// Runs `work` on each thread. If one throws, the others are told to finish.
inline void run_search_workers(int threads, SearchBudget& budget,
                               const std::function<void()>& work) {
  run_workers(threads, [&](int) {
    try {
      work();
    } catch (...) {
      budget.finish();
      throw;
    }
  });
}

}  // namespace kiansom::xingshen
