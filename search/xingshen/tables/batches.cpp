#include "search/xingshen/tables/batches.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

namespace kiansom::xingshen {

void run_in_batches(std::size_t size, std::size_t batch, const BetweenBatches& between,
                    const std::function<void(std::size_t, std::size_t)>& work) {
  constexpr std::size_t kRangesPerBatch = 64;
  for (std::size_t begin = 0; begin < size; begin += batch) {
    const std::size_t end = std::min(size, begin + batch);
    using Range = tbb::blocked_range<std::size_t>;
    tbb::parallel_for(Range(begin, end, 1 + (end - begin) / kRangesPerBatch),
                      [&](const Range& range) { work(range.begin(), range.end()); });
    between(static_cast<double>(end) / static_cast<double>(size));
  }
}

}  // namespace kiansom::xingshen
