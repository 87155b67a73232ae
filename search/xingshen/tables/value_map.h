// The values of the tables, without their distances, in a file that is mapped and read as it lies.
// So a new process starts warm, and all processes share one copy.
#pragma once

#include <filesystem>
#include <optional>

#include "engine/common/message.h"
#include "engine/xingshen/rules.h"
#include "search/common/large_memory.h"
#include "search/xingshen/tables/value_map_format.h"

namespace kiansom::xingshen {

std::filesystem::path value_map_path(const std::filesystem::path& root, const Rules& rules);

// Safe among threads. Whatever it reads is checked, and damage is a TableError.
class ValueMap {
 public:
  ValueMap(std::filesystem::path path, const Rules& rules);

  // The largest layer that it was made from.
  [[nodiscard]] int max_stones() const { return static_cast<int>(contents_.max_stones); }
  [[nodiscard]] std::uint64_t bytes() const { return file_.bytes(); }
  // A map that would be too large leaves out the slices that placing seldom ends in.
  [[nodiscard]] bool has_slice(int mover, int other) const {
    return contents_.slices[mover][other].kept != value_map::Contents::Kept::kNot;
  }

  // The value of a whole slice, if all its positions are won or all are lost.
  [[nodiscard]] std::optional<Value> uniform_value(int mover, int other) const {
    const value_map::Contents::Slice& slice = contents_.slices[mover][other];
    if (slice.kept != value_map::Contents::Kept::kUniform) return std::nullopt;
    return slice.usually_won != 0 ? Value::kWin : Value::kLoss;
  }

  // A look-up takes three steps. Each prefetches for the next, so that many can overlap.
  struct Probe {
    const value_map::Contents::Slice* slice;
    std::uint32_t group;
    std::uint32_t member;
    std::array<std::uint32_t, 2> words;  // of the group's wins and draws, or kNoWord
  };

  // For a shape that is the least of its twins, in a layer that the map has.
  [[nodiscard]] ShapeId shape_id(Bitboard shape) const {
    using value_map::kBlockMarks;
    const std::uint32_t mark = shape / 2;  // the lowest point follows from the others
    return block(contents_.shapes[count(shape)], mark / (2 * kBlockMarks))
        .rank(static_cast<int>(mark / kBlockMarks % 2), mark % kBlockMarks);
  }
  // For the `mover` stones of such a shape, in a slice that it has.
  template <Isa isa>
  [[nodiscard]] Probe locate_image(Bitboard mover, Bitboard shape, ShapeId id) const {
    using namespace value_map;
    const int movers = count(mover);
    const int others = count(shape) - movers;
    const std::uint32_t rank = colouring_rank(extract_bits<isa>(mover, shape));
    const Probe probe{&contents_.slices[movers][others],
                      id * groups_per_shape_[movers][others] + rank / kGroupSize,
                      rank % kGroupSize,
                      {kNoWord, kNoWord}};
    __builtin_prefetch(lines() + probe.slice->directory +
                       probe.group / (kBlockMarks * kBlocksPerLine));
    return probe;
  }

  void consult_directory(Probe& probe) const {
    using namespace value_map;
    if (probe.slice->kept == Contents::Kept::kUniform) return;
    const Block marks = block(probe.slice->directory, probe.group / kBlockMarks);
    for (int plane = 0; plane < 2; ++plane) {
      if (!marks.has(plane, probe.group % kBlockMarks)) continue;
      probe.words[plane] = marks.rank(plane, probe.group % kBlockMarks);
      __builtin_prefetch(lines() + probe.slice->groups + probe.words[plane] / SealedLine::kWords);
    }
  }

  [[nodiscard]] Value value(const Probe& probe) const {
    if (probe.words[1] != kNoWord && bit_of(probe, 1)) return Value::kDraw;
    const bool won = probe.words[0] != kNoWord ? bit_of(probe, 0) : probe.slice->usually_won != 0;
    return won ? Value::kWin : Value::kLoss;
  }

  // All three steps, for the side that moves.
  [[nodiscard]] std::optional<Value> value(Bitboard mover, Bitboard other) const;

  // Indexed by a set of stones; the reader must test each against value_map::margin_check.
  [[nodiscard]] const std::uint32_t* margins() const {
    return lines()[contents_.margins].words.data();
  }

  // Reads the whole file.
  void check_all() const;
  [[nodiscard]] Message name() const;
  [[noreturn]] void fail() const;

 private:
  static constexpr std::uint32_t kNoWord = ~std::uint32_t{0};

  [[nodiscard]] const value_map::SealedLine* lines() const {
    return file_.as<const value_map::SealedLine>();
  }
  [[nodiscard]] const value_map::SealedLine& line(value_map::LineNumber number) const {
    if (number >= line_count_ || lines()[number].damage(number) != 0) fail();
    return lines()[number];
  }
  [[nodiscard]] value_map::Block block(value_map::LineNumber first, std::uint32_t number) const {
    return value_map::Block::of(line(first + number / value_map::kBlocksPerLine),
                                number % value_map::kBlocksPerLine);
  }
  [[nodiscard]] bool bit_of(const Probe& probe, int plane) const {
    constexpr std::uint32_t kWords = value_map::SealedLine::kWords;
    const std::uint32_t word = probe.words[plane];
    return contains(line(probe.slice->groups + word / kWords).words[word % kWords],
                    static_cast<Point>(probe.member));
  }

  std::filesystem::path path_;
  SymmetryGroup group_;
  LargeMemory file_;
  std::uint64_t line_count_ = 0;
  value_map::Contents contents_;
  std::array<std::array<std::uint32_t, kStonesPerSide + 1>, kStonesPerSide + 1> groups_per_shape_{};
};

}  // namespace kiansom::xingshen
