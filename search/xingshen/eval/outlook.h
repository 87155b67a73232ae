// Both sides' threats, measured at once in the halves of a BoardPair.
#pragma once

#include "engine/xingshen/moves.h"
#include "engine/xingshen/targets.h"

namespace kiansom::xingshen {

// What each side could capture, worked out once for a node's evaluation and its moves.
// In every BoardPair the side to move is the low board.
struct Outlook {
  [[gnu::always_inline]] Outlook(const Rules& rules, const Position& position)
      : stones(pair_of(position.own, position.enemy)),
        empty(in_each_board<BoardPair>(position.empty())),
        soms(som_targets(stones)),
        captures(soms) {
    // Rule sets that lack a kind of capture do not pay for it.
    const RuleChoices& choices = rules.choices();
    if ((choices.tan | choices.thoa) != 0) {
      pairs = Targets<BoardPair>{{swapped(soms.ahead), swapped(soms.behind), swapped(soms.across),
                                  swapped(soms.radial)}} &
              rules.pair_points();
      captures = captures | pairs;
    }
    if (choices.kong != 0) captures = captures | kong_targets(rules, stones, swapped(stones));
    threats = empty & (position.phase == Phase::kSlide ? captures.by_sliding(stones)
                                                       : captures.by_placing());
  }

  [[nodiscard]] MoveGenerator generator(const Rules& rules, const Position& position) const {
    return {rules,
            position,
            {{low_board(captures.ahead), low_board(captures.behind), low_board(captures.across),
              low_board(captures.radial)}}};
  }

  BoardPair stones;
  BoardPair empty;
  Targets<BoardPair> soms;
  Targets<BoardPair> pairs;  // taⁿ and thoa
  Targets<BoardPair> captures;
  BoardPair threats = 0;  // the points where a side could capture if it were to move
};

// The points to which a stone can slide out of one som and into another, if they are `open`.
template <typename Board>
constexpr Board running_soms(Board stones, const Targets<Board>& soms, Board open) {
  return soms.by_sliding(in_som(stones)) & open;
}

}  // namespace kiansom::xingshen
