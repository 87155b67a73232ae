#include "search/xingshen/analysis.h"

#include "engine/common/error.h"
#include "search/xingshen/network.h"

namespace kiansom::xingshen {

Limits Limits::in_playouts() const {
  constexpr std::uint64_t kMostPlayouts = 4'000'000'000;  // a node counts its visits in 32 bits
  return {.seconds = seconds,
          .nodes = std::min({nodes.value_or(kMostPlayouts), kMostPlayouts,
                             depth ? *depth * kPlayoutsPerPly : kMostPlayouts})};
}

const Network& AnalysisRequest::network_for(const Rules& rules) const {
  if (network == nullptr) return Network::builtin(rules);
  // The search takes twin positions for equals.
  if (network->group() > rules.symmetries())
    throw InputError("those weights tell horizontal lines from vertical, and these rules do not");
  return *network;
}

}  // namespace kiansom::xingshen
