// Vectors of 32 bytes, which the compiler maps onto whatever registers the target has. They are
// never passed by value, because how that is done depends on the instruction set.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace kiansom::shuanglu {

inline constexpr int kFloatLanes = 8;
inline constexpr int kShortLanes = 16;

using FloatLanes [[gnu::vector_size(32), gnu::aligned(4), gnu::may_alias]] = float;
using IntLanes [[gnu::vector_size(32), gnu::aligned(4), gnu::may_alias]] = std::int32_t;
// Unsigned, so that sums wrap around.
using ShortLanes [[gnu::vector_size(32), gnu::aligned(2), gnu::may_alias]] = std::uint16_t;

// An array seen as an array of vectors.
template <std::size_t size>
FloatLanes* lanes(std::array<float, size>& values) {
  return reinterpret_cast<FloatLanes*>(values.data());
}
template <std::size_t size>
const FloatLanes* lanes(const std::array<float, size>& values) {
  return reinterpret_cast<const FloatLanes*>(values.data());
}
template <std::size_t size>
const IntLanes* lanes(const std::array<std::int32_t, size>& values) {
  return reinterpret_cast<const IntLanes*>(values.data());
}
template <std::size_t size>
ShortLanes* lanes(std::array<std::int16_t, size>& values) {
  return reinterpret_cast<ShortLanes*>(values.data());
}
template <std::size_t size>
const ShortLanes* lanes(const std::array<std::int16_t, size>& values) {
  return reinterpret_cast<const ShortLanes*>(values.data());
}

template <std::size_t size>
void add_scaled(std::array<float, size>& sum, const std::array<float, size>& values, float scale) {
#pragma GCC unroll 32
  for (std::size_t r = 0; r < size / kFloatLanes; ++r) lanes(sum)[r] += scale * lanes(values)[r];
}

template <std::size_t size>
float dot(const std::array<float, size>& a, const std::array<float, size>& b) {
  FloatLanes sum = *lanes(a) * *lanes(b);
  for (std::size_t r = 1; r < size / kFloatLanes; ++r) sum += lanes(a)[r] * lanes(b)[r];
  sum += __builtin_shufflevector(sum, sum, 4, 5, 6, 7, 0, 1, 2, 3);
  sum += __builtin_shufflevector(sum, sum, 2, 3, 0, 1, 6, 7, 4, 5);
  return sum[0] + sum[1];
}

}  // namespace kiansom::shuanglu
