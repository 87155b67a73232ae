#include "search/xingshen/eval/network.h"

#include <map>
#include <mutex>

#include "engine/common/error.h"
#include "search/xingshen/eval/weights_file.h"

namespace kiansom::xingshen {
namespace {

// Rows are read at random, so they fill whole huge pages.
std::size_t in_huge_pages(std::size_t bytes) {
  constexpr std::size_t kHugePage = 2 << 20;
  return (bytes + kHugePage - 1) / kHugePage * kHugePage;
}

}  // namespace

Network::Network(const Weights& weights)
    : group_(weights.group),
      features_(Features::of(weights.group)),
      rows_(in_huge_pages(features_.rows() * sizeof(Weights::Row))),
      outputs_(weights.outputs) {
  rows_.prefer_huge_pages();
  for (std::size_t row = 0; row < features_.rows(); ++row)
    rows_.as<Weights::Row>()[row] = weights.rows.at(features_.distinct_row(row));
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
