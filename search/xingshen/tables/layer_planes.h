// A layer while it is being solved.
//
// Every table is indexed by the stones of the same side, the hero, whoever is to move, and asks
// whether the hero wins. So a move never has to swap the colours of a table.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "search/common/large_memory.h"
#include "search/xingshen/tables/layer_index.h"

namespace kiansom::xingshen {

enum class HeroIs : std::uint8_t { kMoving, kWaiting };

constexpr HeroIs after_a_move(HeroIs role) {
  return role == HeroIs::kMoving ? HeroIs::kWaiting : HeroIs::kMoving;
}

// A distance is the number of moves that the winner needs to force the next capture, by either
// side, or the end of the game. A greater one than this is stored as this.
inline constexpr int kDistanceBits = 7;
inline constexpr int kMaxDistance = (1 << kDistanceBits) - 1;

class LayerPlanes {
 public:
  static constexpr int kValuePlanes = 3;

  // The distances are kept in a file in `scratch_folder`, if there is one.
  LayerPlanes(const LayerIndex& index, const std::optional<std::filesystem::path>& scratch_folder)
      : index_(index),
        values_(kValuePlanes * index.plane_bytes()),
        distances_(scratch_folder
                       ? LargeMemory(kDistanceBits * index.plane_bytes(), *scratch_folder)
                       : LargeMemory(kDistanceBits * index.plane_bytes())) {
    values_.prefer_huge_pages();
  }

  [[nodiscard]] const LayerIndex& index() const { return index_; }

  // The colourings known to be won by the hero.
  [[nodiscard]] Chunk* won(HeroIs role, ShapeId shape) const {
    return table(values_, static_cast<int>(role), shape);
  }
  // Where the hero waits, and the enemy has a capture that does not lose.
  [[nodiscard]] Chunk* escapes(ShapeId shape) const { return table(values_, 2, shape); }
  // One binary digit of the distances. These alone are indexed by the mover's stones, so that
  // wins and losses share them.
  [[nodiscard]] Chunk* distance_digit(int digit, ShapeId shape) const {
    return table(distances_, digit, shape);
  }
  void spill_distances() const { distances_.spill(); }

  // Calls `visit` with the table of each digit that is set in `distance`.
  template <typename Visit>
  void for_each_digit(int distance, ShapeId shape, Visit visit) const {
    for (unsigned rest = std::min(distance, kMaxDistance); rest != 0; rest &= rest - 1) {
      visit(distance_digit(std::countr_zero(rest), shape));
    }
  }

 private:
  [[nodiscard]] Chunk* table(const LargeMemory& memory, int plane, ShapeId shape) const {
    return memory.as<Chunk>() + plane * index_.plane_chunks() +
           std::size_t{shape} * index_.chunks();
  }

  const LayerIndex& index_;
  LargeMemory values_;
  LargeMemory distances_;
};

}  // namespace kiansom::xingshen
