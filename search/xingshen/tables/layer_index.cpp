#include "search/xingshen/tables/layer_index.h"

namespace kiansom::xingshen {

std::uint64_t slice_size(int mover, int other) {
  return binomial(kPoints, mover) * binomial(kPoints - mover, other);
}

double reduced_layer_size(int stones, SymmetryGroup group) {
  std::uint64_t positions = 0;
  for (int mover = 0; mover <= stones; ++mover) {
    if (is_playable(mover, stones - mover)) positions += slice_size(mover, stones - mover);
  }
  return static_cast<double>(positions) / (group == SymmetryGroup::kFull ? 16 : 8);
}

LayerIndex::LayerIndex(int stones, SymmetryGroup group) : stones_(stones), group_(group) {
  // The inner ring is the highest byte, so in a kept shape no image of it or of the outer ring is
  // less than it. That rules out most shapes before they are looked at.
  std::array<Bitboard, 256> least_image{};
  std::array<std::vector<Bitboard>, 9> rings_of_size;
  for (Bitboard ring = 0; ring < 256; ++ring) {
    least_image[ring] = high_board(canonical(pair_of(0, ring), group).boards);
    rings_of_size[count(ring)].push_back(ring);
  }
  run_with_best_isa([&] {
    for (Bitboard rings = 0; rings < 1 << 16; ++rings) {
      const Bitboard inner = rings >> 8;
      const int rest = stones - count(rings);
      if (least_image[inner] != inner || rest < 0 || rest > 8) continue;
      for (const Bitboard outer : rings_of_size[rest]) {
        const Bitboard shape = rings << 8 | outer;
        if (least_image[outer] >= inner &&
            high_board(canonical(pair_of(0, shape), group).boards) == shape) {
          points_.push_back(shape);
        }
      }
    }
  });
  ranks_.resize(points_.back() / 64 + 1);
  for (ShapeId id = 0; id < shapes(); ++id) {
    const Bitboard shape = points_[id];
    RankBlock& block = ranks_[shape / 64];
    if (block.kept == 0) block.before = id;
    block.kept |= rank_bit(shape);
  }

  for (Colouring inner = 0; inner < 1U << std::min(stones, kChunkVariables); ++inner) {
    set_table_bit(&by_inner_stones_[std::popcount(inner)], inner);
  }
  for (int outer = 0; outer < std::ssize(playable_); ++outer) {
    for (int inner = 0; inner <= kChunkVariables; ++inner) {
      if (is_playable(outer + inner, stones - outer - inner)) {
        playable_[outer] |= by_inner_stones_[inner];
      }
    }
  }
}

}  // namespace kiansom::xingshen
