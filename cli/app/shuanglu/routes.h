#pragma once

#include <vector>

#include "cli/app/common/route.h"

namespace kiansom::cli::shuanglu {

// shuanglu/list, show, describe, odds, duel, play and hint. No name in them means a file.
std::vector<Route> routes();

}  // namespace kiansom::cli::shuanglu
