// A truth table over n variables is 2^n bits: variable v is bit v of a bit's index. It is kept in
// 256-bit chunks, so the first eight variables pick a bit within a chunk and the rest the chunk.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace kiansom::xingshen {

struct alignas(32) Chunk {
  using Words = std::uint64_t __attribute__((vector_size(32)));
  Words words{};

  constexpr Chunk() = default;
  constexpr Chunk(Words value) : words(value) {}
  // GCC copies a plain struct in halves, and a whole load of two half stores stalls.
  constexpr Chunk(const Chunk& other) : words(other.words) {}
  constexpr Chunk& operator=(const Chunk& other) {
    words = other.words;
    return *this;
  }

  friend Chunk operator&(Chunk a, Chunk b) { return {a.words & b.words}; }
  friend Chunk operator|(Chunk a, Chunk b) { return {a.words | b.words}; }
  friend Chunk operator^(Chunk a, Chunk b) { return {a.words ^ b.words}; }
  friend Chunk operator~(Chunk a) { return {~a.words}; }
  Chunk& operator&=(Chunk b) { return *this = *this & b; }
  Chunk& operator|=(Chunk b) { return *this = *this | b; }

  [[nodiscard]] bool any() const { return (words[0] | words[1] | words[2] | words[3]) != 0; }
  [[nodiscard]] int count() const {
    return std::popcount(words[0]) + std::popcount(words[1]) + std::popcount(words[2]) +
           std::popcount(words[3]);
  }
  template <typename Visit>
  void for_each_bit(Visit visit) const {
    for (std::uint32_t word = 0; word < 4; ++word) {
      for (std::uint64_t bits = words[word]; bits != 0; bits &= bits - 1) {
        visit(64 * word + std::countr_zero(bits));
      }
    }
  }
};

inline constexpr int kChunkVariables = 8;

constexpr std::uint32_t chunks_for(int variables) {
  return 1U << std::max(variables - kChunkVariables, 0);
}

inline Chunk uniform_chunk(bool value) { return {Chunk::Words{} - (value ? 1 : 0)}; }

inline constexpr std::array<std::uint64_t, 6> kWordVariables = {
    0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC, 0xF0F0F0F0F0F0F0F0,
    0xFF00FF00FF00FF00, 0xFFFF0000FFFF0000, 0xFFFFFFFF00000000};

// Chunk number `chunk` of the table that is true where `variable` is.
inline Chunk variable_chunk(int variable, std::uint32_t chunk) {
  static constexpr std::uint64_t kOnes = ~std::uint64_t{0};
  static constexpr auto kRepeat = [](int v) {
    const std::uint64_t word = kWordVariables[v];
    return Chunk::Words{word, word, word, word};
  };
  static constexpr std::array<Chunk, kChunkVariables> kPatterns = {
      kRepeat(0),
      kRepeat(1),
      kRepeat(2),
      kRepeat(3),
      kRepeat(4),
      kRepeat(5),
      Chunk::Words{0, kOnes, 0, kOnes},
      Chunk::Words{0, 0, kOnes, kOnes}};
  if (variable < kChunkVariables) return kPatterns[variable];
  return uniform_chunk((chunk >> (variable - kChunkVariables) & 1) != 0);
}

// Tables are read and written bit by bit through words that may alias their chunks.
using TableWord [[gnu::may_alias]] = std::uint64_t;

inline bool table_bit(const Chunk* table, std::uint32_t index) {
  return (reinterpret_cast<const TableWord*>(table)[index / 64] >> index % 64 & 1) != 0;
}

// Safe among threads. True if the bit was clear.
inline bool set_table_bit(Chunk* table, std::uint32_t index) {
  const std::uint64_t mask = std::uint64_t{1} << index % 64;
  TableWord* word = reinterpret_cast<TableWord*>(table) + index / 64;
  return (__atomic_fetch_or(word, mask, __ATOMIC_RELAXED) & mask) == 0;
}

// `zero` and `one` are two chunks that differ in an outer variable. Swaps the places of that
// variable and the inner variable `inner`.
template <int inner>
void exchange_variables(Chunk& zero, Chunk& one) {
  const Chunk::Words a = zero.words;
  const Chunk::Words b = one.words;
  if constexpr (inner < 6) {
    const Chunk::Words moved = (a >> (1 << inner) ^ b) & ~kWordVariables[inner];
    zero.words = a ^ moved << (1 << inner);
    one.words = b ^ moved;
  } else if constexpr (inner == 6) {
    zero.words = __builtin_shufflevector(a, b, 0, 4, 2, 6);
    one.words = __builtin_shufflevector(a, b, 1, 5, 3, 7);
  } else {
    zero.words = __builtin_shufflevector(a, b, 0, 1, 4, 5);
    one.words = __builtin_shufflevector(a, b, 2, 3, 6, 7);
  }
}

// The chunk with each of its first `variables` variables negated.
inline Chunk with_variables_negated(Chunk chunk, int variables) {
  Chunk::Words words = chunk.words;
#pragma GCC unroll 6
  for (int v = 0; v < 6; ++v) {
    if (v >= variables) break;
    words = (words & kWordVariables[v]) >> (1 << v) | (words << (1 << v) & kWordVariables[v]);
  }
  if (variables > 6) words = __builtin_shufflevector(words, words, 1, 0, 3, 2);
  if (variables > 7) words = __builtin_shufflevector(words, words, 2, 3, 0, 1);
  return {words};
}

}  // namespace kiansom::xingshen
