#include "search/shuanglu/expectimax.h"

#include <algorithm>
#include <functional>
#include <limits>

namespace kiansom::shuanglu {
namespace {

void sort_by_equity(std::span<RankedPlay> ranked) {
  std::ranges::stable_sort(ranked, std::greater{},
                           [](const RankedPlay& play) { return play.worth.equity; });
}

}  // namespace

Expectimax::Expectimax(const Evaluator& evaluator, const Briefing& briefing)
    : evaluator_(&evaluator), generator_(evaluator.rules()) {
  brief(briefing);
}

void Expectimax::brief(const Briefing& briefing) {
  if (briefing.match != aim_.match()) aim_ = Aim(*evaluator_, briefing.match);
  control_ = briefing.control.part();
}

void Expectimax::weigh(const Evaluator& evaluator, const Position& position, const Throw& thrown,
                       std::span<const Play> plays, int seat) {
  evaluator.evaluate_plays(position, thrown, plays, worths_);
  if (!aim_.match()) return;
  for (std::size_t index = 0; index < plays.size(); ++index) {
    worths_[index] = aim_.priced(worths_[index], plays[index].after, seat);
  }
}

std::span<const Play> Expectimax::candidates(const Position& position, const Throw& thrown,
                                             int seat) {
  const std::span<const Play> plays = generator_.generate(position, thrown);
  const auto [quick, shortlist] = evaluator_->screen();
  if (quick == nullptr || plays.size() == 1) return plays;
  weigh(*quick, position, thrown, plays, seat);
  std::size_t next = best_index(worths_);
  const double least = worths_[next].equity - shortlist.window;
  screened_.clear();
  do {
    screened_.push_back(plays[next]);
    worths_[next].equity = std::numeric_limits<double>::lowest();
    next = best_index(worths_);
  } while (screened_.size() < shortlist.most && worths_[next].equity >= least);
  return screened_;
}

Worth Expectimax::value(const Position& position, int depth, int seat) {
  const Rules& rules = evaluator_->rules();
  if (depth == 0 || outcome_of(rules, position)) {
    return aim_.priced(evaluator_->evaluate(position), position, seat);
  }
  if (is_blocked(rules, position)) return aim_.of({}, seat);
  give_up_if_stopped(control_);
  Worth sum;
  double total = 0;
  for (const auto& [thrown, probability] : rules.dice.chances()) {
    const RankedPlay best = greedy(position, thrown, seat);
    sum.add(depth == 1 ? best.worth : value_after(position, thrown, best.play, depth - 1, seat),
            probability);
    total += probability;
  }
  // The odds of the throws add up to 1 only roughly, and a certainty must stay one.
  return sum.divided_by(total);
}

Worth Expectimax::value_after(const Position& position, const Throw& thrown, const Play& play,
                              int depth, int seat) {
  if (evaluator_->rules().throws_again(position.mover, thrown)) {
    return value(play.after, depth, seat);
  }
  return value(play.after.swapped(), depth, 1 - seat).reversed();
}

RankedPlay Expectimax::greedy(const Position& position, const Throw& thrown, int seat) {
  const std::span<const Play> plays = candidates(position, thrown, seat);
  weigh(*evaluator_, position, thrown, plays, seat);
  const std::size_t best = best_index(worths_);
  return {plays[best], worths_[best]};
}

std::vector<RankedPlay> Expectimax::rank(const Position& position, const Throw& thrown) {
  const std::span<const Play> plays = generator_.generate(position, thrown);
  weigh(*evaluator_, position, thrown, plays, 0);
  std::vector<RankedPlay> ranked(plays.size());
  for (std::size_t index = 0; index < plays.size(); ++index) {
    ranked[index] = {plays[index], worths_[index]};
  }
  sort_by_equity(ranked);
  return ranked;
}

Play Expectimax::choose(const Position& position, const Throw& thrown, int depth) {
  if (depth == 0) {
    const std::span<const Play> plays = candidates(position, thrown, 0);
    if (plays.size() == 1) return plays.front();
    weigh(*evaluator_, position, thrown, plays, 0);
    return plays[best_index(worths_)];
  }
  std::vector<RankedPlay> ranked = rank(position, thrown);
  for (int deeper = 1; deeper <= depth; ++deeper) {
    const auto promising = std::span(ranked).first(count_promising(ranked));
    if (promising.size() == 1) break;
    for (RankedPlay& candidate : promising) {
      candidate = {candidate.play, value_after(position, thrown, candidate.play, deeper), deeper};
    }
    sort_by_equity(promising);
  }
  return ranked.front().play;
}

std::size_t count_promising(const std::vector<RankedPlay>& ranked) {
  // Deeper estimates are surer, so fewer plays survive them.
  const RankedPlay& best = ranked.front();
  const std::size_t most = best.depth == 0 ? 8 : 4;
  const double window = best.depth == 0 ? 0.16 : 0.08;
  std::size_t count = 1;
  while (count < std::min(most, ranked.size()) && ranked[count].depth == best.depth &&
         ranked[count].worth.equity >= best.worth.equity - window) {
    ++count;
  }
  return count;
}

}  // namespace kiansom::shuanglu
