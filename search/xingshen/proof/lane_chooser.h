// Picks one move in each of many positions at once.
#pragma once

#include "search/xingshen/proof/lane_memory.h"
#include "search/xingshen/proof/lane_moves.h"
#include "search/xingshen/proof/lane_promise.h"

namespace kiansom::xingshen {

template <typename Lanes>
class LaneChooser {
 public:
  using Words = typename Lanes::Words;
  using Ints = typename Lanes::Ints;
  using Boards = LaneBoards<Lanes>;
  using View = LineView<Lanes>;
  using Memory = LaneMemory<Lanes>;

  struct Choice {
    Boards child;
    Ints promise;
  };

  LaneChooser(const RuleChoices& choices, const PromiseWeights& weights)
      : rules_(choices), weights_(weights) {}

  // Calls `visit(placement, child, sets)` with one child for each empty point, and its features.
  template <typename Visit>
  [[gnu::always_inline]] void for_each_candidate(const Boards& from, int empties,
                                                 Visit&& visit) const {
    const LanePlacer<Lanes> placer(rules_, from);
    const View empty = View::of(from.empty);
    const View covered = View::of(kAllPoints ^ (from.own | from.enemy | from.empty));
    const Words threats =
        empty.meets(placer.enemy.pairs()) | rules_.kong_lines(empty, placer.enemy, placer.own);
    const Words later_threats =
        View::points_on(covered.meets(placer.enemy.pairs()) | placer.enemy.whole());
    Words rest = from.empty;
    for (int placement = 0; placement < empties; ++placement) {
      const Words point = rest & -rest;
      rest ^= point;
      const auto [at, survivors, soms] = placer.place(point);
      const Words threatening = View::points_on(threats & ~(at.first | at.centre | at.last));
      const Boards child{less_victims(survivors, soms, threatening, later_threats),
                         from.own | point, from.empty ^ point, from.tag};
      visit(placement, child,
            PromiseFeatures<Lanes>::of(rules_, child, placer.own ^ at, empty ^ at));
    }
  }

  // Weighs the first `features` features. With a `memory`, a move that transposes into another
  // proof is preferred, and one that is known to fail comes last.
  template <int features>
  [[gnu::always_inline]] Choice choose(const Boards& from, unsigned lanes, int empties,
                                       const Memory* memory) const {
    const PromiseWeights::Ply& rows = weights_.for_mover_with(empties);
    Weigh<features> weigh{features < kPromiseFeatures ? rows.quick : rows.full};
    for_each_candidate(from, empties, weigh);
    auto& candidates = weigh.candidates;
    const auto child_of = [&](const Candidate& it) {
      return Boards{it.survivors, from.own | (from.empty ^ it.empty), it.empty, from.tag};
    };
    // In a loop of their own, the reads of memory overlap.
    for (int placement = 0; placement < empties && memory != nullptr; ++placement) {
      Candidate& it = candidates[placement];
      const Words note = memory->read(memory->place_of(child_of(it)), lanes);
      it.promise = note == std::uint32_t{Memory::kFails} ? it.promise + kKnown : it.promise;
      it.promise = note == std::uint32_t{Memory::kSucceeds} ? Ints{} - kKnown : it.promise;
    }
    Candidate best{.promise = Ints{} - 2 * kKnown};
    for (int placement = 0; placement < empties; ++placement) {
      const Candidate& it = candidates[placement];
      const auto better = it.promise > best.promise;
      best = {better ? it.empty : best.empty, better ? it.survivors : best.survivors,
              better ? it.promise : best.promise};
    }
    return {child_of(best), best.promise};
  }

  // The promise of a move that was made with so many `empties`.
  [[gnu::always_inline]] [[nodiscard]] Ints rate(const Boards& child, int empties) const {
    Weigh<kPromiseFeatures> weigh{weights_.for_mover_with(empties).full};
    weigh(0, child,
          PromiseFeatures<Lanes>::of(rules_, child, View::of(child.enemy), View::of(child.empty)));
    return weigh.candidates[0].promise;
  }

 private:
  static constexpr std::int32_t kKnown = 1 << 24;  // outweighs any guess

  struct Candidate {
    Words empty, survivors;
    Ints promise;
  };

  template <int features>
  struct Weigh {
    explicit Weigh(const PromiseWeights::Row& row) : weights(row) {}  // NOLINT(*-member-init)

    [[gnu::always_inline]] void operator()(int placement, const Boards& child,
                                           const std::array<Words, kPromiseFeatures>& sets) {
      Ints promise = Ints{} + weights.bias;
#pragma GCC unroll 64
      for (int feature = 0; feature < features; ++feature)
        promise += Lanes::times(Lanes::count(sets[feature]), weights.per_feature[feature]);
      candidates[placement] = {child.empty, child.own, promise};
    }

    const PromiseWeights::Row& weights;
    std::array<Candidate, WideSearch::kMostEmpty> candidates;
  };

  // A som takes a stone that threatens now, or else one that will once the covers are lifted.
  [[gnu::always_inline]] [[nodiscard]] Words less_victims(Words stones, Words soms, Words urgent,
                                                          Words useful) const {
    do {
      Words choice = rules_.exposed(stones);
      choice = (choice & urgent) != 0 ? choice & urgent : choice;
      choice = (choice & useful) != 0 ? choice & useful : choice;
      stones = soms != 0 ? stones ^ (choice & -choice) : stones;
      soms &= soms - 1;
    } while (rules_.one_per_line && Lanes::nonzero(soms) != 0);
    return stones;
  }

  LineRules<Lanes> rules_;
  PromiseWeights weights_;
};

}  // namespace kiansom::xingshen
