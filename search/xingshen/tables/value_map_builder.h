#pragma once

#include <cstdint>

#include "engine/xingshen/rules.h"
#include "search/xingshen/tables/table_job.h"

namespace kiansom::xingshen {

inline constexpr std::uint64_t kMostValueMapBytes = 1'500'000'000;

// Writes the value map of the tables up to job.max_stones, unless a whole one covers them already.
// False if it was stopped. The slices in which a side keeps the most stones get the room first.
bool build_value_map(const Rules& rules, const TableJob& job,
                     std::uint64_t most_bytes = kMostValueMapBytes);

}  // namespace kiansom::xingshen
