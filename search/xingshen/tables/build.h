#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "engine/xingshen/rules.h"
#include "search/xingshen/tables/table_job.h"

namespace kiansom::xingshen {

struct BuildPlan {
  std::vector<int> layers;          // those missing or damaged
  std::vector<std::string> damage;  // `damage_words`, in English
  std::uint64_t disk_needed = 0;    // an estimate from above
  std::uint64_t disk_free = 0;
  std::vector<Message> damage_words;  // what is wrong with the damaged layers
};

// Builds every layer up to job.max_stones that is not already whole. A layer appears on disk only
// when finished, so a killed build resumes; a second build of the same tables waits for the first.
// `on_plan` is told what will be done before anything is.
JobReport build_tables(const Rules& rules, const TableJob& job,
                       const std::function<void(const BuildPlan&)>& on_plan = {});

}  // namespace kiansom::xingshen
