#include "search/sanliujiu/fairness.h"

#include <algorithm>
#include <cmath>

#include "engine/common/error.h"
#include "search/sanliujiu/exact.h"

namespace kiansom::sanliujiu {
namespace {

bool throws_are_even(const Rules& rules, const Position& start, const ThrowLaw& law) {
  if (phase_varies(rules)) return false;
  const Phase phase = phase_of(rules, start);
  return std::ranges::equal(law(phase), evened_law(rules, law)(phase),
                            [](double a, double b) { return std::abs(a - b) < 1e-15; });
}

std::vector<Bias> split_biases(const Odds& odds, const std::optional<Odds>& evened) {
  const double even_share = 1.0 / static_cast<double>(odds.seats.size());
  std::vector<Bias> biases;
  for (std::size_t seat = 0; seat < odds.seats.size(); ++seat) {
    const Estimate& win = odds.seats[seat].win();
    const Estimate& board = evened ? evened->seats[seat].win() : win;
    const double error = evened ? std::hypot(win.standard_error, board.standard_error) : 0;
    biases.push_back({Estimate::normal(board.value - even_share, board.standard_error),
                      Estimate::normal(win.value - board.value, error)});
  }
  return biases;
}

}  // namespace

Fairness judge_fairness(const Odds& odds) {
  const auto [worst, best] = std::ranges::minmax_element(
      odds.seats, {}, [](const SeatOdds& seat) { return seat.win().value; });
  const double gap = best->win().value - worst->win().value;
  // One seat's win is the other's loss, so their errors all but add.
  const double error = (best->win().margin() + worst->win().margin()) / kZ95;
  Fairness fairness{.gap = Estimate::normal(gap, error),
                    .best_seat = static_cast<int>(best - odds.seats.begin()),
                    .worst_seat = static_cast<int>(worst - odds.seats.begin())};
  if (fairness.gap.high <= kFairGap) {
    fairness.verdict = Verdict::kFair;
  } else if (fairness.gap.low > kFairGap) {
    fairness.verdict = gap > kUnfairGap ? Verdict::kUnfair : Verdict::kSlightlyUnfair;
  }
  return fairness;
}

Assessment assess(const Rules& rules, const OddsQuery& query, const Control& control) {
  bool exact = query.method != Method::kSimulation;
  const std::optional<Graph> graph =
      exact ? Graph::explore(rules, query.start, query.max_states, control)
            : graph_for_sample(rules, query.start, query.sample, control);
  if (!graph && query.method == Method::kExact && !control.stopped()) {
    throw bad_input("{game} is too large to solve exactly: {size}; {next_step}", rules.about.id,
                    size_words(rules, query.start, query.max_states), Message(NextStep::kSimulate));
  }
  exact = exact && graph;
  const auto measure = [&](const ThrowLaw& law, const Sample& sample) {
    if (exact) {
      Odds odds = solve_odds(*graph, law, control);
      if (!odds.interrupted) return odds;
    }
    return graph ? simulate_odds(*graph, law, sample, control)
                 : simulate_odds(rules, query.start, law, sample, control);
  };

  const ThrowLaw law = habit_law(rules, query.habits);
  Assessment result{measure(law, query.sample)};
  if (query.start != start_position(rules)) return result;
  result.fairness = judge_fairness(result.odds);
  std::optional<Odds> evened;
  if (!throws_are_even(rules, query.start, law)) {
    // The split is a side result, so it gets a quarter of the games, with dice of their own.
    evened = measure(evened_law(rules, law),
                     {.games = result.odds.games / 4 + 1, .seed = ~query.sample.seed});
    if (control.stopped()) return result;
  }
  result.fairness->biases = split_biases(result.odds, evened);
  return result;
}

}  // namespace kiansom::sanliujiu
