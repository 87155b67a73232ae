// Placing positions side by side, one in each lane of a vector.
//
// Everything here and in the other lane_ headers is a template over `Lanes`, which gives:
//   Words, Ints            vectors of 32-bit numbers, and kWidth, their length
//   nonzero(words)         a bit for each lane that is not zero
//   packed(words, lanes)   those lanes, moved to the front
//   count(words)           the ones in each lane
//   times(ints, weight)    the product of numbers that fit 16 bits
//   gather(table, at, lanes), scatter(table, at, words, lanes)   table[at] in those lanes
#pragma once

#include "search/xingshen/proof/wide_search.h"

namespace kiansom::xingshen {

template <typename Lanes>
[[gnu::always_inline]] inline unsigned lanes_where(typename Lanes::Ints truths) {
  return Lanes::nonzero(reinterpret_cast<typename Lanes::Words>(truths));
}

// `tag` says which of the caller's positions a lane is an offshoot of.
template <typename Lanes>
struct LaneBoards {
  typename Lanes::Words own, enemy, empty, tag;
};

// A list of positions with equally many points empty, stored by column.
template <typename Lanes>
class BoardList {
 public:
  using Words = typename Lanes::Words;
  using Boards = LaneBoards<Lanes>;

  [[nodiscard]] std::size_t size() const { return size_; }
  void clear() { size_ = 0; }

  // Appending whole vectors does not look for room.
  void make_room(std::size_t more) {
    const std::size_t needed = size_ + more + Lanes::kWidth;
    if (needed > stride_) grow(needed);
  }
  [[gnu::always_inline]] void append(const Boards& boards, unsigned lanes) {
    Cell* const end = cells_.data() + size_;
    const std::size_t stride = stride_;
    size_ += std::popcount(lanes);
    store(end, Lanes::packed(boards.own, lanes));
    store(end + stride, Lanes::packed(boards.enemy, lanes));
    store(end + 2 * stride, Lanes::packed(boards.empty, lanes));
    store(end + 3 * stride, Lanes::packed(boards.tag, lanes));
  }
  void append(Bitboard own, Bitboard enemy, Bitboard empty, std::uint32_t tag) {
    make_room(1);
    Cell* const end = cells_.data() + size_++;
    end[0] = own, end[stride_] = enemy, end[2 * stride_] = empty, end[3 * stride_] = tag;
  }
  void append(const BoardList& from, std::size_t index, std::uint32_t tag) {
    append(from.own(index), from.enemy(index), from.empty(index), tag);
  }

  // Lanes past the end hold stale boards.
  [[gnu::always_inline]] [[nodiscard]] Boards boards(std::size_t first) const {
    const Cell* const at = cells_.data() + first;
    return {load(at), load(at + stride_), load(at + 2 * stride_), load(at + 3 * stride_)};
  }
  [[nodiscard]] Bitboard own(std::size_t index) const { return cells_[index]; }
  [[nodiscard]] Bitboard enemy(std::size_t index) const { return cells_[stride_ + index]; }
  [[nodiscard]] Bitboard empty(std::size_t index) const { return cells_[2 * stride_ + index]; }
  [[nodiscard]] std::uint32_t tag(std::size_t index) const { return cells_[3 * stride_ + index]; }
  [[nodiscard]] Position position(std::size_t index) const {
    return {own(index), enemy(index), kAllPoints ^ (own(index) | enemy(index) | empty(index)),
            count(empty(index)) % 2 == 0 ? Side::kBlack : Side::kWhite};
  }

  // A bit for each lane that lies before `end`.
  static unsigned lanes_before(std::size_t first, std::size_t end) {
    return (1U << std::min<std::size_t>(end - first, Lanes::kWidth)) - 1;
  }

 private:
  using Cell = std::uint32_t;
  using Loose [[gnu::aligned(4)]] = Words;

  [[gnu::always_inline]] static Words load(const Cell* at) {
    return *reinterpret_cast<const Loose*>(at);
  }
  [[gnu::always_inline]] static void store(Cell* at, Words words) {
    *reinterpret_cast<Loose*>(at) = words;
  }

