#pragma once

#include <vector>

#include "cli/app/common/route.h"

namespace kiansom::cli::shuanglu {

// shuanglu/list, show and odds. No name in them means a file.
std::vector<Route> routes();

}  // namespace kiansom::cli::shuanglu
