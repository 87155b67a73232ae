#include "search/xingshen/tables/verify.h"

#include <cstring>
#include <mutex>

#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/tables/tablebase.h"

namespace kiansom::xingshen {
namespace {

// A value and its distance in one byte: d for a win, 0 for a draw, -1 - d for a loss.
using Verdict = std::int8_t;

Message verdict_words(int verdict) {
  if (verdict == 0) return term("table entry", "a draw");
  return verdict > 0 ? phrase("a win at distance {distance}", verdict)
                     : phrase("a loss at distance {distance}", -1 - verdict);
}

// kSpread[b] has bit i of b as its byte i.
constexpr auto kSpread = [] {
  std::array<std::uint64_t, 256> spread{};
  for (unsigned byte = 0; byte < 256; ++byte) {
    for (int i = 0; i < 8; ++i) spread[byte] |= std::uint64_t{byte >> i & 1} << 8 * i;
  }
  return spread;
}();

// A whole layer as one verdict for each entry, coloured by the mover's stones.
class Verdicts {
 public:
  Verdicts(const Layer& layer, const std::optional<std::filesystem::path>& scratch)
      : layer_(layer),
        memory_(scratch ? LargeMemory(bytes_for(layer.index()), *scratch)
                        : LargeMemory(bytes_for(layer.index()))) {
    memory_.prefer_huge_pages();
  }

  static std::size_t bytes_for(const LayerIndex& index) {
    return std::size_t{index.shapes()} << index.stones();
  }
  [[nodiscard]] Verdict* of(ShapeId shape) const {
    return memory_.as<Verdict>() + (std::size_t{shape} << layer_.index().stones());
  }
  void spill() const { memory_.spill(); }

  void unpack_page(std::uint32_t page) const {
    const LayerIndex& index = layer_.index();
    std::vector<Chunk> values(page_chunks(PageKind::kValues, index.stones()));
    std::vector<Chunk> digits(page_chunks(PageKind::kDistances, index.stones()));
    layer_.file().read_page(PageKind::kValues, page, values.data());
    layer_.file().read_page(PageKind::kDistances, page, digits.data());
    const ShapeId first = page << page_shift(index.stones());
    for (std::size_t i = 0; i < 1U << page_shift(index.stones()) && first + i < index.shapes();
         ++i) {
      unpack_shape(&values[2 * i * index.chunks()], &digits[kDistanceBits * i * index.chunks()],
                   of(static_cast<ShapeId>(first + i)));
    }
  }

 private:
  // Eight entries at a time.
  void unpack_shape(const Chunk* values, const Chunk* digits, Verdict* verdicts) const {
    const std::size_t used = std::size_t{1} << layer_.index().stones() >> 3;
    const auto spread = [&](const Chunk* tables, int table, std::size_t at) {
      return kSpread[reinterpret_cast<const std::uint8_t*>(tables +
                                                           table * layer_.index().chunks())[at]];
    };
    for (std::size_t at = 0; at < used; ++at) {
      std::uint64_t distances = 0;
      for (int digit = 0; digit < kDistanceBits; ++digit)
        distances |= spread(digits, digit, at) << digit;
      const std::uint64_t wins = spread(values, 0, at) * 0xFF;
      const std::uint64_t losses = __builtin_bswap64(spread(values, 1, used - 1 - at)) * 0xFF;
      // A win has a distance of at least 1, and nothing else but a loss has any.
      const std::uint64_t distant = ((distances + kSpread[255] * 0x7F) >> 7 & kSpread[255]) * 0xFF;
      if ((wins & losses) != 0 || (distant & ~losses) != wins) {
        throw TableError(
            phrase("the table of {stones} stones contradicts itself", layer_.index().stones()));
      }
      distances ^= losses;
      std::memcpy(verdicts + 8 * at, &distances, sizeof distances);
    }
  }

  const Layer& layer_;
  LargeMemory memory_;
};

template <Isa isa>
class Verifier {
 public:
  Verifier(const Tablebase& tables, const Verdicts& verdicts, const LayerIndex& index)
      : rules_(tables.rules()), tables_(tables), verdicts_(verdicts), index_(index) {}

  void verify_shape(ShapeId id, LayerSummary& counts) {
    const Bitboard shape = index_.points(id);
    const Verdict* stored = verdicts_.of(id);
    const std::uint64_t twins = index_.twins(id);
    for_each_subset(shape, [&](Bitboard own) {
      // NOLINTNEXTLINE(bugprone-signed-char-misuse): a number, not a character
      const int claimed = *stored++;
      const Position position{.own = own, .enemy = shape ^ own, .phase = Phase::kSlide};
      if (std::max(count(position.own), count(position.enemy)) > kStonesPerSide) {
        if (count(position.own) >= kFewestStones) return;  // no capture leads here
      }
      // Of finished games, the tables mark only those lost by the mover.
      const int due = count(position.own) < kFewestStones     ? -1
                      : count(position.enemy) < kFewestStones ? 0
                                                              : recompute(position);
      if (claimed != due) fail(position, claimed, due);
      if (!is_playable(count(position.own), count(position.enemy))) return;
      SliceSummary& slice = counts[count(own)];
      slice.wins += claimed > 0 ? twins : 0;
      slice.losses += claimed < 0 ? twins : 0;
      slice.longest_win = std::max<std::uint64_t>(slice.longest_win, std::max(claimed, 0));
    });
  }

 private:
  // Where the positions with some set of occupied points are kept.
  struct Place {
    Bitboard occupied = 0;
    Bitboard shape = 0;
    Symmetry symmetry = 0;
    const Verdict* verdicts = nullptr;  // in this layer
    const Chunk* won = nullptr;         // in a smaller one: the moving hero's, then the waiting's
  };

