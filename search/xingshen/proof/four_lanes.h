#pragma once

#include "search/xingshen/proof/wide_search.h"

namespace kiansom::xingshen {

// The vectors that any processor has, or the compiler can make up. See lane_boards.h.
struct FourLanes {
  static constexpr Isa kIsa = Isa::kPortable;
  static constexpr std::size_t kWidth = 4;
  using Words = std::uint32_t __attribute__((vector_size(16)));
  using Ints = std::int32_t __attribute__((vector_size(16)));
  static constexpr Words kIndices = {0, 1, 2, 3};

  static unsigned nonzero(Words words) {
    const Ints bits = (words != 0) & Ints{1, 2, 4, 8};
    return bits[0] | bits[1] | bits[2] | bits[3];
  }
  static Words packed(Words words, unsigned lanes) {
    Words front{};
    for (std::size_t lane = 0, next = 0; lane < kWidth; next += lanes >> lane++ & 1)
      front[next] = words[lane];
    return front;
  }
  static Ints count(Words words) {
    words -= words >> 1 & 0x55555555;
    words = (words & 0x33333333) + (words >> 2 & 0x33333333);
    words = (words + (words >> 4)) & 0x0F0F0F0F;
    words += words >> 8;
    return reinterpret_cast<Ints>((words + (words >> 16)) & 0x3F);
  }
  static Ints times(Ints numbers, std::int32_t weight) { return numbers * weight; }
  static void scatter(std::uint32_t* table, Words at, Words words, unsigned lanes) {
    for (const int lane : PointsOf(lanes)) table[at[lane]] = words[lane];
  }
  static Words gather(const std::uint32_t* table, Words at, unsigned lanes) {
    Words words{};
    for (const int lane : PointsOf(lanes)) words[lane] = table[at[lane]];
    return words;
  }
};

}  // namespace kiansom::xingshen
