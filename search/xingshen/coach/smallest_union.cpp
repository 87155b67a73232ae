#include "search/xingshen/coach/smallest_union.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <set>

#include "search/common/random.h"

namespace kiansom::xingshen {
namespace {

class UnionSearch {
 public:
  UnionSearch(std::span<const SetFamily> families, std::span<const int> weights)
      : families_(families),
        weights_(weights),
        picks_(families.size()),
        uses_(weights.size()),
        offers_(weights.size()) {
    for (const SetFamily& family : families) {
      std::set<int> items;
      for (const ItemSet& set : family) items.insert(set.begin(), set.end());
      for (const int item : items) ++offers_[item];
      offered_.emplace_back(items.begin(), items.end());
    }
  }

  UnionChoice run(int ceiling) {
    constexpr int kSweeps = 60;
    constexpr double kFirstNoise = 6;
    use_all(1);
    for (int left = kSweeps; left >= 0; --left) sweep(kFirstNoise * left / kSweeps);
    best_ = picks_;
    target_ = std::min(weight_, ceiling);
    use_all(-1);
    branch(0);
    picks_ = best_;
    use_all(1);
    sweep(0);  // for the ties
    return {picks_, steps_left_ > 0};
  }

 private:
  // Puts a family's pick into the union with 1, and takes it out with -1.
  void use(std::size_t family, int change) {
    for (const int item : families_[family][picks_[family]]) {
      if (uses_[item] == 0) weight_ += weights_[item];
      uses_[item] += change;
      if (uses_[item] == 0) weight_ -= weights_[item];
    }
  }
  void use_all(int change) {
    for (std::size_t family = 0; family < families_.size(); ++family) use(family, change);
  }

  // Each family in turn takes the set that adds least, misjudged by up to `noise`.
  void sweep(double noise) {
    for (std::size_t family = 0; family < families_.size(); ++family) {
      use(family, -1);
      double least = std::numeric_limits<double>::max();
      for (std::size_t pick = 0; pick < families_[family].size(); ++pick) {
        double added = noise * random_.uniform();
        for (const int item : families_[family][pick])
          added += uses_[item] == 0 ? weights_[item] : 0;
        if (added >= least) continue;
        least = added;
        picks_[family] = pick;
      }
      use(family, 1);
    }
  }

  // What the families from `first` on must add, if all who could use an item shared its weight.
  double least_added(std::size_t first) {
    double total = 0;
    for (const SetFamily& family : families_.subspan(first)) {
      double least = std::numeric_limits<double>::max();
      for (const ItemSet& set : family) {
        double share = 0;
        for (const int item : set)
          share += uses_[item] == 0 ? static_cast<double>(weights_[item]) / offers_[item] : 0;
        least = std::min(least, share);
        steps_left_ -= std::ssize(set);
      }
      total += least;
    }
    return total;
  }

  void branch(std::size_t family) {
    constexpr double kRounding = 1e-6;
    if (steps_left_ <= 0 || weight_ + std::ceil(least_added(family) - kRounding) >= target_) return;
    if (family == families_.size()) {
      best_ = picks_;
      target_ = weight_;
      return;
    }
    for (const int item : offered_[family]) --offers_[item];
    for (picks_[family] = 0; picks_[family] < families_[family].size(); ++picks_[family]) {
      use(family, 1);
      branch(family + 1);
      use(family, -1);
    }
    for (const int item : offered_[family]) ++offers_[item];
  }

  std::span<const SetFamily> families_;
  std::span<const int> weights_;
  std::vector<std::size_t> picks_;
  std::vector<int> uses_;         // of each item, by the picks that are in the union
  std::vector<int> offers_;       // of each item, by the families that have yet to branch
  std::vector<ItemSet> offered_;  // by each family
  int weight_ = 0;
  std::vector<std::size_t> best_;
  int target_ = 0;  // only a lighter union is of interest
  std::int64_t steps_left_ = 10'000'000;
  Random random_;
};

}  // namespace

UnionChoice smallest_union(std::span<const SetFamily> families, std::span<const int> weights,
                           int ceiling) {
  return UnionSearch(families, weights).run(ceiling);
}

}  // namespace kiansom::xingshen
