#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>

#include "engine/xingshen/move.h"
#include "search/common/large_memory.h"
#include "search/xingshen/eval/score.h"
#include "search/xingshen/tree/key_hash.h"

namespace kiansom::xingshen {

// Enough of a move to pick it out again: its step and one of its victims.
class MoveHint {
 public:
  constexpr MoveHint() = default;
  constexpr explicit MoveHint(Move move)
      : MoveHint(move.to(), move.from(), first_point(move.victims() | 1U << kNoPoint)) {}

  [[nodiscard]] constexpr Point to() const { return bits_ & 31; }
  [[nodiscard]] constexpr MoveHint transformed(Symmetry symmetry) const {
    const auto& image = kPointImages[symmetry];
    return {image[bits_ & 31], image[bits_ >> 5 & 31], image[bits_ >> 10]};
  }
  constexpr bool operator==(const MoveHint&) const = default;

 private:
  constexpr MoveHint(Point to, Point from, Point victim)
      : bits_(static_cast<std::uint16_t>(to | from << 5 | victim << 10)) {}

  std::uint16_t bits_ = 0x7FFF;
};

enum class Bound : std::uint8_t { kNone, kLower, kUpper, kExact };

struct Stored {
  std::int16_t score = 0;  // counts plies from this position, not from the root
  MoveHint move;
  std::uint8_t depth = 0;
  Bound bound = Bound::kNone;
  std::uint16_t generation = 0;

  [[nodiscard]] constexpr bool decides(Score value, Score alpha, Score beta) const {
    return bound == Bound::kExact || (bound == Bound::kLower ? value >= beta : value <= alpha);
  }
};

// Shared by all threads without locks. It keeps whole keys, so positions are never confused; and
// a key is stored entangled with its data, so half of one write and half of another match nothing.
class TranspositionTable {
 public:
  explicit TranspositionTable(std::size_t bytes)
      : memory_(bytes), buckets_(bytes / sizeof(Bucket)) {
    memory_.prefer_huge_pages();
  }

  void clear() {
    std::memset(memory_.as<void>(), 0, memory_.bytes());
    generation_ = 1;
  }
  // Makes what is stored so far the first to be replaced.
  void age() { ++generation_; }

  void prefetch(PositionKey key) const { __builtin_prefetch(&bucket(key)); }

  [[nodiscard]] std::optional<Stored> find(PositionKey key) const {
    for (const Slot& slot : bucket(key)) {
      const std::uint64_t data = slot.data.load(std::memory_order_relaxed);
      if (slot.lock.load(std::memory_order_relaxed) == lock_for(key, data)) {
        return std::bit_cast<Stored>(data);
      }
    }
    return std::nullopt;
  }

  void store(PositionKey key, Stored entry) {
    entry.generation = generation_;
    Slot* chosen = nullptr;
    int least_worth = kInfinity;
    for (Slot& slot : bucket(key)) {
      const std::uint64_t data = slot.data.load(std::memory_order_relaxed);
      const auto old = std::bit_cast<Stored>(data);
      const int worth = old.depth + (old.generation == generation_ ? kMaxPly : 0);
      if (slot.lock.load(std::memory_order_relaxed) == lock_for(key, data)) {
        if (entry.bound != Bound::kExact && worth > entry.depth + kMaxPly + 2) return;
        if (entry.move == MoveHint()) entry.move = old.move;
        chosen = &slot;
        break;
      }
      chosen = worth < least_worth ? &slot : chosen;
      least_worth = std::min(least_worth, worth);
    }
    const auto data = std::bit_cast<std::uint64_t>(entry);
    chosen->data.store(data, std::memory_order_relaxed);
    chosen->lock.store(lock_for(key, data), std::memory_order_relaxed);
  }

 private:
  struct Slot {
    std::atomic<std::uint64_t> lock;
    std::atomic<std::uint64_t> data;
  };
  using Bucket = std::array<Slot, 4>;  // one cache line

  [[nodiscard]] Bucket& bucket(PositionKey key) const {
    return memory_.as<Bucket>()[slot_of(key, buckets_)];
  }

  LargeMemory memory_;
  std::size_t buckets_;
  std::uint16_t generation_ = 1;
};

}  // namespace kiansom::xingshen
