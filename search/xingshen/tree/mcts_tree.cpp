#include "search/xingshen/tree/mcts_tree.h"

#include <algorithm>
#include <cstring>
#include <memory>

namespace kiansom::xingshen {
namespace {

constexpr std::size_t kMostNodes = std::size_t{1} << 31;

}  // namespace

MctsTree::MctsTree(std::size_t bytes)
    : capacity_(std::min(bytes / sizeof(MctsNode) * 2 / 3, kMostNodes)),
      nodes_(capacity_ * sizeof(MctsNode)),
      spare_(nodes_.bytes() / 2 + sizeof(MctsNode)) {
  nodes_.prefer_huge_pages();
  spare_.prefer_huge_pages();
}

void MctsTree::clear() {
  std::construct_at(&root());
  used_ = 1;
}

void MctsTree::expand(MctsNode& leaf, std::span<const MctsBranch> branches) {
  std::uint32_t none = 0;
  if (!leaf.children.compare_exchange_strong(none, MctsNode::kExpanding)) return;
  const std::size_t first = used_.fetch_add(branches.size(), std::memory_order_relaxed);
  if (first + branches.size() > capacity_) return leaf.children.store(0);
  MctsNode* child = nodes_.as<MctsNode>() + first;
  for (std::size_t i = 0; i < branches.size(); ++i) {
    std::construct_at(child + i)->move = branches[i].move;
    child[i].prior = static_cast<std::uint16_t>(branches[i].prior * MctsNode::kWholePrior);
    child[i].estimate.store(static_cast<std::int16_t>(branches[i].estimate),
                            std::memory_order_relaxed);
  }
  leaf.child_count = static_cast<std::uint16_t>(branches.size());
  leaf.children.store(static_cast<std::uint32_t>(first), std::memory_order_release);
}

void MctsTree::prune() {
  std::uint32_t least_visits = 4;
  while (kept_below(root(), least_visits) >= capacity_ / 2) least_visits *= 2;

  // Breadth first, with the new tree as its own queue: a copied node still points into the old.
  MctsNode* const copies = spare_.as<MctsNode>();
  std::uint32_t used = 0;
  const auto copy = [&](const MctsNode& node) {
    MctsNode& to = copies[used++];
    std::memcpy(static_cast<void*>(&to), static_cast<const void*>(&node), sizeof node);
    if (!keeps_children(node, least_visits)) to.children.store(0, std::memory_order_relaxed);
  };
  copy(root());
  for (std::uint32_t next = 0; next < used; ++next) {
    const std::span<MctsNode> old_children = children(copies[next]);
    if (!old_children.empty()) copies[next].children.store(used, std::memory_order_relaxed);
    std::ranges::for_each(old_children, copy);
  }
  std::memcpy(nodes_.as<void>(), spare_.as<void>(), used * sizeof(MctsNode));
  used_ = used;
}

bool MctsTree::keeps_children(const MctsNode& node, std::uint32_t least_visits) const {
  return node.visits >= least_visits || &node == &root();
}

std::size_t MctsTree::kept_below(const MctsNode& node, std::uint32_t least_visits) const {
  if (!keeps_children(node, least_visits)) return 0;
  std::size_t kept = 0;
  for (const MctsNode& child : children(node)) kept += 1 + kept_below(child, least_visits);
  return kept;
}

}  // namespace kiansom::xingshen
