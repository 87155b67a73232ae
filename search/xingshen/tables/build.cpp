#include "search/xingshen/tables/build.h"

#include <cmath>

#include "engine/common/file.h"
#include "search/common/folder_lock.h"
#include "search/xingshen/tables/layer_solver.h"
#include "search/xingshen/tables/seeding.h"
#include "search/xingshen/tables/tablebase.h"

namespace kiansom::xingshen {
namespace {

namespace fs = std::filesystem;

BuildPlan plan_build(const Rules& rules, const TableJob& job) {
  constexpr double kBytesPerPosition = 0.4;  // the built-in rules take less
  constexpr std::uint64_t kSmallFile = 100'000;
  BuildPlan plan{.disk_free = fs::space(job.root).available};
  std::uint64_t scratch = 0;
  for (int stones = kSmallestLayer; stones <= job.max_stones; ++stones) {
    if (job.control.stopped()) break;  // reading a large table through takes a while
    const fs::path path = table_path(job.root, rules, stones);
    try {
      if (fs::exists(path)) {
        TableFile(path, rules, stones).check_all_pages();
        continue;
      }
    } catch (const TableError& error) {
      plan.damage.emplace_back(error.what());
      plan.damage_words.push_back(error.message());
    }
    plan.layers.push_back(stones);
    plan.disk_needed += kSmallFile + std::llround(kBytesPerPosition *
                                                  reduced_layer_size(stones, rules.symmetries()));
    const std::uint64_t plane = LayerIndex(stones, rules.symmetries()).plane_bytes();
    if (MemoryPlan(job, LayerPlanes::kValuePlanes * plane).scratch_for(kDistanceBits * plane)) {
      scratch = std::max(scratch, kDistanceBits * plane);
    }
  }
  plan.disk_needed += scratch;
  return plan;
}

void build_layer(const Rules& rules, const TableJob& job, int stones,
                 const BetweenBatches& between) {
  const auto stage = [&](double from, double to) {
    return [&between, from, to](double share) { between(from + share * (to - from)); };
  };
  const LayerIndex index(stones, rules.symmetries());
  const MemoryPlan memory(job, LayerPlanes::kValuePlanes * index.plane_bytes());
  const LayerPlanes planes(index, memory.scratch_for(kDistanceBits * index.plane_bytes()));
  {
    // The smaller layers are let go before the first distance is written.
    Tablebase smaller(rules, job.root);
    seed_captures(rules, smaller, planes, [&](double share) {
      smaller.trim_to(memory.spare());
      stage(0, 0.25)(share);
    });
  }
  solve_layer(rules, planes, stage(0.25, 0.85));
  write_table_file(table_path(job.root, rules, stones), rules, planes, stage(0.85, 1));
}

}  // namespace

JobReport build_tables(const Rules& rules, const TableJob& job,
                       const std::function<void(const BuildPlan&)>& on_plan) {
  const fs::path folder = table_folder(job.root, rules);
  const FolderLock lock(folder, job.control);
  if (!lock.held()) return {.complete = false};
  remove_drafts(folder, "stones-");

  const BuildPlan plan = plan_build(rules, job);
  if (job.control.stopped()) return {.complete = false};
  if (on_plan) on_plan(plan);
  const auto task = [](int stones) { return phrase("solving {stones} stones", stones); };
  return for_each_layer(
      job, rules.symmetries(), task, plan.layers,
      [&](int stones, const BetweenBatches& between) { build_layer(rules, job, stones, between); });
}

}  // namespace kiansom::xingshen
