#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

#include "engine/common/cpu.h"

namespace kiansom::xingshen {

// Called between batches with the share of a job that is done. It may throw, to abandon the job.
using BetweenBatches = std::function<void(double)>;

// Runs `work(begin, end)` in parallel over [0, size). After each batch all threads rest while
// `between` runs, so it may do what would be unsafe beside them.
void run_in_batches(std::size_t size, std::size_t batch, const BetweenBatches& between,
                    const std::function<void(std::size_t, std::size_t)>& work);

// The same for `work(isa, begin, end)`, which is compiled for this processor.
template <typename Work>
void for_each_range(std::size_t size, std::size_t batch, const BetweenBatches& between, Work work) {
  run_in_batches(size, batch, between, [&](std::size_t begin, std::size_t end) {
    with_best_isa([&](auto isa) { CompiledFor<isa.value>::call(std::ref(work), isa, begin, end); });
  });
}

// Shapes to a batch: some 16 million positions.
constexpr std::size_t shapes_per_batch(int stones) {
  return std::max<std::size_t>(std::size_t{1} << (24 - stones), 64);
}

}  // namespace kiansom::xingshen
