// Plays the placements of many positions at once.
#pragma once

#include "search/xingshen/proof/lane_boards.h"

namespace kiansom::xingshen {

// What the placements of one vector of positions have in common.
template <typename Lanes>
class LanePlacer {
 public:
  using Words = typename Lanes::Words;
  using View = LineView<Lanes>;

  struct Outcome {
    View at;
    Words survivors;  // of the enemy, before a som's victim is taken
    Words soms;       // a bit for each line
  };

  [[gnu::always_inline]] LanePlacer(const LineRules<Lanes>& rules, const LaneBoards<Lanes>& from)
      : own(View::of(from.own)), enemy(View::of(from.enemy)), rules_(rules), enemies_(from.enemy) {}

  [[gnu::always_inline]] [[nodiscard]] Outcome place(Words point) const {
    const View at = View::of(point);
    const Words pairs = rules_.pair_lines(at, enemy.pairs());
    const View taken{pairs, pairs | rules_.kong_lines(at, own, enemy), pairs};
    return {at, enemies_ & ~taken.points(), at.meets(own.pairs())};
  }

  const View own, enemy;

 private:
  const LineRules<Lanes>& rules_;
  Words enemies_;
};

// The lanes whose mover has not lost by being down to two stones, with those in hand.
template <typename Lanes>
[[gnu::always_inline]] inline unsigned still_playing(const LaneBoards<Lanes>& boards, int empties) {
  const int lacking = kFewestStones - (empties + 1) / 2;
  return lanes_where<Lanes>(Lanes::count(boards.own) >= lacking);
}

template <typename Lanes>
class LaneMoves {
 public:
  using Words = typename Lanes::Words;
  using Boards = LaneBoards<Lanes>;
  using List = BoardList<Lanes>;

  explicit LaneMoves(const RuleChoices& choices) : rules_(choices) {}

  // Appends the positions after each placement. Those that have yet to lose a som's victim are held
  // back for add_victims().
  [[gnu::always_inline]] void add_placements(const Boards& from, unsigned lanes, int empties,
                                             List& children) {
    children.make_room(empties * Lanes::kWidth);
    soms_.make_room(empties * Lanes::kWidth);
    lanes &= still_playing(from, empties);
    const LanePlacer<Lanes> placer(rules_, from);
    Words rest = from.empty;
    for (int placement = 0; placement < empties; ++placement) {
      const Words point = rest & -rest;
      rest ^= point;
      const auto outcome = placer.place(point);
      const unsigned choosing =
          lanes & Lanes::nonzero(outcome.soms) & Lanes::nonzero(outcome.survivors);
      Boards child{outcome.survivors, from.own | point, from.empty ^ point, from.tag};
      children.append(child, lanes ^ choosing);
      if (rules_.one_per_line)
        child.empty |= reinterpret_cast<Words>(Lanes::count(outcome.soms) - 1) << kPoints;
      soms_.append(child, choosing);
    }
  }

  // Appends one position for each choice of victims. `matters(boards, lanes)` gives the lanes for
  // which that is needed, among those that lose a single stone.
  template <typename Matters>
  [[gnu::always_inline]] void add_victims(List& children, Matters matters) {
    for (std::size_t first = 0; first < soms_.size();) {
      const Boards from = soms_.boards(first);
      const std::size_t end = std::min(first + Lanes::kWidth, soms_.size());
      const unsigned listed = List::lanes_before(first, end);
      first = end;
      // The top byte of `empty` counts the victims that are due after this one.
      const unsigned takes_more = Lanes::nonzero(from.empty >> kPoints) & listed;
      const unsigned lanes = takes_more | matters(from, listed ^ takes_more);
      children.make_room(kStonesPerSide * Lanes::kWidth);
      if (takes_more != 0) soms_.make_room(kStonesPerSide * Lanes::kWidth);

      Words rest = rules_.exposed(from.own);
      while (const unsigned choosing = lanes & Lanes::nonzero(rest)) {
        const Words victim = rest & -rest;
        rest ^= victim;
        const Words left = from.own ^ victim;
        unsigned again = 0;
        if (takes_more != 0) {
          again = choosing & takes_more & Lanes::nonzero(left);
          soms_.append({left, from.enemy, from.empty - (1U << kPoints), from.tag}, again);
        }
        children.append({left, from.enemy, from.empty & kAllPoints, from.tag}, choosing ^ again);
      }
    }
    soms_.clear();
  }

 private:
  LineRules<Lanes> rules_;
  List soms_;
};

}  // namespace kiansom::xingshen
