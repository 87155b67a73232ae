#pragma once

#include <algorithm>
#include <array>
#include <atomic>

#include "search/common/large_memory.h"
#include "search/xingshen/proof/proof.h"
#include "search/xingshen/tree/key_hash.h"

namespace kiansom::xingshen {

// The solver's memory, shared without locks. An entry is one word with the whole key in it, so a
// race can lose a proof but never make a false one. The cheapest proofs are the first to go.
class ProofTable {
 public:
  explicit ProofTable(std::size_t bytes) : memory_(bytes), buckets_(bytes / sizeof(Bucket)) {
    memory_.prefer_huge_pages();
  }

  void prefetch(PositionKey key) const { __builtin_prefetch(&bucket(key)); }

  [[nodiscard]] Proof find(PositionKey key) const {
    Proof found;
    for (const std::atomic<ProofEntry>& slot : bucket(key)) {
      const ProofEntry entry = slot.load(std::memory_order_relaxed);
      found = found | (entry.key() == key ? entry.proof() : Proof());
    }
    return found;
  }

  void store(ProofEntry entry) {
    std::atomic<ProofEntry>* chosen = nullptr;
    int least_effort = 64;
    for (std::atomic<ProofEntry>& slot : bucket(entry.key())) {
      const ProofEntry old = slot.load(std::memory_order_relaxed);
      if (old.key() == entry.key()) return slot.store(entry.merged(old), std::memory_order_relaxed);
      chosen = old.effort() < least_effort ? &slot : chosen;
      least_effort = std::min(least_effort, old.effort());
    }
    chosen->store(entry, std::memory_order_relaxed);
  }

 private:
  using Bucket = std::array<std::atomic<ProofEntry>, 8>;  // one cache line
  static_assert(std::atomic<ProofEntry>::is_always_lock_free);

  [[nodiscard]] Bucket& bucket(PositionKey key) const {
    return memory_.as<Bucket>()[slot_of(key, buckets_)];
  }

  LargeMemory memory_;
  std::size_t buckets_;
};

}  // namespace kiansom::xingshen
