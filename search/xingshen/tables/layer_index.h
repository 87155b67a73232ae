// The index of the tables. A layer is all sliding positions with the same number of stones. A
// shape is a set of occupied points, and only the least of its symmetric twins is kept. A
// colouring says which of the shape's stones, in the order of their points, belong to one side.
// (shape, colouring) decodes back to a position, so no two positions can collide.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/common/bits.h"
#include "engine/xingshen/symmetry.h"
#include "search/xingshen/tables/truth_table.h"

namespace kiansom::xingshen {

inline constexpr int kSmallestLayer = 2 * kFewestStones;
inline constexpr int kLargestLayer = kPoints - 1;

using ShapeId = std::uint32_t;
using Colouring = std::uint32_t;

struct Entry {
  ShapeId shape = 0;
  Colouring colouring = 0;
};

// Where the twin of some set of occupied points is kept.
struct ShapeImage {
  ShapeId id = 0;
  Bitboard points = 0;
  Symmetry symmetry = 0;
};

// Whether a game can be going on with these numbers of stones.
constexpr bool is_playable(int stones, int other_stones) {
  return std::min(stones, other_stones) >= kFewestStones &&
         std::max(stones, other_stones) <= kStonesPerSide;
}

constexpr std::uint64_t binomial(int n, int k) {
  std::uint64_t ways = 1;
  for (int i = 0; i < k; ++i) ways = ways * (n - i) / (i + 1);
  return ways;
}

// The positions of a slice, without symmetry.
std::uint64_t slice_size(int mover, int other);
// The positions of a layer, divided by the number of symmetries.
double reduced_layer_size(int stones, SymmetryGroup group);

class LayerIndex {
 public:
  LayerIndex(int stones, SymmetryGroup group);

  [[nodiscard]] int stones() const { return stones_; }
  [[nodiscard]] ShapeId shapes() const { return static_cast<ShapeId>(points_.size()); }
  // The chunks in a table of one shape's colourings, and in such tables for all the shapes.
  [[nodiscard]] std::uint32_t chunks() const { return chunks_for(stones_); }
  [[nodiscard]] std::size_t plane_chunks() const { return std::size_t{chunks()} * shapes(); }
  [[nodiscard]] std::size_t plane_bytes() const { return plane_chunks() * sizeof(Chunk); }

  [[nodiscard]] Bitboard points(ShapeId shape) const { return points_[shape]; }
  // Bit s is set if symmetry s maps the shape onto itself.
  [[nodiscard]] std::uint32_t own_symmetries(ShapeId shape) const {
    std::uint32_t kept = 0;
#pragma GCC unroll 16
    for (Symmetry symmetry = 0; symmetry < kSymmetries; ++symmetry) {
      const bool keeps =
          in_group(symmetry, group_) && transformed(points_[shape], symmetry) == points_[shape];
      kept |= keeps ? 1U << symmetry : 0;
    }
    return kept;
  }
  // The number of shapes that this one stands for, itself included.
  [[nodiscard]] int twins(ShapeId shape) const {
    return (group_ == SymmetryGroup::kFull ? 16 : 8) / std::popcount(own_symmetries(shape));
  }
  // The colouring by the other side's stones.
  [[nodiscard]] Colouring opposite(Colouring colouring) const {
    return colouring ^ ((1U << stones_) - 1);
  }

  [[nodiscard]] ShapeImage image(Bitboard occupied) const {
    const auto [boards, symmetry] = canonical(pair_of(0, occupied), group_);
    return {id_of(high_board(boards)), high_board(boards), symmetry};
  }

  // The entry coloured by `stones`.
  template <Isa isa = Isa::kPortable>
  [[nodiscard]] Entry entry(Bitboard stones, Bitboard other_stones) const {
    const BoardPair boards = canonical(pair_of(stones, stones | other_stones), group_).boards;
    return {id_of(high_board(boards)), extract_bits<isa>(low_board(boards), high_board(boards))};
  }

  // Within chunk number `chunk`, the colourings that have `stones` stones.
  [[nodiscard]] Chunk with_stones(int stones, std::uint32_t chunk) const {
    const int inner = stones - std::popcount(chunk);
    return inner >= 0 && inner <= kChunkVariables ? by_inner_stones_[inner] : Chunk{};
  }
  // Within that chunk, the colourings that leave both sides a playable number.
  [[nodiscard]] Chunk playable(std::uint32_t chunk) const {
    return playable_[std::popcount(chunk)];
  }

 private:
  // A shape's id is its rank among the kept shapes, read off a bitmap of them. They crowd into few
  // values, so the part in use stays in the cache. The lowest point follows from the others.
  struct RankBlock {
    std::uint32_t kept = 0;
    ShapeId before = 0;
  };
  static constexpr std::uint32_t rank_bit(Bitboard shape) { return 1U << (shape / 2 % 32); }

  [[nodiscard]] ShapeId id_of(Bitboard shape) const {
    const RankBlock& block = ranks_[shape / 64];
    return block.before + std::popcount(block.kept & (rank_bit(shape) - 1));
  }

  std::array<Chunk, kChunkVariables + 1> by_inner_stones_{};
  std::array<Chunk, kLargestLayer - kChunkVariables + 1> playable_{};
  int stones_;
  SymmetryGroup group_;
  std::vector<Bitboard> points_;
  std::vector<RankBlock> ranks_;
};

}  // namespace kiansom::xingshen
