// The parts of a value map's file. docs/formats.md describes it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "search/xingshen/tables/layer_index.h"

namespace kiansom::xingshen::value_map {

inline constexpr std::uint32_t kFormat = 1;
inline constexpr std::array<std::uint32_t, 3> kMagic = std::bit_cast<std::array<std::uint32_t, 3>>(
    std::array{'K', 'i', 'a', 'n', 's', 'o', 'm', 'V', 'a', 'l', 'u', 'e'});

using LineNumber = std::uint32_t;

// One cache line. It carries its own check, so that a reader tests just what it reads.
struct alignas(64) SealedLine {
  static constexpr std::uint32_t kWords = 15;
  std::array<std::uint32_t, kWords + 1> words{};

  // Zero if the line is whole and in its place.
  [[nodiscard]] std::uint32_t damage(LineNumber number) const {
    std::uint64_t sum = 0;
    for (int pair = 0; pair < 8; ++pair) sum ^= two_words(pair);
    return static_cast<std::uint32_t>(sum ^ sum >> 32) ^ (2 * number + 1) * 0x9E3779B1U;
  }
  void seal(LineNumber number) { words[kWords] ^= damage(number); }

  [[nodiscard]] std::uint64_t two_words(std::uint32_t pair) const {
    return reinterpret_cast<const TableWord*>(words.data())[pair];
  }
};

constexpr std::uint64_t lines_for(std::uint64_t items, std::uint64_t items_per_line) {
  return (items + items_per_line - 1) / items_per_line;
}

// A directory line is three blocks. Each has two masks of 64 marks, and counts all marks before it.
inline constexpr std::uint32_t kBlocksPerLine = 3;
inline constexpr std::uint32_t kBlockMarks = 64;

struct Block {
  std::array<std::uint64_t, 2> masks;
  std::uint32_t before;

  static Block of(const SealedLine& line, std::uint32_t block) {
    return {{line.two_words(2 * block), line.two_words(2 * block + 1)}, line.words[12 + block]};
  }
  [[nodiscard]] bool has(int mask, std::uint32_t mark) const {
    return (masks[mask] >> mark & 1) != 0;
  }
  // The marks before this one; a block's first mask comes before its second.
  [[nodiscard]] std::uint32_t rank(int mask, std::uint32_t mark) const {
    return before + (mask == 1 ? std::popcount(masks[0]) : 0) +
           std::popcount(masks[mask] & ((std::uint64_t{1} << mark) - 1));
  }
};

// A group is the positions of one word.
inline constexpr std::uint32_t kGroupSize = 32;
constexpr std::uint32_t groups_per_shape(int mover, int other) {
  return static_cast<std::uint32_t>(lines_for(binomial(mover + other, mover), kGroupSize));
}

// How many lesser colourings have as many stones.
inline std::uint32_t colouring_rank(Colouring colouring) {
  // By the byte's place, the stones in the bytes below it, and the byte.
  static constexpr auto kShares = [] {
    std::array<std::array<std::array<std::uint32_t, 256>, kStonesPerSide + 1>, 3> shares{};
    for (int place = 0; place < 3; ++place) {
      for (int below = 0; below <= std::min(8 * place, kStonesPerSide); ++below) {
        for (unsigned byte = 1; byte < 256; ++byte) {
          const int top = std::bit_width(byte) - 1;
          shares[place][below][byte] =
              shares[place][below][byte ^ 1U << top] +
              static_cast<std::uint32_t>(binomial(8 * place + top, below + std::popcount(byte)));
        }
      }
    }
    return shares;
  }();
  return kShares[0][0][colouring & 0xFF] +
         kShares[1][std::popcount(colouring & 0xFF)][colouring >> 8 & 0xFF] +
         kShares[2][std::popcount(colouring & 0xFFFF)][colouring >> 16];
}

// The first lines of the file, as a run of words.
struct Contents {
  enum class Kept : std::uint32_t { kNot, kUniform, kInLines };
  struct Slice {
    Kept kept = Kept::kNot;
    std::uint32_t usually_won = 0;
    LineNumber directory = 0;
    LineNumber groups = 0;
  };

  std::array<std::uint32_t, 3> magic = kMagic;
  std::uint32_t format = kFormat;
  std::uint32_t rules = 0;
  std::uint32_t max_stones = 0;
  LineNumber lines = 0;
  LineNumber margins = 0;
  std::array<LineNumber, kPoints> shapes{};                                        // by layer
  std::array<std::array<Slice, kStonesPerSide + 1>, kStonesPerSide + 1> slices{};  // mover, other
};

inline constexpr std::uint32_t kContentsWords = sizeof(Contents) / sizeof(std::uint32_t);
inline constexpr auto kContentsLines =
    static_cast<LineNumber>(lines_for(kContentsWords, SealedLine::kWords));

// A margin is one word for each set of a side's stones. Its low half is four numbers of four bits:
// the set beats any enemy of fewer stones than that, wherever they stand. They are for a hero that
// moves first, the same after it loses any one stone, and then both for a hero that waits.
inline constexpr LineNumber kMarginLines = (sizeof(std::uint32_t) << kPoints) / sizeof(SealedLine);

// What the high half of a margin must be, in the low half. `Word` may be a vector.
template <typename Word>
[[gnu::always_inline]] inline void margin_check(const Word& margin, const Word& stones,
                                                Word& check) {
  check = (margin ^ stones ^ stones >> 8 ^ 0x5A5A) & 0xFFFF;
}

}  // namespace kiansom::xingshen::value_map
