// The nodes of a Monte Carlo search, in a fixed amount of memory. Moves that lead to one position
// share its children, so the tree is really a graph; but it has no cycles.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/xingshen/move.h"
#include "search/common/large_memory.h"
#include "search/xingshen/eval/score.h"

namespace kiansom::xingshen {

// A move and the position after it. All of it is seen by the side that made the move.
struct MctsNode {
  static constexpr std::uint32_t kExpanding = ~std::uint32_t{0};
  static constexpr std::int64_t kWholeWin = 1 << 16;  // the fixed-point 1 of `reward`
  static constexpr float kWholePrior = 65535;

  Move move;
  std::atomic<std::int64_t> reward;  // the chance of winning, times the visits
  std::atomic<std::uint32_t> visits;
  std::atomic<std::uint32_t> children;  // the index of the first; 0 for a leaf
  std::uint16_t prior;                  // a share of kWholePrior
  std::atomic<std::int16_t> estimate;   // the minimax of the evaluations at the leaves below
  std::uint16_t child_count;
  std::atomic<std::int16_t> proof;  // a decisive score counted from before the move, or 0
  std::int16_t evaluation;
  std::atomic<std::uint16_t> visitors;  // the threads that are below it now

  [[nodiscard]] float mean() const {
    return static_cast<float>(reward.load(std::memory_order_relaxed)) /
           (static_cast<float>(visits.load(std::memory_order_relaxed)) * kWholeWin);
  }
  [[nodiscard]] bool is_untried() const {
    return visits.load(std::memory_order_relaxed) == 0 &&
           visitors.load(std::memory_order_relaxed) == 0;
  }
};

// What the evaluation makes of a move.
struct MctsBranch {
  Move move;
  Score estimate;
  float prior;
};

class MctsTree {
 public:
  explicit MctsTree(std::size_t bytes);

  // Back to a bare root. The memory stays, because fresh pages would stall every thread.
  void clear();

  [[nodiscard]] MctsNode& root() const { return *nodes_.as<MctsNode>(); }
  // None while the node is a leaf.
  [[nodiscard]] std::span<MctsNode> children(const MctsNode& node) const {
    const std::uint32_t first = node.children.load(std::memory_order_acquire);
    if (first == 0 || first == MctsNode::kExpanding) return {};
    return {nodes_.as<MctsNode>() + first, node.child_count};
  }

  // Gives a leaf children, unless another thread is doing so or the tree is full. With a `key`,
  // other leaves may share them.
  void expand(MctsNode& leaf, std::span<const MctsBranch> branches,
              std::optional<PositionKey> key = std::nullopt);
  // Gives a leaf the children that were made for `key`, if it finds them.
  void share(MctsNode& leaf, PositionKey key);
  [[nodiscard]] bool full() const { return full_.load(std::memory_order_relaxed); }

  // Frees at least half of the tree by turning its least visited nodes back into leaves, which
  // keep their counts and proofs. No thread may be in the tree.
  void prune();

 private:
  struct Family {
    std::uint32_t first;
    std::uint16_t count;
    std::uint16_t generation;
  };
  struct Slot {
    std::atomic<std::uint64_t> lock;
    std::atomic<std::uint64_t> family;
  };

  static void adopt(MctsNode& leaf, Family family);
  [[nodiscard]] Slot& slot(PositionKey key) const;
  void forget_keys();
  [[nodiscard]] std::size_t children_of_those_with(std::uint32_t least_visits) const;

  std::size_t capacity_;
  LargeMemory nodes_;
  LargeMemory spare_;  // for prune() to copy into
  LargeMemory slots_;
  std::uint16_t generation_ = 1;
  std::atomic<bool> full_ = false;
  alignas(64) std::atomic<std::size_t> used_ = 1;
};

}  // namespace kiansom::xingshen
