#include "search/xingshen/tables/layer_solver.h"

#include <atomic>
#include <cmath>

#include "search/xingshen/tables/shape_moves.h"
#include "search/xingshen/tables/sparse_pass.h"

namespace kiansom::xingshen {
namespace {

// The colourings in which a slide captures on one of the lines that it fills.
class LineCapture {
 public:
  LineCapture() = default;

  LineCapture(const Rules& rules, Bitboard shape, Point to, Bitboard partners, HeroIs role) {
    const Bitboard first = partners & -partners;
    const Bitboard second = partners ^ first;
    const auto captures_if_own = [&](Bitboard own) {
      return uniform_chunk(rules.captures(own, partners ^ own, to).taken != 0);
    };
    const Chunk with_neither = captures_if_own(0);
    const Chunk with_first = captures_if_own(first);
    const Chunk with_second = captures_if_own(second);
    const Chunk flip = uniform_chunk(role == HeroIs::kWaiting);
    const std::array<int, 2> variables = {variable_of(shape, first_point(first)),
                                          variable_of(shape, first_point(second))};
    for (int i = 0; i < 2; ++i) addresses_[i] = 1U << variables[i] >> kChunkVariables;
#pragma GCC unroll 4
    for (std::uint32_t outer = 0; outer < 4; ++outer) {
      const Chunk a = variable_chunk(variables[0], 0 - (outer & 1)) ^ flip;
      const Chunk b = variable_chunk(variables[1], 0 - (outer >> 1)) ^ flip;
      by_outer_values_[outer] =
          (a & b) | (a & with_first) | (b & with_second) | (~(a | b) & with_neither);
    }
  }

  Chunk operator()(std::uint32_t chunk) const {
    return by_outer_values_[((chunk & addresses_[0]) != 0 ? 1 : 0) +
                            ((chunk & addresses_[1]) != 0 ? 2 : 0)];
  }

 private:
  std::array<Chunk, 4> by_outer_values_;
  std::array<std::uint32_t, 2> addresses_{};
};

// One pass over whole shapes. It reads the tables of the other role and writes those of its own,
// so threads never meet and the result does not depend on their order.
template <Isa isa>
class DensePass {
 public:
  DensePass(const Rules& rules, const LayerPlanes& planes, HeroIs role, int distance)
      : rules_(rules),
        planes_(planes),
        index_(planes.index()),
        role_(role),
        distance_(distance),
        reader_(index_.stones()),
        good_slides_(index_.chunks()) {}

  // Returns the number of new wins, and lists them too if given a list.
  std::uint64_t solve_shape(ShapeId id, std::vector<Entry>* list) {
    find_good_slides(index_.points(id));
    Chunk* won = planes_.won(role_, id);
    // Wins by a capture were seeded, but have yet to be counted and given their distance.
    const Chunk seeds_are_new = uniform_chunk(role_ == HeroIs::kMoving && distance_ == 1);
    std::uint64_t found = 0;
    for (std::uint32_t chunk = 0; chunk < index_.chunks(); ++chunk) {
      const Chunk now_won = role_ == HeroIs::kMoving
                                ? good_slides_[chunk]
                                : ~(good_slides_[chunk] | planes_.escapes(id)[chunk]);
      const Chunk fresh =
          ((now_won & ~won[chunk]) | (won[chunk] & seeds_are_new)) & index_.playable(chunk);
      if (!fresh.any()) continue;
      won[chunk] |= fresh;
      found += fresh.count();
      record_distance(id, chunk, fresh);
      if (list == nullptr) continue;
      fresh.for_each_bit([&](std::uint32_t at) {
        list->push_back({id, chunk << kChunkVariables | at});
      });
    }
    return found;
  }

 private:
  // Where the mover has a quiet move that suits it: for the hero, into a win; for the enemy, into
  // anything else.
  void find_good_slides(Bitboard shape) {
    // The neighbours' tables are scattered, so all are asked for before the first is read.
    slides_.clear();
    for_each_slide(shape, [&](Point from, Point to) {
      const ShapeImage next = index_.image(shape_after(shape, Move(from, to)));
      const Chunk* table = planes_.won(after_a_move(role_), next.id);
      for (std::uint32_t chunk = 0; chunk < std::min(index_.chunks(), 16U); chunk += 2) {
        __builtin_prefetch(table + chunk);
      }
      slides_.emplace_back(Move(from, to), next);
    });
    if (rules_.choices().blocked == Blocked::kPasses) {
      slides_.emplace_back(Move::pass(), index_.image(shape));
    }
    for (Chunk& chunk : good_slides_) chunk = Chunk();
    for (const auto& [move, next] : slides_) add_slide(shape, move, next);
  }

