// A quick proof for the last few placements of a game that one side leads by several stones.
//
// Nearly all of a proof tree is such games, because it must answer every blunder. Here the leader
// plays one greedy move against every move of the trailer, with no ordering and no stored results.
// If each line ends in a win, the leader wins; if one does not, nothing is concluded.
// The solver itself uses WideSearch; this stays for the programs that call it.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "search/xingshen/eval/outlook.h"
#include "search/xingshen/tables/tablebase.h"

namespace kiansom::xingshen {

template <Isa isa>
class GreedyProof {
 public:
  static constexpr int kMostEmpty = 5;

  GreedyProof(const Tablebase& tables, Side leader)
      : tables_(tables),
        rules_(tables.rules()),
        role_(leader == rules_.choices().first_slider ? HeroIs::kMoving : HeroIs::kWaiting) {
    for (int own = kFewestStones; own <= kStonesPerSide; ++own) {
      for (int other = 0; other < own; ++other) {
        always_won_[own] |= other < kFewestStones || is_always_won(own, other) ? 1U << other : 0;
      }
    }
    for (int other = 0; other <= kStonesPerSide; ++other) {
      int& enough = always_enough_[other] = kStonesPerSide + 1;
      while (enough > 0 && contains(always_won_[enough - 1], other)) --enough;
      if (other > 0) enough = std::max(enough, always_enough_[other - 1]);
    }
  }

  // `position` is a placing position with the trailer to move.
  bool leader_wins(const Position& position) {
    pending_count_ = 0;
    return enter<kMostEmpty>(position) && pending_all_won();
  }

  std::uint64_t nodes = 0;

 private:
  // The tables' summaries show some slices to be won without a single exception.
  [[nodiscard]] bool is_always_won(int own, int other) const {
    if (!tables_.has_layer(own + other)) return false;
    const LayerSummary& summary = tables_.summary(own + other);
    return (role_ == HeroIs::kMoving ? summary[own].wins : summary[other].losses) ==
           slice_size(own, other);
  }

  // The number of empty points is a template parameter, so that the search unrolls into loops.
  template <int empties>
  bool enter(const Position& position) {
    if constexpr (empties > 1) {
      if (position.placements_left() < empties) return enter<empties - 1>(position);
    }
    return survives_all<empties>(position.enemy, position.own, position.empty());
  }

  template <int empties>
  struct SurvivesAll {
    GreedyProof* self;
    bool operator()(Bitboard leader, Bitboard trailer, Bitboard empty) const {
      return self->try_each_placement<empties>(leader, trailer, empty);
    }
  };

  template <int empties>
  bool survives_all(Bitboard leader, Bitboard trailer, Bitboard empty) {
    if (count(trailer) + (empties + 1) / 2 < kFewestStones) return true;
    if constexpr (empties == 0) {
      return is_won(leader, trailer);
    } else if constexpr (empties <= 2) {
      return try_each_placement<empties>(leader, trailer, empty);
    } else {
      return (empties == 3 && is_out_of_reach(leader, trailer, empty)) ||
             CompiledFor<isa>::call(SurvivesAll<empties>{this}, leader, trailer, empty);
    }
  }

  template <int empties>
  bool try_each_placement(Bitboard leader, Bitboard trailer, Bitboard empty) {
    for (const Point point : PointsOf(empty)) {
      const auto [taken, soms] = rules_.captures(trailer, leader, point);
      if (rules_.victims_due(soms) > 1) return false;
      const Bitboard left = leader & ~taken;
      // Allowing protected victims too only asks more of the leader.
      Bitboard victims = soms > 0 ? left : 0;
      do {
        const Bitboard survivors = left ^ (victims & -victims);
        if (!answer<empties - 1>(survivors, trailer | 1U << point, empty ^ 1U << point))
          return false;
        victims &= victims - 1;
      } while (victims != 0);
    }
    return true;
  }

  // With three points left: whether the leader would win by count alone even if it took nothing,
  // and both of the trailer's stones took all that they could with the empty points as it likes.
  [[nodiscard]] bool is_out_of_reach(Bitboard leader, Bitboard trailer, Bitboard empty) const {
    const int spare = count(leader) + 1 - always_enough_[count(trailer) + 2];
    if (spare < 0) return false;
    int total = 0;
    int least = kPoints;
    for (const Point point : PointsOf(empty)) {
      const auto [taken, soms] = rules_.captures(trailer | empty, leader | empty, point);
      const int most = count(taken) + rules_.victims_due(soms);
      total += most;
      least = std::min(least, most);
    }
    return total - least <= spare;
  }

  // The leader takes the most that it can, or else blocks the worst threat.
  template <int empties>
  bool answer(Bitboard leader, Bitboard trailer, Bitboard empty) {
    nodes += 2;
    if (count(leader) + (empties + 1) / 2 < kFewestStones) return false;
    if constexpr (empties == 0) {
      return is_won(leader, trailer);
    } else {
      const Point point = greedy_point(leader, trailer, empty);
      const auto [taken, soms] = rules_.captures(leader, trailer, point);
      trailer &= ~taken;
      for (int due = rules_.victims_due(soms); due > 0; --due) {
        const Bitboard exposed = rules_.exposed(trailer);
        trailer ^= exposed & -exposed;
      }
      return survives_all<empties - 1>(leader | 1U << point, trailer, empty ^ 1U << point);
    }
  }

  [[nodiscard]] Point greedy_point(Bitboard leader, Bitboard trailer, Bitboard empty) const {
    const Outlook outlook(
        rules_,
        {.own = leader, .enemy = trailer, .covered = kAllPoints ^ (leader | trailer | empty)});
    const BoardPair doubles = outlook.pairs.by_placing();
    for (const Bitboard kind : {low_board(doubles), low_board(outlook.threats), high_board(doubles),
                                high_board(outlook.threats)}) {
      empty = (empty & kind) != 0 ? empty & kind : empty;
    }
    return first_point(empty);
  }

  // A position that needs its table is taken on trust for now, so that the reads can overlap.
  bool is_won(Bitboard leader, Bitboard trailer) {
    if (contains(always_won_[count(leader)], count(trailer))) return true;
    if (count(leader) <= count(trailer)) return false;
    const Layer& layer = tables_.required_layer(count(leader | trailer));
    const Entry entry = layer.index().entry<isa>(leader, trailer);
    const Chunk* table = layer.won(role_, entry.shape);
    __builtin_prefetch(table + (entry.colouring >> kChunkVariables));
    pending_[pending_count_++] = {table, entry.colouring};
    return pending_count_ < pending_.size() || pending_all_won();
  }

  bool pending_all_won() {
    bool all_won = true;
    for (; pending_count_ > 0; --pending_count_) {
      const auto [table, colouring] = pending_[pending_count_ - 1];
      all_won &= table_bit(table, colouring);
    }
    return all_won;
  }

  const Tablebase& tables_;
  const Rules& rules_;
  HeroIs role_;
  // By the leader's stones, a bit for each number of the trailer's.
  std::array<std::uint32_t, kStonesPerSide + 1> always_won_{};
  // By the most stones that the trailer can have, the fewest with which the leader always wins.
  std::array<int, kStonesPerSide + 1> always_enough_{};
  std::array<std::pair<const Chunk*, Colouring>, 16> pending_{};
  std::size_t pending_count_ = 0;
};

}  // namespace kiansom::xingshen
