#include "search/xingshen/tables/batches.h"
#include "search/common/control.h"

namespace kiansom::xingshen {

void run_in_batches(std::size_t size, std::size_t batch, const BetweenBatches& between,
                    const std::function<void(std::size_t, std::size_t)>& work) {
  constexpr std::size_t kRangesPerBatch = 64;
  for (std::size_t begin = 0; begin < size; begin += batch) {
    const std::size_t end = std::min(size, begin + batch);
    parallel_ranges(end - begin, 1 + (end - begin) / kRangesPerBatch,
                    [&](std::size_t from, std::size_t to) { work(begin + from, begin + to); });
    between(static_cast<double>(end) / static_cast<double>(size));
  }
}

}  // namespace kiansom::xingshen
