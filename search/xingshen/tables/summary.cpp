#include "search/xingshen/tables/summary.h"

#include <mutex>

#include "search/xingshen/tables/batches.h"
#include "search/xingshen/tables/layer_planes.h"

namespace kiansom::xingshen {
namespace {

void summarise_shape(const LayerPlanes& planes, ShapeId shape, LayerSummary& summary) {
  const LayerIndex& index = planes.index();
  const int stones = index.stones();
  const std::uint64_t twins = index.twins(shape);
  for (std::uint32_t chunk = 0; chunk < index.chunks(); ++chunk) {
    for (int hero = std::popcount(chunk); hero <= std::popcount(chunk) + kChunkVariables; ++hero) {
      if (!is_playable(hero, stones - hero)) continue;
      const Chunk slice = index.with_stones(hero, chunk);
      summary[stones - hero].losses +=
          twins * (planes.won(HeroIs::kWaiting, shape)[chunk] & slice).count();
      Chunk longest = planes.won(HeroIs::kMoving, shape)[chunk] & slice;
      summary[hero].wins += twins * longest.count();

      // Narrow down to the greatest distance digit by digit, while it can still be a record.
      std::uint64_t distance = 0;
      for (int digit = kDistanceBits - 1; digit >= 0; --digit) {
        if ((distance | ((2U << digit) - 1)) < summary[hero].longest_win) break;
        const Chunk with_digit = longest & planes.distance_digit(digit, shape)[chunk];
        if (!with_digit.any()) continue;
        longest = with_digit;
        distance |= 1U << digit;
      }
      if (distance < summary[hero].longest_win) continue;
      longest.for_each_bit([&](std::uint32_t at) {
        const Bitboard own = deposit_bits(chunk << kChunkVariables | at, index.points(shape));
        summary[hero].add({0, 0, distance, pair_of(own, index.points(shape) ^ own)});
      });
    }
  }
}

}  // namespace

// Ties go to the least example, so that the file is the same with any number of threads.
void SliceSummary::add(const SliceSummary& part) {
  wins += part.wins;
  losses += part.losses;
  if (part.longest_win > longest_win ||
      (part.longest_win == longest_win && part.longest_example < longest_example)) {
    longest_win = part.longest_win;
    longest_example = part.longest_example;
  }
}

LayerSummary summarise(const LayerPlanes& planes) {
  const LayerIndex& index = planes.index();
  LayerSummary total;
  std::mutex mutex;
  for_each_range(
      index.shapes(), shapes_per_batch(index.stones()) * 8,
      [&](double) { planes.spill_distances(); },
      [&](auto, std::size_t begin, std::size_t end) {
        std::unique_lock lock(mutex);
        LayerSummary part = total;  // for the records to beat
        lock.unlock();
        for (SliceSummary& slice : part) slice.wins = slice.losses = 0;
        for (auto shape = static_cast<ShapeId>(begin); shape < end; ++shape) {
          summarise_shape(planes, shape, part);
        }
        lock.lock();
        for (std::size_t mover = 0; mover < total.size(); ++mover) total[mover].add(part[mover]);
      });
  return total;
}

}  // namespace kiansom::xingshen
