// Evaluates many moves of one position. A placement changes about a quarter of the patterns, so
// the rest are added up once for all of them.
#pragma once

#include <bit>

#include "search/xingshen/eval/network.h"

namespace kiansom::xingshen {

class MoveScorer {
 public:
  static constexpr int kPlaces = 2 * PatternLayout::kMostPlaces;

  // Its arguments must outlive it.
  [[gnu::always_inline]] MoveScorer(const Network& network, const Rules& rules,
                                    const Position& position)
      : network_(network),
        rules_(rules),
        position_(position),
        empties_(position.placements_left() - 1),
        lead_(count(position.enemy) - count(position.own) - 1),
        is_incremental_(network.is_incremental_ && empties_ > 0),
        sum_{network.rows_.as<const char>()} {
    if (!is_incremental_) return;
    const auto [broad, narrow] = network.features_.placing_pattern_rows(
        {.own = position.enemy, .enemy = position.own, .covered = position.covered}, empties_);
    const std::array scaled = {broad * kStride, narrow * kStride};
    offsets_ = std::bit_cast<Offsets>(scaled);
#pragma GCC unroll 4
    for (const std::uint32_t offset : offsets_) sum_(offset);
  }

  // The same as Network::evaluate gives for the move.
  [[gnu::always_inline]] [[nodiscard]] Score operator()(Move move) const {
    const int taken = count(move.taken());
    if (!is_incremental_ || (taken > 0 && position_.enemy_material() - taken < kFewestStones))
      return network_.evaluate(rules_, position_, move);
    Network::Sum sum = sum_;
    const Offsets* offsets = &offsets_;
    Offsets with_covers;
    if (taken > 0) {
      with_covers = offsets_;
      offsets = &with_covers;
      for (const Point point : PointsOf(move.taken())) {
        for_each_reach(point, [&](const Network::Reach& reach) {
          std::uint32_t& offset = with_covers[reach.place];
          sum.replace(offset, offset + reach.by_cover);
          offset += reach.by_cover;
        });
      }
    }
    for_each_reach(move.to(), [&](const Network::Reach& reach) {
      const std::uint32_t offset = (*offsets)[reach.place];
      sum.replace(offset, offset + reach.by_enemy_stone);
    });
    Network::Sum stones{sum.rows};
    stones(kStride * Features::placing_stones_row(empties_, lead_ - taken));
    // Of an odd number of stones in hand, the side to move has the last.
    return -network_.score_of(sum, stones, empties_, lead_ - taken + empties_ % 2);
  }

 private:
  static constexpr std::uint32_t kStride = sizeof(Weights::Row);
  using Offsets = std::array<std::uint32_t, kPlaces>;

  template <typename Visit>
  [[gnu::always_inline]] void for_each_reach(Point point, Visit visit) const {
    const auto& reaches = network_.reaches_[point];
#pragma GCC unroll 16
    for (int i = 0; i < Network::kPlacesOfAMidpoint; ++i) visit(reaches[i]);
    if (contains(kMidpoints, point)) return;
#pragma GCC unroll 16
    for (int i = Network::kPlacesOfAMidpoint; i < Network::kPlacesOfACorner; ++i) visit(reaches[i]);
  }

  const Network& network_;
  const Rules& rules_;
  const Position& position_;
  int empties_;  // after the move
  int lead_;     // of the enemy, in stones on the board, after a move that takes none
  bool is_incremental_;
  Network::Sum sum_;  // but for the stone that is placed
  Offsets offsets_;
};

struct ScoredMove {
  Move move;
  Score score;
};

// Best first, and equals stay in their order. There are too few moves for a cleverer sort to pay.
template <typename Scored, typename Field>
[[gnu::always_inline]] inline void sort_by(Field score, std::span<Scored> moves) {
  for (std::size_t next = 1; next < moves.size(); ++next) {
    const Scored move = moves[next];
    std::size_t place = next;
    for (; place > 0 && moves[place - 1].*score < move.*score; --place)
      moves[place] = moves[place - 1];
    moves[place] = move;
  }
}

}  // namespace kiansom::xingshen
