// A second move generator, slow and plain. It shares no code with the engine, and knows each game
// by its id and not from its file.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "engine/shuanglu/position.h"

namespace kiansom::shuanglu {

// The texts of the positions that `dice` can lead to. `bear_off` overrides the game's own way.
std::set<std::string> plain_results(const std::string& game, const Position& position,
                                    std::vector<int> dice, const std::string& bear_off = "",
                                    const std::vector<std::string>& options = {});

}  // namespace kiansom::shuanglu
