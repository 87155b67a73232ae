#include "search/xingshen/tree/mcts_tree.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>

#include "search/xingshen/tree/key_hash.h"

namespace kiansom::xingshen {
namespace {

constexpr std::size_t kMostNodes = std::size_t{1} << 31;
constexpr std::size_t kMostSlotBytes = 4 << 20;  // more would be slower to read than it is worth

bool claim(MctsNode& leaf) {
  std::uint32_t none = 0;
  return leaf.children.compare_exchange_strong(none, MctsNode::kExpanding);
}

}  // namespace

MctsTree::MctsTree(std::size_t bytes)
    : capacity_(std::min(bytes / sizeof(MctsNode) * 5 / 8, kMostNodes)),
      nodes_(capacity_ * sizeof(MctsNode)),
      spare_(nodes_.bytes() / 2 + sizeof(MctsNode)),
      slots_(std::min(bytes / 16, kMostSlotBytes)) {
  for (LargeMemory* memory : {&nodes_, &spare_, &slots_}) memory->prefer_huge_pages();
}

void MctsTree::clear() {
  std::construct_at(&root());
  used_ = 1;
  full_ = false;
  forget_keys();
}

void MctsTree::expand(MctsNode& leaf, std::span<const MctsBranch> branches,
                      std::optional<PositionKey> key) {
  if (!claim(leaf)) return;
  std::size_t first = used_.load(std::memory_order_relaxed);
  do {
    if (first + branches.size() > capacity_) {
      full_ = true;
      return leaf.children.store(0);
    }
  } while (!used_.compare_exchange_weak(first, first + branches.size()));

  MctsNode* child = nodes_.as<MctsNode>() + first;
  for (const auto& [move, evaluation, prior] : branches) {
    std::construct_at(child)->move = move;
    child->prior = static_cast<std::uint16_t>(prior * MctsNode::kWholePrior);
    child->evaluation = static_cast<std::int16_t>(evaluation);
    child->estimate.store(child->evaluation, std::memory_order_relaxed);
    ++child;
  }
  const Family family{static_cast<std::uint32_t>(first),
                      static_cast<std::uint16_t>(branches.size()), generation_};
  adopt(leaf, family);
  if (!key) return;
  const auto word = std::bit_cast<std::uint64_t>(family);
  slot(*key).lock.store(lock_for(*key, word), std::memory_order_relaxed);
  slot(*key).family.store(word, std::memory_order_release);
}

void MctsTree::share(MctsNode& leaf, PositionKey key) {
  const std::uint64_t word = slot(key).family.load(std::memory_order_acquire);
  const auto family = std::bit_cast<Family>(word);
  if (family.generation != generation_ ||
      slot(key).lock.load(std::memory_order_relaxed) != lock_for(key, word) || !claim(leaf)) {
    return;
  }
  adopt(leaf, family);
}

void MctsTree::adopt(MctsNode& leaf, Family family) {
  leaf.child_count = family.count;
  leaf.children.store(family.first, std::memory_order_release);
}

void MctsTree::prune() {
  std::uint32_t least_visits = 4;
  while (root().child_count + children_of_those_with(least_visits) >= capacity_ / 2)
    least_visits *= 2;

  // Breadth first, with the new tree as its own queue: a copied node still points into the old.
  // The first of some old children notes where they have gone, for their other parents.
  constexpr std::uint16_t kMoved = 0xFFFF;
  MctsNode* const copies = spare_.as<MctsNode>();
  std::memcpy(static_cast<void*>(copies), static_cast<const void*>(&root()), sizeof(MctsNode));
  std::uint32_t used = 1;
  for (std::uint32_t next = 0; next < used; ++next) {
    MctsNode& parent = copies[next];
    if (next > 0 && parent.visits < least_visits) parent.children = 0;
    const std::span<MctsNode> old = children(parent);
    if (old.empty()) continue;
    if (old.front().visitors != kMoved) {
      std::memcpy(static_cast<void*>(copies + used), static_cast<const void*>(old.data()),
                  old.size_bytes());
      old.front().visitors = kMoved;
      old.front().children = used;
      used += parent.child_count;
    }
    parent.children = old.front().children.load();
  }
  std::memcpy(nodes_.as<void>(), spare_.as<void>(), used * sizeof(MctsNode));
  used_ = used;
  full_ = false;
  forget_keys();
}

MctsTree::Slot& MctsTree::slot(PositionKey key) const {
  return slots_.as<Slot>()[slot_of(key, slots_.bytes() / sizeof(Slot))];
}

void MctsTree::forget_keys() {
  if (++generation_ != 0) return;
  std::memset(slots_.as<void>(), 0, slots_.bytes());
  generation_ = 1;
}

// Shared children are counted for each parent, so no more than this are kept.
std::size_t MctsTree::children_of_those_with(std::uint32_t least_visits) const {
  std::size_t count = 0;
  for (const MctsNode& node : std::span(nodes_.as<MctsNode>(), used_).subspan(1))
    count += node.visits >= least_visits ? children(node).size() : 0;
  return count;
}

}  // namespace kiansom::xingshen
