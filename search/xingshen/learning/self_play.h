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

// About `wanted` examples. Their values come from the `tables`, which may be null, or else from
// looking one move and its captures ahead with `network` and from how the games went on. With a
// `depth` above 0 the placing is kept close instead, and is valued by searches of that depth.
std::vector<Example> self_play(const Rules& rules, const Network& network, const Tablebase* tables,
                               std::size_t wanted, Random random, int depth);
// The same with a depth of 0.
std::vector<Example> self_play(const Rules& rules, const Network& network, const Tablebase* tables,
                               std::size_t wanted, Random random);

}  // namespace kiansom::xingshen
