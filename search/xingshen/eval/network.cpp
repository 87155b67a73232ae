#include "search/xingshen/eval/network.h"

#include <limits>
#include <map>
#include <mutex>

#include "engine/common/error.h"
#include "search/xingshen/eval/move_scorer.h"
#include "search/xingshen/eval/weights_file.h"

namespace kiansom::xingshen {
namespace {

// Rows are read at random, so they fill whole huge pages.
std::size_t in_huge_pages(std::size_t bytes) {
  constexpr std::size_t kHugePage = 2 << 20;
  return (bytes + kHugePage - 1) / kHugePage * kHugePage;
}

// Trained weights are far below this, but a file may hold larger ones.
bool fits_one_sum(const Weights::Row& row) {
  constexpr int kLargest = std::numeric_limits<std::int16_t>::max() / MoveScorer::kPlaces;
  return std::ranges::all_of(row, [](int weight) { return std::abs(weight) <= kLargest; });
}

}  // namespace

Network::Network(const Weights& weights)
    : group_(weights.group),
      features_(Features::of(weights.group)),
      rows_(in_huge_pages(features_.rows() * sizeof(Weights::Row))),
      outputs_(weights.outputs),
      has_retired_rows_(std::ranges::any_of(Features::retired(std::span(weights.rows)),
                                            [](const auto& row) { return row != Weights::Row{}; })),
      is_incremental_(!has_retired_rows_ && std::ranges::all_of(weights.rows, fits_one_sum)) {
  rows_.prefer_huge_pages();
  for (std::size_t row = 0; row < features_.rows(); ++row)
    rows_.as<Weights::Row>()[row] = weights.rows.at(features_.distinct_row(row));
  find_reaches();
}

void Network::find_reaches() {
  const auto offsets = [&](const Position& position) {
    auto all = std::bit_cast<std::array<std::uint32_t, MoveScorer::kPlaces>>(
        features_.placing_pattern_rows(position, 0));
    for (std::uint32_t& offset : all) offset *= sizeof(Weights::Row);
    return all;
  };
  for (const Point point : PointsOf(kAllPoints)) {
    const auto empty = offsets({});
    const auto own = offsets({.own = bit(point)});
    const auto enemy = offsets({.enemy = bit(point)});
    const auto covered = offsets({.covered = bit(point)});
    std::size_t found = 0;
    for (std::uint32_t place = 0; place < MoveScorer::kPlaces; ++place) {
      if (own[place] == empty[place]) continue;
      reaches_[point].at(found++) = {place, enemy[place] - empty[place],
                                     covered[place] - own[place]};
    }
  }
}

std::shared_ptr<const Network> Network::read(const std::filesystem::path& path) {
  return std::make_shared<Network>(read_weights(path));
}

const Network& Network::builtin(const Rules& rules) {
  static std::mutex mutex;
  static std::map<const Rules*, Network> networks;
  const Rules* nearest = &nearest_trained_rules(rules);
  const std::scoped_lock lock(mutex);
  const auto found = networks.find(nearest);
  if (found != networks.end()) return found->second;
  return networks.try_emplace(nearest, builtin_weights(*nearest)).first->second;
}

const Network& network_for(const Rules& rules, const Network* network) {
  if (network == nullptr) return Network::builtin(rules);
  // The search takes twin positions for equals.
  if (network->group() > rules.symmetries())
    throw bad_input("those weights tell horizontal lines from vertical, and these rules do not");
  return *network;
}

}  // namespace kiansom::xingshen
