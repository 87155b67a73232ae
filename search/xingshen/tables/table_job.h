// What building and verifying tables have in common.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "engine/common/error.h"
#include "search/common/control.h"
#include "search/xingshen/tables/batches.h"
#include "search/xingshen/tables/layer_index.h"

namespace kiansom::xingshen {

struct LayerReport {
  int stones = 0;
  double positions = 0;  // divided by the number of symmetries
  double seconds = 0;
};

struct TableJob {
  std::filesystem::path root;
  int min_stones = kSmallestLayer;
  int max_stones = kLargestLayer;
  std::uint64_t memory_bytes = 7'000'000'000;
  Control control;
  std::function<void(const LayerReport&)> on_layer;
};

struct JobReport {
  std::vector<LayerReport> layers;  // those finished by this call
  bool complete = true;             // false when it was stopped
};

// Shares the job's memory between what a layer must hold and what it would like to.
class MemoryPlan {
 public:
  MemoryPlan(const TableJob& job, std::uint64_t needed) : job_(job) {
    if (job.memory_bytes < needed + kWorkingRoom) {
      const double gigabytes = static_cast<double>(needed + kWorkingRoom) / 1e9 + 0.05;
      throw InputError(clauses({phrase("these tables need at least {size} GB of memory",
                                       fmt::format("{:.1f}", gigabytes)),
                                Message(NextStep::kAllowMoreMemory)}));
    }
    spare_ = job.memory_bytes - needed - kWorkingRoom;
  }

  [[nodiscard]] std::uint64_t spare() const { return spare_; }
  // Where to keep `bytes` more, if not in memory.
  [[nodiscard]] std::optional<std::filesystem::path> scratch_for(std::uint64_t bytes) const {
    return bytes > spare_ ? std::optional(job_.root) : std::nullopt;
  }

 private:
  // For indexes, lists of positions, and what one batch touches.
  static constexpr std::uint64_t kWorkingRoom = 500'000'000;

  const TableJob& job_;
  std::uint64_t spare_ = 0;
};

// Runs `work(stones, between)` for each layer in turn, with progress, until done or stopped.
JobReport for_each_layer(const TableJob& job, SymmetryGroup group,
                         const std::function<Message(int stones)>& task,
                         const std::vector<int>& layers,
                         const std::function<void(int, const BetweenBatches&)>& work);
// The same, for a task that reads "VERB 7 stones" in every language.
JobReport for_each_layer(const TableJob& job, SymmetryGroup group, std::string_view verb,
                         const std::vector<int>& layers,
                         const std::function<void(int, const BetweenBatches&)>& work);

}  // namespace kiansom::xingshen
