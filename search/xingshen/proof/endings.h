// The values of the boards that placing ends in.
#pragma once

#include "engine/xingshen/moves.h"
#include "search/xingshen/tables/tablebase.h"

namespace kiansom::xingshen {

// Black's value of the stones that are left after the last placement. A board with no capture
// has its removals searched. Throws TableError.
Value ending_value(const Tablebase& tables, Bitboard black, Bitboard white);

// A hexadecimal digit for each number of enemy stones, the lowest for none: with that many stones
// or more, `side` wins however placing ends.
std::uint64_t stones_that_always_win(const Tablebase& tables, Side side);

}  // namespace kiansom::xingshen
