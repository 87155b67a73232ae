// One thread's proof that a side, the hero, can or cannot force a win from a placing position.
// Placing has no cycles and ends in the tables, so this is a plain AND/OR search: nothing is
// pruned, and the evaluation only chooses which move to try first. A WideSearch does the last
// plies.
#pragma once

#include <absl/container/inlined_vector.h>

#include <mutex>

#include "search/xingshen/proof/book.h"
#include "search/xingshen/proof/greedy_proof.h"
#include "search/xingshen/proof/proof_table.h"
#include "search/xingshen/proof/wide_search.h"
#include "search/xingshen/tree/tree_search.h"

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
  WideSearchPool* pool = nullptr;
  // What books know of a position that has kLeastEmptyToRecall points empty.
  std::function<Proof(const Position&)> recall;
  const std::atomic<bool>* answered = nullptr;  // by another thread
};

inline constexpr int kNotableEffort = 17;
inline constexpr int kNotableEmpty = 16;
inline constexpr int kLeastEmptyToRecall = 15;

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
        guide_(guide_game_, guide_shared_) {}

  // Nothing if the budget ran out, or another thread found the answer first.
  std::optional<bool> hero_wins(const Position& position) {
    wide_ = shared_.pool != nullptr
                ? shared_.pool->take(hero_)
                : WideSearch::make({shared_.tables, hero_, PromiseWeights::builtin(rules_)});
    const bool wins = CompiledFor<isa>::call([&] {
      const std::optional<bool> known = settled(position);
      return known ? *known : search(position);
    });
    if (shared_.pool != nullptr) shared_.pool->give_back(hero_, std::move(wide_));
    const bool answered = !abandoned_;
    check_in();
    return answered ? std::optional(wins) : std::nullopt;
  }

  // A guess, by a search that is short beside the proof of an unfinished `position`.
  bool mover_is_ahead(const Position& position) {
    constexpr Score kPlain = 200;
    const Score score = network_.evaluate(rules_, position);
    if (std::abs(score) > kPlain) return score > 0;
    std::vector<Move> moves = legal_moves(rules_, position);
    bool ahead = false;
    guide_.begin_iteration(kMaxDepth, true);
    for (int depth = 1; depth <= std::max(1, position.placements_left() - 8); ++depth) {
      const auto good = std::ranges::find_if(
          moves, [&](Move move) { return guide_.search_move(position, move, depth, 0, 1) > 0; });
      ahead = good != moves.end();
      if (ahead) std::rotate(moves.begin(), good, good + 1);
    }
    guide_.check_in();
    return ahead;
  }

 private:
  // Each aid pays only above a subtree of some size, which the empty points measure.
  static constexpr int kLeastEmptyIfClose = 10;
  static constexpr int kLeastEmptyIfBehind = 12;
  static constexpr int kLeastEmptyToShare = 11;
  static constexpr int kLeastEmptyToSearch = 13;
  static constexpr Score kClearLead = 25;
  static constexpr Score kBehindBy = 70;
  static constexpr Score kHopelessBy = 125;
  static constexpr Score kComfortable = 250;
  static_assert(kLeastEmptyIfBehind <= WideSearch::kMostEmpty + 1);

  struct Child {
    Position position;
    PositionKey key;
    Move move;
    Score score = 0;
    Score promise = 0;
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
    return shared_.tables.required_value(position) == (hero_moves ? Value::kWin : Value::kLoss);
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
    const bool wins = mover_succeeds(position, wanted) == wanted;
    if (!abandoned_) {
      const ProofEntry entry(key(position), Proof::answer(wanted, wins),
                             static_cast<int>(std::bit_width(nodes_ - nodes_before)));
      shared_.proofs.store(entry);
      if (entry.effort() >= kNotableEffort || empty >= kNotableEmpty) shared_.on_notable(entry);
    }
    return wins;
  }

  bool mover_succeeds(const Position& position, bool wanted) {
    const int empty = position.placements_left();
    const Outlook outlook(rules_, position);
    const Score score = network_.evaluate(position, outlook);
    if (empty > 0 && empty < (score < -kBehindBy ? kLeastEmptyIfBehind : kLeastEmptyIfClose)) {
      const bool succeeds = wide_->mover_succeeds(position, score > 0);
      nodes_ += std::exchange(wide_->nodes, 0);
      return succeeds;
    }

    MoveList moves;
    outlook.generator(rules_, position).add_all(moves);
    Children children;
    for (const Move move : moves) {
      const Position next = play(rules_, position, move);
      const std::optional<bool> known = settled(next);
      if (known == wanted) return true;
      if (known) continue;
      children.push_back({next, key(next), move});
      shared_.proofs.prefetch(children.back().key);
    }

    // A move that transposes into a finished proof is the cheapest of all.
    std::size_t open = 0;
    for (const Child& child : children) {
      std::optional<bool> known = shared_.proofs.find(child.key).wins(!wanted);
      if (!known && empty > kLeastEmptyToRecall && shared_.recall)
        known = shared_.recall(child.position).wins(!wanted);
      if (known == wanted) return true;
      if (!known) children[open++] = child;
    }
    children.resize(open);

    // A mover that is far behind will have to try every move, in whatever order.
    const bool hopeful = empty > 0 && score > -kHopelessBy - 5 * empty;
    if (hopeful) guess_promise(children);
    if (hopeful && shared_.lender != nullptr && position.covered == 0)
      follow_lender(children, wanted);
    return any_child_succeeds(position, children, wanted, hopeful);
  }

  bool any_child_succeeds(const Position& position, Children& children, bool wanted, bool hopeful) {
    const int empty = position.placements_left();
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
      if (i > 0) wins = shared_.proofs.find(child.key).wins(!wanted);
      if (!wins) {
        if (busy != nullptr) busy->enter(child.key);
        wins = search(child.position);
        if (busy != nullptr) busy->leave(child.key);
      }
      if (abandoned_ || wins == wanted) return true;
    }
    return false;
  }

  // The network knows best whether a move succeeds, and its promise knows what the proof will cost.
  void guess_promise(Children& children) {
    absl::InlinedVector<Position, 48> positions;
    for (const Child& child : children) positions.push_back(child.position);
    absl::InlinedVector<std::int32_t, 48> promises(children.size());
    wide_->rate(positions, promises);
    for (std::size_t i = 0; i < children.size(); ++i) {
      Child& child = children[i];
      child.score = -network_.evaluate(rules_, child.position);
      child.promise = std::min(child.score, kComfortable) - 10 * count(child.move.taken()) +
                      promises[i] * 7 / 32;
    }
  }

  // The moves of the lender's proof lead to the positions that it has lent.
  void follow_lender(Children& children, bool wanted) const {
    constexpr int kFewestEmptyInBook = 8;
    for (Child& child : children) {
      if (child.position.placements_left() >= kFewestEmptyInBook &&
          shared_.lender->find(child.position).wins(!wanted) == wanted) {
        child.promise = child.score = 2 * kInfinity;
      }
    }
  }

  // Puts the most promising child first. False if even that one looks lost. Where it is a close
  // call and a wrong guess would cost a large subtree, a short alpha-beta search makes it.
  bool bring_forward_best(const Position& position, std::span<Child> children) {
    std::iter_swap(children.begin(), std::ranges::max_element(children, {}, &Child::promise));
    const int empty = position.placements_left();
    if (empty < kLeastEmptyToSearch || children.size() == 1 || children.front().score >= kClearLead)
      return true;
    const int depth = 2 + (empty - kLeastEmptyToSearch) * 8 / 5;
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
    abandoned_ = shared_.budget.finished() || (shared_.answered != nullptr && *shared_.answered);
  }

  const Rules& rules_;
  const Network& network_;
  SharedProof& shared_;
  Side hero_;
  Game guide_game_;
  SharedSearch guide_shared_;
  TreeSearch<isa> guide_;
  std::unique_ptr<WideSearch> wide_;
  std::uint64_t nodes_ = 0;
  std::uint64_t nodes_reported_ = 0;
  std::uint64_t next_check_in_ = 0;
  bool abandoned_ = false;
};

}  // namespace kiansom::xingshen
