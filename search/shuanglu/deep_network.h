// The network that has the last word: rows and measures -> 512 units -> 64 units -> 8 outputs.
// A unit gives the square of what it is above zero, which follows smooth odds far more closely than
// straight pieces do. As in Network, every instruction set gives the same bits.
#pragma once

#include <array>
#include <cstdint>

#include "engine/common/cpu.h"
#include "search/shuanglu/measures.h"
#include "search/shuanglu/network.h"

namespace kiansom::shuanglu {

inline constexpr int kDeepWide = 512;
inline constexpr int kDeepNarrow = 64;

// Weights, measures and what a wide unit squares all stay under this, so that their integers have
// room.
inline constexpr float kDeepLimit = 3.999F;
// The integer that stands for 1.0. Trained sums keep well within what these leave them, 32 in the
// first layer and 512 in the second. A product of 16-bit integers loses its low 15 bits.
inline constexpr float kDeepSumScale = 1024;
inline constexpr float kDeepFactorScale = 8192;  // of a measure, and of a sum about to be squared
inline constexpr float kDeepMeasureWeightScale = kDeepSumScale * (1 << 15) / kDeepFactorScale;
inline constexpr float kDeepUnitScale = kDeepFactorScale * kDeepFactorScale / (1 << 15);
inline constexpr float kDeepSecondScale = 2048;

struct DeepInputs {
  DeepInputs(const Rules& rules, const Position& position)
      : active(rules, position), measures(measures_of(rules, position)) {}

  ActiveRows active;
  Measures measures;
};

constexpr float above_zero(float sum) { return sum > 0 ? sum : 0; }

struct alignas(64) DeepNetwork {
  // A row is added as it is. Those of the measures come last, and are multiplied first.
  std::array<std::array<std::int16_t, kDeepWide>, kRows + kMeasures> first{};
  // By pair of inputs, then by unit, then within the pair: the order of a multiply-add.
  std::array<std::array<std::int16_t, 2 * kDeepNarrow>, kDeepWide / 2> second{};
  std::array<float, kDeepNarrow> second_bias{};
  LastLayer<kDeepNarrow> last;

  // For the side on roll in an unfinished game.
  [[nodiscard]] Outputs outputs(const Rules& rules, const Position& position,
                                Isa isa = best_isa()) const;
};

}  // namespace kiansom::shuanglu
