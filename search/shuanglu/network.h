// The quick network, which looks at every play: rows -> 256 rectified units -> 32 leaky units -> 8
// outputs. The two large layers use 16-bit integers, and the rest floats in a fixed order, so every
// instruction set gives the same bits.
#pragma once

#include <array>
#include <cstdint>

#include "search/shuanglu/features.h"

namespace kiansom::shuanglu {

inline constexpr int kWide = 256;
inline constexpr int kNarrow = 32;
inline constexpr int kOutputs = 8;
inline constexpr float kLeak = 1.0F / 16;

// The integer that stands for 1.0 in each layer.
inline constexpr float kFirstScale = 1024;
inline constexpr float kSecondScale = 2048;
// Weights stay where their integers, and sums of a few of them, have room.
inline constexpr float kWeightLimit = 8;

// Four outputs for the side on roll, then the same for the other: the chances of winning, of
// winning by at least each higher Margin, and the stakes still to be won along the way.
using Outputs = std::array<float, kOutputs>;
inline constexpr int kOutputsPerSide = kOutputs / 2;
inline constexpr int kStakesOutput = 3;

// What each of a side's outputs is worth to it.
inline std::array<float, kOutputsPerSide> stakes_per_output(const Rules& rules) {
  const Stakes& stakes = rules.stakes;
  const int for_sweep = rules.goal == Goal::kHome ? 0 : stakes.sweep - stakes.win;
  return {static_cast<float>(stakes.win), static_cast<float>(for_sweep),
          static_cast<float>(stakes.trapped - stakes.sweep), stakes.along_the_way() ? 1.0F : 0.0F};
}

// The last layer, which training and play share.
template <std::size_t width>
struct LastLayer {
  std::array<Outputs, width> weights{};
  Outputs bias{};

  // Chances pass through a logistic curve, made of arithmetic alone so that it does not depend on
  // the maths library.
  [[nodiscard]] Outputs apply(const std::array<float, width>& inputs) const {
    constexpr int kParts = 4;  // independent sums, to hide the latency of addition
    FloatLanes parts[kParts] = {*lanes(bias)};
#pragma GCC unroll 64
    for (std::size_t j = 0; j < width; ++j) parts[j % kParts] += inputs[j] * *lanes(weights[j]);
    const FloatLanes sum = (parts[0] + parts[1]) + (parts[2] + parts[3]);
    const FloatLanes x = (sum < 24 ? sum : 24) * (-1.0F / 32);
    FloatLanes power = 1 + x * (1 + x / 2);  // to the 32nd, close to exp(-sum)
    for (int squaring = 0; squaring < 5; ++squaring) power *= power;
    constexpr IntLanes kIsChance = {1, 1, 1, 0, 1, 1, 1, 0};
    Outputs outputs;
    *lanes(outputs) = kIsChance != 0 ? 1 / (1 + power) : sum;
    return outputs;
  }
};
using OutputLayer = LastLayer<kNarrow>;

// The first layer's sums. They wrap around, so rows may be added and removed in any order.
struct alignas(64) Accumulator {
  std::array<std::int16_t, kWide> sums{};
};

struct RowChange {
  Row added = 0;
  Row removed = 0;
};

struct alignas(64) Network {
  std::array<Accumulator, kRows> first;
  // By pair of inputs, then by unit, then within the pair: the order of a multiply-add.
  std::array<std::array<std::int16_t, 2 * kNarrow>, kWide / 2> second{};
  std::array<float, kNarrow> second_bias{};
  OutputLayer last;
};

}  // namespace kiansom::shuanglu
