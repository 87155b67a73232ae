#include "search/xingshen/tables/slice_values.h"

#include "search/xingshen/tables/value_map_format.h"

namespace kiansom::xingshen {
namespace {

// Bit i of kWithOnes[n] is set if i has n ones.
constexpr auto kWithOnes = [] {
  std::array<std::uint32_t, 6> masks{};
  for (unsigned bit = 0; bit < 32; ++bit) masks[std::popcount(bit)] |= 1U << bit;
  return masks;
}();

// Appends runs of bits to words that start as zeros.
class BitWriter {
 public:
  explicit BitWriter(std::uint32_t* words) : next_(words) {}

  void append(std::uint32_t bits, int length) {
    held_ |= std::uint64_t{bits} << held_length_;
    held_length_ += length;
    *next_ = static_cast<std::uint32_t>(held_);
    next_ += held_length_ / 32;
    held_ >>= held_length_ & 32;
    held_length_ %= 32;
  }
  void finish() {
    if (held_length_ > 0) *next_ = static_cast<std::uint32_t>(held_);
  }

 private:
  std::uint32_t* next_;
  std::uint64_t held_ = 0;
  int held_length_ = 0;
};

// Copies the entries of `table` whose colourings have `movers` stones, in their order.
template <Isa isa>
void copy_slice(const Chunk* table, int stones, int movers, std::uint32_t* into) {
  using Word [[gnu::may_alias]] = std::uint32_t;
  const auto* words = reinterpret_cast<const Word*>(table);
  BitWriter writer(into);
  for (std::uint32_t word = 0; word < 1U << (stones - 5); ++word) {
    const auto inner = static_cast<unsigned>(movers - std::popcount(word));
    if (inner >= kWithOnes.size()) continue;
    writer.append(extract_bits<isa>(words[word], kWithOnes[inner]),
                  std::popcount(kWithOnes[inner]));
  }
  writer.finish();
}

}  // namespace

std::vector<SliceValues> values_by_slice(const TableFile& file, const LayerIndex& index,
                                         const BetweenBatches& between) {
  const int stones = index.stones();
  std::vector<SliceValues> slices;
  for (int movers = 0; movers <= kStonesPerSide; ++movers) {
    if (!is_playable(movers, stones - movers)) continue;
    const std::size_t groups = value_map::groups_per_shape(movers, stones - movers);
    slices.push_back({movers, stones - movers, file.summary()[movers], groups});
    slices.back().wins.resize(groups * index.shapes());
    slices.back().draws.resize(groups * index.shapes());
  }

  const int shift = page_shift(stones);
  const std::uint32_t chunks = index.chunks();
  const auto sort_pages = [&](auto isa, std::size_t begin, std::size_t end) {
    std::vector<Chunk> page(page_chunks(PageKind::kValues, stones));
    std::vector<Chunk> draws(chunks);
    for (auto number = static_cast<std::uint32_t>(begin); number < end; ++number) {
      file.read_page(PageKind::kValues, number, page.data());
      const Chunk* wins = page.data();
      for (ShapeId shape = number << shift; shape < std::min((number + 1) << shift, index.shapes());
           ++shape, wins += std::size_t{2} * chunks) {
        // The waiting side's wins are indexed by its own stones, so they are read backwards.
        for (std::uint32_t chunk = 0; chunk < chunks; ++chunk) {
          draws[chunk] = ~(wins[chunk] | with_variables_negated(wins[2 * chunks - 1 - chunk],
                                                                std::min(stones, kChunkVariables)));
        }
        for (SliceValues& slice : slices) {
          const std::size_t first = shape * slice.groups_per_shape;
          copy_slice<isa.value>(wins, stones, slice.movers, &slice.wins[first]);
          copy_slice<isa.value>(draws.data(), stones, slice.movers, &slice.draws[first]);
        }
      }
    }
  };
  constexpr std::size_t kPagesPerBatch = 1024;
  for_each_range(page_count(index), kPagesPerBatch, between, sort_pages);
  return slices;
}

}  // namespace kiansom::xingshen
