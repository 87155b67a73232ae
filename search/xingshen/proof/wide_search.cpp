#include "search/xingshen/proof/wide_search.h"

#include "search/xingshen/proof/four_lanes.h"
#include "search/xingshen/proof/lane_search.h"

namespace kiansom::xingshen {

std::unique_ptr<WideSearch> WideSearch::make(const Setting& setting) {
#if defined(__x86_64__)
  if (has_avx512()) return detail::make_avx512_search(setting);
  if (best_isa() == Isa::kAvx2) return detail::make_avx2_search(setting);
#endif
  return detail::make_portable_search(setting);
}

std::unique_ptr<WideSearch> detail::make_portable_search(const WideSearch::Setting& setting) {
  return std::make_unique<LaneSearch<FourLanes>>(setting);
}

std::unique_ptr<WideSearch> WideSearchPool::take(Side hero) {
  const std::scoped_lock lock(mutex_);
  auto& idle = idle_[static_cast<int>(hero)];
  if (idle.empty()) return WideSearch::make({tables_, hero, weights_});
  std::unique_ptr<WideSearch> search = std::move(idle.back());
  idle.pop_back();
  return search;
}

void WideSearchPool::give_back(Side hero, std::unique_ptr<WideSearch> search) {
  const std::scoped_lock lock(mutex_);
  idle_[static_cast<int>(hero)].push_back(std::move(search));
}

}  // namespace kiansom::xingshen
