// Games of the engine against itself, which give the evaluation its examples.
#pragma once

#include <cstdint>
#include <vector>

#include "search/common/random.h"
#include "search/xingshen/eval/network.h"

namespace kiansom::xingshen {

class Tablebase;

struct Example {
  Position position;
  float chance = 0;  // the share of the points that the side to move should get
};

// About `wanted` examples from close games. Their values come from the `tables`, which may be
// null, or else from a search with `network`: of `depth` plies while placing, and of one ply and
// how the game went on while sliding.
std::vector<Example> self_play(const Rules& rules, const Network& network, const Tablebase* tables,
                               std::size_t wanted, Random random, int depth);
// The same with a depth of 1.
std::vector<Example> self_play(const Rules& rules, const Network& network, const Tablebase* tables,
                               std::size_t wanted, Random random);

}  // namespace kiansom::xingshen
