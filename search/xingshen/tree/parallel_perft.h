#pragma once

#include <cstdint>
#include <optional>

#include "engine/xingshen/rules.h"
#include "search/common/control.h"

namespace kiansom::xingshen {

// perft on several threads, with progress. Nothing if it is stopped.
std::optional<std::uint64_t> parallel_perft(const Rules& rules, const Position& position, int depth,
                                            const Control& control);

}  // namespace kiansom::xingshen
