#pragma once

#include <vector>

#include "cli/app/common/route.h"

namespace kiansom::cli::sanliujiu {

// sanliujiu/list, sanliujiu/show and sanliujiu/odds.
std::vector<Route> routes();

}  // namespace kiansom::cli::sanliujiu
