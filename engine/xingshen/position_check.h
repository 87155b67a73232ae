// Which positions may be set up.
#pragma once

#include "engine/xingshen/position.h"
#include "engine/xingshen/rules.h"

namespace kiansom::xingshen {

// Throws an InputError that names the cause, if the counts of stones, the side and the phase cannot
// go together in a game under these rules.
void check_possible(const Rules& rules, const Position& position);

}  // namespace kiansom::xingshen
