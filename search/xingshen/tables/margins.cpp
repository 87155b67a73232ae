#include "search/xingshen/tables/margins.h"

#include <atomic>

#include "search/common/control.h"
#include "search/xingshen/tables/value_map_format.h"

namespace kiansom::xingshen {
namespace {

constexpr int kBitsPerRole = 16;

// All colourings with `movers` of `stones` stones, by rank.
std::vector<Colouring> colourings_of(int stones, int movers) {
  std::vector<Colouring> colourings;
  for (Colouring colouring = 0; colouring < 1U << stones; ++colouring) {
    if (std::popcount(colouring) == movers) colourings.push_back(colouring);
  }
  return colourings;
}

// deposit_bits for one mask, a byte at a time.
class Depositor {
 public:
  explicit Depositor(Bitboard mask) {
    for (auto& table : tables_) {
      for (std::size_t size = 1; size < table.size() && mask != 0; size *= 2, mask &= mask - 1) {
        for (std::size_t i = 0; i < size; ++i) table[size + i] = table[i] | (mask & -mask);
      }
    }
  }
  Bitboard operator()(Colouring bits) const {
    return tables_[0][bits & 0xFF] | tables_[1][bits >> 8 & 0xFF] | tables_[2][bits >> 16];
  }

 private:
  std::array<std::array<Bitboard, 256>, 3> tables_{};
};

template <typename Visit>
void for_each_set_of_stones(Visit visit) {
  parallel_for(kAllPoints + 1, [&](Bitboard stones) {
    if (count(stones) >= kFewestStones && count(stones) <= kStonesPerSide) visit(stones);
  });
}

}  // namespace

MarginFinder::MarginFinder(SymmetryGroup group) : group_(group), not_always_won_(kAllPoints + 1) {}

void MarginFinder::add(const LayerIndex& index, const SliceValues& values) {
  // With more exceptions than one in this many, hardly a set would be free of them.
  constexpr std::uint64_t kRarity = 8;
  const std::uint64_t size = slice_size(values.movers, values.others);
  const bool hero_moves = values.summary.wins > values.summary.losses;
  if (size - std::max(values.summary.wins, values.summary.losses) > size / kRarity) return;
  const std::uint32_t flag = 1U << (hero_moves ? values.others : kBitsPerRole + values.movers);
  examined_[hero_moves ? values.movers : values.others] |= flag;

  const std::vector<Colouring> colourings = colourings_of(index.stones(), values.movers);
  const std::size_t stride = values.groups_per_shape;
  parallel_for(index.shapes(), [&](ShapeId shape) {
    const Depositor onto_board(index.points(shape));
    for (std::size_t group = 0; group < stride; ++group) {
      const std::uint32_t wins = values.wins[shape * stride + group];
      for (const Point member :
           PointsOf(hero_moves ? ~wins : wins | values.draws[shape * stride + group])) {
        const std::size_t rank = group * value_map::kGroupSize + member;
        if (rank >= colourings.size()) break;
        const std::atomic_ref flags(not_always_won_[onto_board(
            hero_moves ? colourings[rank] : index.opposite(colourings[rank]))]);
        if ((flags.load(std::memory_order_relaxed) & flag) == 0)
          flags.fetch_or(flag, std::memory_order_relaxed);
      }
    }
  });
}

std::vector<std::uint32_t> MarginFinder::finish() && {
  // The tables hold one of each shape's twins, so a set answers for its own twins too.
  std::vector<std::array<std::uint8_t, 2>> beats(kAllPoints + 1);
  for_each_set_of_stones([&](Bitboard stones) {
    if (high_board(canonical(pair_of(0, stones), group_).boards) != stones) return;
    std::array<Bitboard, kSymmetries> twins{};
    std::uint32_t won = examined_[count(stones)];
    for (Symmetry symmetry = 0; symmetry < kSymmetries; ++symmetry) {
      twins[symmetry] = in_group(symmetry, group_) ? transformed(stones, symmetry) : stones;
      won &= ~not_always_won_[twins[symmetry]];
    }
    for (const Bitboard twin : twins) {
      for (int role = 0; role < 2; ++role) {
        beats[twin][role] = static_cast<std::uint8_t>(
            kFewestStones + std::countr_one(won >> (role * kBitsPerRole + kFewestStones)));
      }
    }
  });

  std::vector<std::uint32_t> margins = std::move(not_always_won_);
  std::ranges::fill(margins, 0);
  for_each_set_of_stones([&](Bitboard stones) {
    for (int role = 0; role < 2; ++role) {
      std::uint8_t after_a_loss = kStonesPerSide;
      for (const Point lost : PointsOf(stones))
        after_a_loss = std::min(after_a_loss, beats[stones ^ bit(lost)][role]);
      margins[stones] |= (beats[stones][role] | after_a_loss << 4) << 8 * role;
    }
  });
  for (Bitboard stones = 0; stones <= kAllPoints; ++stones) {
    std::uint32_t check = 0;
    value_map::margin_check(margins[stones], stones, check);
    margins[stones] |= check << 16;
  }
  return margins;
}

}  // namespace kiansom::xingshen
