// The JSON routes, apart from HTTP. docs/web.md describes them. None reads a file that a client
// names.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "cli/app/common/json_fields.h"
#include "cli/app/common/route.h"

namespace kiansom::xingshen {
struct AnalyserOptions;
}

namespace kiansom::cli {

std::vector<Route> board_routes(const xingshen::AnalyserOptions& options, double max_seconds);
std::vector<Route> odds_routes();

}  // namespace kiansom::cli
