#pragma once

#include <array>
#include <atomic>

#include "search/xingshen/tree/key_hash.h"

namespace kiansom::xingshen {

// The positions that some thread is searching now. All threads walk the same tree, and each puts
// off a move that another is busy with until its other moves are done (the idea of ABDADA). It is
// only a hint, so a lost entry costs time and nothing else.
class BusySet {
 public:
  [[nodiscard]] bool contains(PositionKey key) const {
    return slots_[slot_of(key, kSlots)].load(std::memory_order_relaxed) == key;
  }
  void enter(PositionKey key) {
    slots_[slot_of(key, kSlots)].store(key, std::memory_order_relaxed);
  }
  void leave(PositionKey key) { slots_[slot_of(key, kSlots)].store(0, std::memory_order_relaxed); }

 private:
  static constexpr std::size_t kSlots = 1 << 13;
  std::array<std::atomic<PositionKey>, kSlots> slots_{};
};

}  // namespace kiansom::xingshen
