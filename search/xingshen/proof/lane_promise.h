// How cheap a proof the last move promises, guessed from counts of shapes on the lines.
#pragma once

#include "search/xingshen/proof/lane_boards.h"

namespace kiansom::xingshen {

template <typename Lanes>
class PromiseFeatures {
 public:
  using Words = typename Lanes::Words;
  using View = LineView<Lanes>;
  using Sets = std::array<Words, kPromiseFeatures>;

  // The sets whose sizes are weighed. The maker of the last move is the enemy in `boards`, and its
  // rival is to move. The weights in data/ follow this order.
  [[gnu::always_inline]] static Sets of(const LineRules<Lanes>& rules,
                                        const LaneBoards<Lanes>& boards, const View& maker,
                                        const View& empty) {
    constexpr std::uint32_t kEveryLine = View::kRadials | kMidpoints;
    const Words all = Words{} + kEveryLine;
    const Words covers = kAllPoints ^ (boards.own | boards.enemy | boards.empty);
    const View rival = View::of(boards.own);
    const View covered = View{all, all, all} ^ maker ^ rival ^ empty;

    const Words maker_soms = empty.meets(maker.pairs());
    const Words rival_soms = empty.meets(rival.pairs());
    const Words maker_takes_two = rules.pair_lines(empty, rival.pairs());
    const Words rival_takes_two = rules.pair_lines(empty, maker.pairs());
    const Words rival_kongs = rules.kong_lines(empty, rival, maker);
    const Words maker_points =
        boards.empty &
        View::points_on(maker_soms | maker_takes_two | rules.kong_lines(empty, maker, rival));
    const Words rival_points =
        boards.empty & View::points_on(rival_soms | rival_takes_two | rival_kongs);
    // Covered points are the empty ones of the sliding phase.
    const Words maker_later = covered.meets(maker.pairs());
    const Words rival_later = covered.meets(rival.pairs());
    const Words rival_takes_two_later = rules.pair_lines(covered, maker.pairs());
    return {boards.enemy, boards.own, rival_soms, rival_takes_two, rival_kongs, maker_soms,
            rival_soms & -rival_soms, maker_later,
            // The quick features end here.
            rival_later, maker.whole(), rival.whole(), maker_takes_two, maker.meets(empty.pairs()),
            rival.meets(empty.pairs()), beside(covers) & boards.enemy, rival_takes_two_later,
            maker_points & (maker_points - 1), maker_points & ~rival_points,
            rival_points & -rival_points, reached(boards.enemy, maker_later) & covers,
            reached(boards.enemy, rules.pair_lines(covered, rival.pairs())) & covers,
            reached(boards.own, rival_takes_two_later) & covers, maker.meets(covered.pairs()),
            rival.meets(covered.pairs()), touched(rival) & touched(empty) & touched(covered),
            boards.enemy & kMiddleRing, boards.own & kMiddleRing, boards.enemy & kCorners,
            boards.own & kCorners, rules.pair_lines(empty, halves(maker, empty)),
            rules.pair_lines(empty, halves(rival, empty))};
  }

 private:
  [[gnu::always_inline]] static Words beside(Words points) {
    return (points << 1 & 0xFEFEFE) | (points >> 7 & 0x010101) | (points >> 1 & 0x7F7F7F) |
           (points << 7 & 0x808080) | points << 8 | points >> 8;
  }
  // The points of the `lines` to which one of the other `stones` can slide.
  [[gnu::always_inline]] static Words reached(Words stones, Words lines) {
    const Words points = View::points_on(lines);
    return points & beside(stones & ~points);
  }
  [[gnu::always_inline]] static Words touched(const View& view) {
    return view.first | view.centre | view.last;
  }
  // Like pairs(), for pairs that are one stone short.
  [[gnu::always_inline]] static View halves(const View& stones, const View& empty) {
    return {stones.centre & empty.last, (stones.first & empty.last) | (stones.last & empty.first),
            stones.centre & empty.first};
  }
};

}  // namespace kiansom::xingshen
