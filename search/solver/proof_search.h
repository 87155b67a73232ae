// One thread's proof that a side, the hero, can or cannot force a win from a placing position.
// Placing has no cycles and ends in the tables, so this is a plain AND/OR search: nothing is
// pruned, and the evaluation only chooses which move to try first.
#pragma once

#include <absl/container/inlined_vector.h>

#include <mutex>

#include "search/solver/book.h"
#include "search/solver/greedy_proof.h"
#include "search/solver/proof_table.h"
#include "search/xingshen/tree_search.h"

namespace kiansom::xingshen {

[[gnu::always_inline]] inline PositionKey proof_key(const Rules& rules, const Position& position,
                                                    bool use_symmetry) {
  return use_symmetry ? canonical_key(position, rules.symmetries()) : key_of(position);
}

// What the threads of one proof have in common.
struct SharedProof {
  const Tablebase& tables;
  const Network& network;
  const Book* lender;  // may be null
  ProofTable& proofs;
  TranspositionTable& guesses;
  bool use_symmetry;
  SearchBudget& budget;
  BusySet* busy;  // null with one thread
  // Told of each proof that cost at least kNotableEffort, or has kNotableEmpty points empty.
  std::function<void(ProofEntry)> on_notable;
  std::function<void()> on_check_in;
};

inline constexpr int kNotableEffort = 16;
inline constexpr int kNotableEmpty = 18;

template <Isa isa>
class ProofSearch {
 public:
  ProofSearch(SharedProof& shared, Side hero)
      : rules_(shared.tables.rules()),
        network_(shared.network),
        shared_(shared),
        hero_(hero),
        guide_game_(rules_),
        guide_shared_{network_, shared.guesses, nullptr, shared.budget, nullptr},
        guide_(guide_game_, guide_shared_),
        greedy_{{{shared.tables, Side::kBlack}, {shared.tables, Side::kWhite}}} {}

  // Nothing if the budget ran out, or another thread found the answer first.
  std::optional<bool> hero_wins(const Position& position) {
    const bool wins = CompiledFor<isa>::call([&] {
      const std::optional<bool> known = settled(position);
      return known ? *known : search(position);
    });
    const bool answered = !abandoned_;
    check_in();
    return answered ? std::optional(wins) : std::nullopt;
  }

 private:
  // Each aid pays only above a subtree of some size, which the empty points measure.
  static constexpr int kLeastEmptyToSort = 3;
  static constexpr int kLeastEmptyToStore = 5;
  static constexpr int kLeastEmptyToSearch = 13;
  static constexpr int kLeastEmptyToShare = 9;
  static constexpr Score kHopelessBy = 125;
  static constexpr Score kClearLead = 45;
  static constexpr Score kComfortable = 400;

  struct Child {
    Position position;
    PositionKey key;
    Move move;
    Score promise;
  };
  using Children = absl::InlinedVector<Child, 48>;

  // The answer for a finished game or a sliding position.
  std::optional<bool> settled(const Position& position) {
    ++nodes_;
    const bool hero_moves = position.side == hero_;
    if (const std::optional<Value> final = final_value(rules_, position)) {
      return final == (hero_moves ? Value::kWin : Value::kLoss);
    }
    if (position.phase != Phase::kSlide) return std::nullopt;
    const Layer& layer = shared_.tables.required_layer(count(position.own | position.enemy));
    const Entry entry =
        layer.index().entry<isa>(position.stones(hero_), position.stones(other(hero_)));
    return table_bit(layer.won(hero_moves ? HeroIs::kMoving : HeroIs::kWaiting, entry.shape),
                     entry.colouring);
  }

  struct Recurse {
    ProofSearch* self;
    bool operator()(const Position* position) const { return self->search_children(*position); }
  };
  bool search(const Position& position) { return CompiledFor<isa>::call(Recurse{this}, &position); }

  [[nodiscard]] PositionKey key(const Position& position) const {
    return proof_key(rules_, position, shared_.use_symmetry);
  }

  bool search_children(const Position& position) {
    const bool wanted = position.side == hero_;  // the answer that the mover would like
    const int empty = position.placements_left();
    if (nodes_ >= next_check_in_) check_in();
    const std::uint64_t nodes_before = nodes_;
    const bool succeeds = !loses_to_greed(position) &&
                          (empty < kLeastEmptyToSort ? mover_succeeds_unsorted(position, wanted)
                                                     : mover_succeeds(position, wanted));
    const bool wins = succeeds == wanted;
    if (empty >= kLeastEmptyToStore && !abandoned_) {
      const ProofEntry entry(key(position), Proof::answer(wanted, wins),
                             static_cast<int>(std::bit_width(nodes_ - nodes_before)));
      shared_.proofs.store(entry);
      if (entry.effort() >= kNotableEffort || empty >= kNotableEmpty) shared_.on_notable(entry);
    }
    return wins;
  }

  // A mover that loses outright gets the answer it dislikes, whoever the hero is.
  bool loses_to_greed(const Position& position) {
    const int empty = position.placements_left();
    if (empty < 2 || empty > GreedyProof<isa>::kMostEmpty ||
        position.enemy_material() - position.own_material() < 2) {
      return false;
    }
    GreedyProof<isa>& greedy = greedy_[static_cast<int>(other(position.side))];
    const bool loses = greedy.leader_wins(position);
    nodes_ += std::exchange(greedy.nodes, 0);
    return loses;
  }

