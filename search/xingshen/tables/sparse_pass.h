// The long tail of retrograde analysis, when so few positions change that it is quicker to follow
// each one back than to sweep the layer.
#pragma once

#include <mutex>
#include <utility>
#include <vector>

#include "engine/xingshen/rules.h"
#include "search/xingshen/tables/batches.h"
#include "search/xingshen/tables/layer_planes.h"

namespace kiansom::xingshen {

// Gathers the new wins of a pass from all threads.
class Frontier {
 public:
  void add(const std::vector<Entry>& entries) {
    const std::scoped_lock lock(mutex_);
    entries_.insert(entries_.end(), entries.begin(), entries.end());
  }
  std::vector<Entry> take() { return std::move(entries_); }

 private:
  std::mutex mutex_;
  std::vector<Entry> entries_;
};

// Marks and returns the wins in `role` that follow from the `fresh` wins of the pass before.
std::vector<Entry> sparse_pass(const Rules& rules, const LayerPlanes& planes, HeroIs role,
                               int distance, const std::vector<Entry>& fresh,
                               const BetweenBatches& between);

}  // namespace kiansom::xingshen