  [[gnu::noinline]] void grow(std::size_t needed) {
    // The odd cache line keeps the columns out of each other's cache sets.
    const std::size_t stride = std::bit_ceil(needed) + 80;
    std::vector<Cell> cells(4 * stride);
    for (std::size_t column = 0; column < 4; ++column)
      std::copy_n(cells_.data() + column * stride_, size_, cells.data() + column * stride);
    cells_ = std::move(cells);
    stride_ = stride;
  }

  std::vector<Cell> cells_;
  std::size_t stride_ = 0;
  std::size_t size_ = 0;
};

// A board seen by its 20 lines: three words, for the lines' first ends, centres and last ends. A
// side has the bit of its midpoint, and the lines across the rings have the top byte. Then any
// shape on a line is one operation for all the lines.
template <typename Lanes>
struct LineView {
  using Words = typename Lanes::Words;
  static constexpr std::uint32_t kRadials = 0xFF000000;

  Words first, centre, last;

  [[gnu::always_inline]] static LineView of(Words points) {
    return {(points << 1 & kMidpoints) | points << 24,
            (points & kMidpoints) | (points << 16 & kRadials),
            (points >> 1 & 0x2A2A2A) | (points << 7 & 0x808080) | (points << 8 & kRadials)};
  }
  [[gnu::always_inline]] [[nodiscard]] Words points() const {
    return (first >> 1 & kCorners) | first >> 24 | (centre & kMidpoints) |
           (centre >> 16 & kMiddleRing) | (last << 1 & 0x545454) | (last >> 7 & 0x010101) |
           (last >> 8 & kInnerRing);
  }

  [[gnu::always_inline]] LineView operator^(const LineView& other) const {
    return {first ^ other.first, centre ^ other.centre, last ^ other.last};
  }
  // The points of the lines that `lines` has a bit for.
  [[gnu::always_inline]] static Words points_on(Words lines) {
    return LineView{lines, lines, lines}.points();
  }

  // Each line's bit, in the places where the line's other two points are set.
  [[gnu::always_inline]] [[nodiscard]] LineView pairs() const {
    return {centre & last, first & last, first & centre};
  }
  [[gnu::always_inline]] [[nodiscard]] Words whole() const { return first & centre & last; }
  // The lines on which the two have a point in common.
  [[gnu::always_inline]] [[nodiscard]] Words meets(const LineView& other) const {
    return (first & other.first) | (centre & other.centre) | (last & other.last);
  }
};

// The capture rules, for LineViews.
template <typename Lanes>
struct LineRules {
  using Words = typename Lanes::Words;
  using View = LineView<Lanes>;

  explicit LineRules(const RuleChoices& choices)
      : tan(line_bits(choices.tan)),
        thoa(line_bits(choices.thoa)),
        kong(line_bits(choices.kong)),
        one_per_line(choices.som_takes == SomTakes::kOnePerLine),
        som_protects(choices.som_protects) {}

  // The lines on which a stone arriving `at` takes both of the others.
  [[gnu::always_inline]] [[nodiscard]] Words pair_lines(const View& at,
                                                        const View& enemy_pairs) const {
    return (((at.first & enemy_pairs.first) | (at.last & enemy_pairs.last)) & thoa) |
           (at.centre & enemy_pairs.centre & tan);
  }
  [[gnu::always_inline]] [[nodiscard]] Words kong_lines(const View& at, const View& own,
                                                        const View& enemy) const {
    return ((at.first & own.last) | (at.last & own.first)) & enemy.centre & kong;
  }

  // The stones that may be a som's victim.
  [[gnu::always_inline]] [[nodiscard]] Words exposed(Words stones) const {
    if (!som_protects) return stones;
    const Words outside = stones & ~View::points_on(View::of(stones).whole());
    return outside != 0 ? outside : stones;
  }

  std::uint32_t tan, thoa, kong;
  bool one_per_line;
  bool som_protects;

 private:
  static std::uint32_t line_bits(LineSet lines) {
    std::uint32_t bits = 0;
    for (const Point line : PointsOf(lines)) bits |= 1U << (line < 12 ? 2 * line + 1 : line + 12);
    return bits;
  }
};

}  // namespace kiansom::xingshen
