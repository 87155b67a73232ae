// The IDs of eXtreme Gammon: 26 letters for the board, then the cube, its owner, the side on roll,
// the dice, both scores, the Crawford or Jacoby rule, the match's length and the cube's limit.
#pragma once

#include <optional>
#include <string_view>

#include "engine/shuanglu/situation.h"

namespace kiansom::shuanglu {

// The ID that `text` is, or that follows "XGID=" in it; nothing when it has none. The horses off
// are left for the caller to count.
std::optional<Situation> read_xgid(std::string_view text);

}  // namespace kiansom::shuanglu