  bool mover_succeeds_unsorted(const Position& position, bool wanted) {
    MoveList moves;
    MoveGenerator(rules_, position).add_all(moves);
    for (const Move move : moves) {
      const Position next = play(rules_, position, move);
      const std::optional<bool> known = settled(next);
      if ((known ? *known : search(next)) == wanted) return true;
    }
    return false;
  }

  bool mover_succeeds(const Position& position, bool wanted) {
    const int empty = position.placements_left();
    const bool children_are_stored = empty > kLeastEmptyToStore;
    const Outlook outlook(rules_, position);
    MoveList moves;
    outlook.generator(rules_, position).add_all(moves);
    Children children;
    for (const Move move : moves) {
      const Position next = play(rules_, position, move);
      if (const std::optional<bool> known = settled(next)) {
        if (*known == wanted) return true;
        continue;
      }
      children.push_back({next, children_are_stored ? key(next) : 0, move, 0});
      if (children_are_stored) shared_.proofs.prefetch(children.back().key);
    }

    // A mover that is far behind will have to try every move, in whatever order.
    bool hopeful = network_.evaluate(position, outlook) > -kHopelessBy - 5 * empty;
    if (hopeful) guess_promise(children);
    if (hopeful && shared_.lender != nullptr && position.covered == 0)
      follow_lender(children, wanted);

    // A move that transposes into a finished proof is the cheapest of all.
    if (children_are_stored) {
      std::size_t open = 0;
      for (const Child& child : children) {
        const std::optional<bool> known = shared_.proofs.find(child.key).wins(!wanted);
        if (known == wanted) return true;
        if (!known) children[open++] = child;
      }
      children.resize(open);
    }

    BusySet* busy = empty >= kLeastEmptyToShare ? shared_.busy : nullptr;
    const std::size_t first_looks = children.size();
    for (std::size_t i = 0; i < children.size(); ++i) {
      if (hopeful && i < first_looks) {
        hopeful = bring_forward_best(position, std::span(children).subspan(i, first_looks - i));
      }
      const Child child = children[i];
      // While a move may well succeed, other threads help with it rather than try the next.
      if (busy != nullptr && i < first_looks && (i > 0 || !hopeful) && busy->contains(child.key)) {
        children.push_back(child);
        continue;
      }
      // The search of an earlier move may have come across this one.
      std::optional<bool> wins;
      if (children_are_stored && i > 0) wins = shared_.proofs.find(child.key).wins(!wanted);
      if (!wins) {
        if (busy != nullptr) busy->enter(child.key);
        wins = search(child.position);
        if (busy != nullptr) busy->leave(child.key);
      }
      if (abandoned_ || wins == wanted) return true;
    }
    return false;
  }

  // Among moves that win comfortably, captures come first and then a fixed order of points. The
  // same stones then answer many different blunders, and the lines transpose.
  void guess_promise(Children& children) {
    for (Child& child : children) {
      const Score score = -network_.evaluate(child.position, Outlook(rules_, child.position));
      const int stones = count(child.move.taken());
      const int fixed_order =
          32 * child.move.to() + first_point(child.move.victims() | 1U << kPoints);
      child.promise = score >= kComfortable ? kInfinity + 1000 * (1 + stones) - fixed_order
                                            : score + 25 * stones;
    }
  }

  // The moves of the lender's proof lead to the positions that it has lent.
  void follow_lender(Children& children, bool wanted) const {
    constexpr int kFewestEmptyInBook = 8;
    for (Child& child : children) {
      if (child.position.placements_left() >= kFewestEmptyInBook &&
          shared_.lender->find(child.position).wins(!wanted) == wanted) {
        child.promise = 2 * kInfinity;
      }
    }
  }

  // Puts the most promising child first. False if even that one looks lost. Where it is a close
  // call and a wrong guess would cost a large subtree, a short alpha-beta search makes it.
  bool bring_forward_best(const Position& position, std::span<Child> children) {
    std::iter_swap(children.begin(), std::ranges::max_element(children, {}, &Child::promise));
    const int empty = position.placements_left();
    if (empty < kLeastEmptyToSearch || children.size() == 1 ||
        children.front().promise >= kClearLead)
      return true;
    const int depth = 3 + (empty - kLeastEmptyToSearch) * 8 / 5;
    guide_.begin_iteration(kMaxDepth, true);  // so that it ends with the budget
    Score best = -kInfinity;
    for (Child& child : children) {
      if (best > -kInfinity &&
          guide_.search_move(position, child.move, depth, best, best + 1) <= best)
        continue;
      const Score score = guide_.search_move(position, child.move, depth, best, kInfinity);
      if (score > best) std::swap(child, children.front());
      best = std::max(best, score);
    }
    return best > -kHopelessBy;
  }

  void check_in() {
    constexpr std::uint64_t kNodesBetweenChecks = 1024;
    shared_.budget.spend(nodes_ - nodes_reported_);
    nodes_reported_ = nodes_;
    next_check_in_ = nodes_ + kNodesBetweenChecks;
    shared_.on_check_in();
    abandoned_ = shared_.budget.finished();
  }

  const Rules& rules_;
  const Network& network_;
  SharedProof& shared_;
  Side hero_;
  Game guide_game_;
  SharedSearch guide_shared_;
  TreeSearch<isa> guide_;
  std::array<GreedyProof<isa>, 2> greedy_;  // by the leader
  std::uint64_t nodes_ = 0;
  std::uint64_t nodes_reported_ = 0;
  std::uint64_t next_check_in_ = 0;
  bool abandoned_ = false;
};

}  // namespace kiansom::xingshen