  [[noreturn, gnu::noinline]] static void fail(const Position& position, int claimed, int due) {
    throw TableError(
        phrase("the tables give '{position}' as {claimed}, but its moves make it {due}",
               position_text(position), verdict_words(claimed), verdict_words(due)));
  }

  int recompute(const Position& position) {
    const MoveGenerator generator(rules_, position);
    MoveList captures;
    generator.add_captures(captures);
    for (const Move move : captures) {
      const Position next = play(rules_, position, move);
      if (count(next.own) < kFewestStones || hero_wins(next, HeroIs::kWaiting)) return 1;
    }

    MoveList slides;
    generator.add_quiet_moves(slides);
    int least = kMaxDistance;
    int greatest = 0;
    int quickest_loss = -1 - kMaxDistance;
    for (const Move move : slides) {
      const Position next = play(rules_, position, move);
      const Place& place = place_of(next.own | next.enemy);
      // NOLINTNEXTLINE(bugprone-signed-char-misuse): a number, not a character
      const int verdict = place.verdicts[colouring(next.own, place)];
      least = std::min(least, verdict);
      greatest = std::max(greatest, verdict);
      quickest_loss = std::max(quickest_loss, verdict < 0 ? verdict : quickest_loss);
    }
    if (least < 0) return std::min(-quickest_loss, kMaxDistance);
    if (least == 0) return 0;
    const bool every_capture_loses = std::ranges::all_of(captures, [&](Move move) {
      return hero_wins(play(rules_, position, move), HeroIs::kMoving);
    });
    return every_capture_loses ? -1 - greatest : 0;
  }

  bool hero_wins(const Position& position, HeroIs role) {
    const Place& place = place_of(position.own | position.enemy);
    if (role == HeroIs::kMoving) return table_bit(place.won, colouring(position.own, place));
    return table_bit(place.won + chunks_for(count(place.shape)), colouring(position.enemy, place));
  }

  static Colouring colouring(Bitboard stones, const Place& place) {
    return extract_bits<isa>(transformed_by_table(stones, place.symmetry), place.shape);
  }

  // The colourings of a shape lead to the same few hundred shapes again and again.
  const Place& place_of(Bitboard occupied) {
    Place& place = places_[occupied * 0x9E3779B1U >> (32 - kPlaceBits)];
    if (place.occupied == occupied) return place;
    const Layer& layer = tables_.required_layer(count(occupied));
    const ShapeImage image = layer.index().image(occupied);
    place = {occupied, image.points, image.symmetry};
    if (count(occupied) == index_.stones()) {
      place.verdicts = verdicts_.of(image.id);
    } else {
      place.won = layer.won(HeroIs::kMoving, image.id);
    }
    return place;
  }

  static constexpr int kPlaceBits = 13;

  const Rules& rules_;
  const Tablebase& tables_;
  const Verdicts& verdicts_;
  const LayerIndex& index_;
  std::vector<Place> places_{std::size_t{1} << kPlaceBits};
};

void verify_layer(const Rules& rules, const TableJob& job, int stones,
                  const BetweenBatches& between) {
  Tablebase tables(rules, job.root);
  const Layer& layer = tables.required_layer(stones);
  const LayerIndex& index = layer.index();
  const MemoryPlan memory(job, 0);
  const std::size_t verdict_bytes = Verdicts::bytes_for(index);
  const std::optional<std::filesystem::path> scratch = memory.scratch_for(verdict_bytes * 3 / 2);
  const Verdicts verdicts(layer, scratch);
  const auto after_batch = [&](double share) {
    verdicts.spill();
    tables.trim_to(scratch ? memory.spare() / 2 : memory.spare() - verdict_bytes);
    between(share);
  };

  const std::size_t batch = shapes_per_batch(stones);
  for_each_range(
      page_count(index), batch >> page_shift(stones),
      [&](double share) { after_batch(share / 50); },
      [&](auto, std::size_t begin, std::size_t end) {
        for (std::size_t page = begin; page < end; ++page)
          verdicts.unpack_page(static_cast<std::uint32_t>(page));
      });

  LayerSummary recounted;
  std::mutex mutex;
  for_each_range(
      index.shapes(), batch, [&](double share) { after_batch((1 + 49 * share) / 50); },
      [&](auto isa, std::size_t begin, std::size_t end) {
        Verifier<isa.value> verifier(tables, verdicts, index);
        LayerSummary part;
        for (auto shape = static_cast<ShapeId>(begin); shape < end; ++shape)
          verifier.verify_shape(shape, part);
        const std::scoped_lock lock(mutex);
        for (std::size_t mover = 0; mover < part.size(); ++mover) recounted[mover].add(part[mover]);
      });

  LayerSummary stored = layer.file().summary();
  for (SliceSummary& slice : stored) slice.longest_example = 0;
  if (recounted != stored) {
    throw TableError(phrase("the summary of the table of {stones} stones is wrong", stones));
  }
}

}  // namespace

JobReport verify_tables(const Rules& rules, const TableJob& job) {
  std::vector<int> layers;
  for (int stones = job.min_stones; stones <= job.max_stones; ++stones) layers.push_back(stones);
  const auto task = [](int stones) { return phrase("verifying {stones} stones", stones); };
  return for_each_layer(job, rules.symmetries(), task, layers,
                        [&](int stones, const BetweenBatches& between) {
                          verify_layer(rules, job, stones, between);
                        });
}

}  // namespace kiansom::xingshen
