#pragma once

#include <vector>

#include "cli/app/common/route.h"

namespace kiansom::cli::shuanglu {

// shuanglu/list, show and odds. They are given no way to read a file.
std::vector<Route> routes();

}  // namespace kiansom::cli::shuanglu
