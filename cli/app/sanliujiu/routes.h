#pragma once

#include <vector>

#include "cli/app/common/route.h"

namespace kiansom::cli::sanliujiu {

// Those under sanliujiu/, which docs/routes.md lists.
std::vector<Route> routes();

}  // namespace kiansom::cli::sanliujiu