  void add_slide(Bitboard shape, Move move, const ShapeImage& next) {
    // A slide needs the mover to own the stone, and a pass needs it to own none that can move.
    const bool is_pass = move == Move::pass();
    const Bitboard known = is_pass ? mobile_stones(shape) : bit(move.from());
    const Cube cube{known, (role_ == HeroIs::kMoving) != is_pass ? known : 0};
    int filled = 0;
    if (!is_pass) {
      for_each_filled_line(shape, move.from(), move.to(), [&](Bitboard partners) {
        lines_[filled++] = LineCapture(rules_, shape, move.to(), partners, role_);
      });
    }

    const Chunk flip = uniform_chunk(role_ == HeroIs::kWaiting);
    const Chunk visible = uniform_chunk(distance_ > 0);  // the seeded wins are at distance 1
    Chunk* good = good_slides_.data();
    reader_.read(planes_.won(after_a_move(role_), next.id),
                 renaming_for<isa>(shape, cube, move, next),
                 [=, this](std::uint32_t chunk, Chunk won, Chunk meant) {
                   if (filled > 0) meant &= ~lines_[0](chunk);
                   if (filled > 1) meant &= ~lines_[1](chunk);
                   good[chunk] |= ((won & visible) ^ flip) & meant;
                 });
  }

  void record_distance(ShapeId id, std::uint32_t chunk, Chunk fresh) const {
    if (role_ == HeroIs::kWaiting) {
      chunk ^= index_.chunks() - 1;
      fresh = with_variables_negated(fresh, index_.stones());
    }
    planes_.for_each_digit(distance_, id, [&](Chunk* digit) { digit[chunk] |= fresh; });
  }

  const Rules& rules_;
  const LayerPlanes& planes_;
  const LayerIndex& index_;
  HeroIs role_;
  int distance_;
  TableReader reader_;
  std::vector<Chunk> good_slides_;
  std::vector<std::pair<Move, ShapeImage>> slides_;
  std::array<LineCapture, 2> lines_;
};

std::uint64_t dense_pass(const Rules& rules, const LayerPlanes& planes, HeroIs role, int distance,
                         Frontier* frontier, const BetweenBatches& between) {
  std::atomic<std::uint64_t> found = 0;
  for_each_range(planes.index().shapes(), shapes_per_batch(planes.index().stones()) * 8, between,
                 [&](auto isa, std::size_t begin, std::size_t end) {
                   DensePass<isa.value> pass(rules, planes, role, distance);
                   std::vector<Entry> list;
                   std::uint64_t found_here = 0;
                   for (auto shape = static_cast<ShapeId>(begin); shape < end; ++shape) {
                     found_here += pass.solve_shape(shape, frontier != nullptr ? &list : nullptr);
                   }
                   found += found_here;
                   if (frontier != nullptr) frontier->add(list);
                 });
  return found;
}

// After passes that find this few, following each win back is quicker than sweeping the layer.
std::uint64_t sparse_limit(const LayerIndex& index) {
  return std::uint64_t{index.shapes()} * (24 + index.chunks() / 4);
}

}  // namespace

void solve_layer(const Rules& rules, const LayerPlanes& planes, const BetweenBatches& between) {
  // The number of passes is not known beforehand; layers take about this many dense ones.
  constexpr double kUsualPasses = 24;
  const LayerIndex& index = planes.index();
  HeroIs role = HeroIs::kWaiting;
  int pass = 0;
  const auto distance = [&] { return (pass + 1) / 2; };
  const BetweenBatches after_batch = [&](double share) {
    planes.spill_distances();
    between(std::tanh((pass + share) / kUsualPasses));
  };
  const auto next_pass = [&] {
    ++pass;
    role = after_a_move(role);
  };

  Frontier frontier;
  std::array<std::uint64_t, 2> last_found{~0ULL, ~0ULL};
  for (bool listing = false; !listing; next_pass()) {
    listing = std::max(last_found[0], last_found[1]) < sparse_limit(index);
    last_found[pass % 2] =
        dense_pass(rules, planes, role, distance(), listing ? &frontier : nullptr, after_batch);
  }
  for (std::vector<Entry> fresh = frontier.take(); !fresh.empty(); next_pass()) {
    fresh = sparse_pass(rules, planes, role, distance(), fresh, after_batch);
  }
}

}  // namespace kiansom::xingshen
