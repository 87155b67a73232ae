#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/xingshen/position.h"

namespace kiansom::xingshen {

// Spreads keys evenly over [0, slots).
constexpr std::size_t slot_of(PositionKey key, std::size_t slots) {
  const std::uint64_t mixed = (key ^ key >> 25) * 0x9E3779B97F4A7C15;
  return static_cast<std::size_t>(__uint128_t{mixed} * slots >> 64);
}

// What a shared table stores in place of the key. Half of one write and half of another then match
// no key; and neither does an unused slot, since this is never zero for zero data.
constexpr std::uint64_t lock_for(PositionKey key, std::uint64_t data) {
  return ~key ^ data * 0xD6E8FEB86659FD93;
}

}  // namespace kiansom::xingshen
