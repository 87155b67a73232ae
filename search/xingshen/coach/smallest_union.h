// Taking one set from each family, so that the sets weigh as little as possible together.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace kiansom::xingshen {

using ItemSet = std::vector<int>;        // distinct indices into the weights
using SetFamily = std::vector<ItemSet>;  // never empty; the earlier set wins a tie

struct UnionChoice {
  std::vector<std::size_t> picks;  // one for each family
  bool is_least = false;           // proven: no lighter union is below the ceiling
};

// Annealing finds a light union, and branch and bound then has a fixed number of steps to find the
// lightest. It does not look for one that weighs `ceiling` or more.
UnionChoice smallest_union(std::span<const SetFamily> families, std::span<const int> weights,
                           int ceiling);

}  // namespace kiansom::xingshen
