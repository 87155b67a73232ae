#include "search/shuanglu/hint.h"

#include <algorithm>
#include <functional>

#include "search/shuanglu/contest.h"
#include "search/shuanglu/expectimax.h"

namespace kiansom::shuanglu {
namespace {

constexpr std::size_t kPlaysSearchedOnce = 64;
constexpr std::size_t kPlaysSearchedDeeper = 6;
constexpr std::size_t kPlaysRolledOut = 4;

void sort_advice(std::vector<Advice>& advice) {
  std::ranges::stable_sort(advice, std::greater{},
                           [](const Advice& entry) { return entry.worth.equity; });
}

// Gives the first `count` plays a closer look, and then any play that this leaves on top unseen.
template <typename Look, typename Seen>
void refine(std::vector<Advice>& advice, std::size_t count, const Control& control, Look look,
            Seen seen) {
  for (count = std::min(count, advice.size()); !control.stopped(); count = 1) {
    look(std::span(advice).first(count));
    sort_advice(advice);
    if (seen(advice.front())) return;
  }
}

}  // namespace

std::vector<Advice> advise(const Judge& judge, const Position& position, const Throw& thrown,
                           const HintPlan& plan, const Control& control) {
  const Evaluator& evaluator = *judge.evaluator;
  const Rules& rules = evaluator.rules();
  const Briefing briefing{plan.match, control.part()};
  std::vector<Advice> advice;
  for (const RankedPlay& ranked : Expectimax(evaluator, briefing).rank(position, thrown)) {
    advice.push_back({ranked.play, ranked.worth});
  }

  for (int depth = 1; depth <= plan.depth; ++depth) {
    const auto search_one = [&](Advice& entry) {
      try {
        entry.worth =
            Expectimax(evaluator, briefing).value_after(position, thrown, entry.play, depth);
        entry.depth = depth;
      } catch (const Stopped&) {
        return;  // the play keeps the worth that it had
      }
    };
    const auto search = [&](std::span<Advice> entries) {
      parallel_for(control, entries.size(), [&](std::size_t index) { search_one(entries[index]); });
    };
    control.report(phrase("searching"), depth - 1, plan.depth);
    refine(advice, depth == 1 ? kPlaysSearchedOnce : kPlaysSearchedDeeper, control, search,
           [&](const Advice& entry) { return entry.depth == depth; });
  }
  if (plan.games == 0) return advice;

  const Strategy strategy = make_strategy(judge, default_strategy(judge), FileAccess::kNone);
  const bool again = rules.throws_again(position.mover, thrown);
  const Aim aim(evaluator, plan.match && !again ? plan.match->reversed() : plan.match);
  const auto roll_out = [&](std::span<Advice> entries) {
    for (Advice& entry : entries) {
      // One seed for all, so that every play meets the same dice.
      const Contest contest{.start = {again ? entry.play.after : entry.play.after.swapped()},
                            .luck_judge = judge.learned ? &evaluator : nullptr,
                            .trials = plan.games,
                            .seed = plan.seed,
                            .aim = aim};
      const ContestResult result = run_contest(rules, strategy, strategy, contest, control);
      if (result.trials == 0) return;
      entry.worth = again ? result.mean : result.mean.reversed();
      entry.games = result.trials;
      entry.sampled_equity = again ? result.equity : negated(result.equity);
      entry.sampled_win = again ? result.win : result.loss;
      entry.equity_error = result.equity.standard_error;
      if (control.stopped()) return;
    }
  };
  refine(advice, kPlaysRolledOut, control, roll_out,
         [](const Advice& entry) { return entry.games > 0; });
  return advice;
}

std::vector<Advice> advise(const Rules& rules, const RaceSolver& solver, const Position& position,
                           const Throw& thrown, int seat) {
  const bool again = rules.throws_again(position.mover, thrown);
  PlayGenerator generator(rules);
  std::vector<Advice> advice;
  for (const Play& play : generator.generate(position, thrown)) {
    advice.push_back({play, again ? solver.worth(play.after, seat)
                                  : solver.worth(play.after.swapped(), 1 - seat).reversed()});
  }
  sort_advice(advice);
  return advice;
}

}  // namespace kiansom::shuanglu
