// Packs a position into one word, without loss, so that keys cannot collide.
#pragma once

#include <cstdint>

#include "engine/sanliujiu/position.h"

namespace kiansom::sanliujiu {

class PositionCodec {
 public:
  // Keeps a reference to `rules`.
  explicit PositionCodec(const Rules& rules);

  // Whether this game's positions fit in a word.
  [[nodiscard]] bool fits() const { return total_bits_ <= 64; }
  [[nodiscard]] std::uint64_t encode(const Position& position) const;
  [[nodiscard]] Position decode(std::uint64_t key) const;

 private:
  const Rules* rules_;
  // The width of each field; 0 for one that this game never uses.
  int step_bits_ = 0;
  int owes_bits_ = 0;
  int pinner_bits_ = 0;
  int waits_bits_ = 0;
  int level_bits_ = 0;
  int lifted_bits_ = 0;
  int place_bits_ = 0;
  int caller_bits_ = 0;
  int total_bits_ = 0;
};

}  // namespace kiansom::sanliujiu
