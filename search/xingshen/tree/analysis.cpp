#include "search/xingshen/tree/analysis.h"

#include <algorithm>

namespace kiansom::xingshen {

Limits Limits::in_playouts() const {
  constexpr std::uint64_t kMostPlayouts = 4'000'000'000;  // a node counts its visits in 32 bits
  return {.seconds = seconds,
          .nodes = std::min({nodes.value_or(kMostPlayouts), kMostPlayouts,
                             depth ? *depth * kPlayoutsPerPly : kMostPlayouts})};
}

}  // namespace kiansom::xingshen
