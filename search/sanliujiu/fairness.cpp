#include "search/sanliujiu/fairness.h"

#include <algorithm>
#include <cmath>

#include "engine/common/error.h"
#include "search/sanliujiu/exact.h"

namespace kiansom::sanliujiu {
namespace {

// Of two independent estimates, whose intervals may be lopsided.
Estimate difference(const Estimate& a, const Estimate& b) {
  const double value = a.value - b.value;
  return {value, std::hypot(a.standard_error, b.standard_error),
          value - std::hypot(a.value - a.low, b.high - b.value),
          value + std::hypot(a.high - a.value, b.value - b.low)};
}

std::vector<Bias> split_biases(const Odds& odds, const std::optional<Odds>& evened) {
  const Estimate even_share = Estimate::exact(1.0 / static_cast<double>(odds.seats.size()));
  std::vector<Bias> biases;
  for (std::size_t seat = 0; seat < odds.seats.size(); ++seat) {
    const Estimate& win = odds.seats[seat].win();
    const Estimate& board = evened ? evened->seats[seat].win() : win;
    biases.push_back({difference(board, even_share), evened ? difference(win, board) : Estimate()});
  }
  return biases;
}

// Intervals of the wins that hold all at once. Wilson's interval for a larger z is the usual one
// for fewer games.
std::vector<Estimate> simultaneous_wins(const Odds& odds, int claims) {
  const double z = simultaneous_z(claims * static_cast<int>(odds.seats.size()));
  const double games = std::floor(static_cast<double>(odds.games) * std::pow(kZ95 / z, 2));
  std::vector<Estimate> wins;
  wins.reserve(odds.seats.size());
  for (const SeatOdds& seat : odds.seats) {
    wins.push_back(odds.exact ? seat.win()
                              : Estimate::proportion(seat.win().value * games,
                                                     static_cast<std::uint64_t>(games)));
  }
  return wins;
}

}  // namespace

bool same_chances(const Chances& first, const Chances& second) {
  return std::ranges::equal(first, second,
                            [](double a, double b) { return std::abs(a - b) < 1e-15; });
}

bool throws_are_even(const Rules& rules, const ThrowLaw& law) {
  if (phase_varies(rules)) return false;
  const Phase phase = phase_of(rules, start_position(rules));
  return same_chances(law(phase), evened_law(rules, law)(phase));
}

Fairness judge_fairness(const Odds& odds, int claims) {
  const auto [worst, best] = std::ranges::minmax_element(
      odds.seats, {}, [](const SeatOdds& seat) { return seat.win().value; });
  const std::vector<Estimate> wins = simultaneous_wins(odds, claims);
  const auto [least_low, most_low] = std::ranges::minmax(wins, {}, &Estimate::low);
  const auto [least_high, most_high] = std::ranges::minmax(wins, {}, &Estimate::high);
  // One seat's win is the other's loss, so their errors all but add.
  const Estimate gap{best->win().value - worst->win().value,
                     best->win().standard_error + worst->win().standard_error,
                     std::max(0.0, most_low.low - least_high.high), most_high.high - least_low.low};
  return {.verdict = judge_gap(gap),
          .gap = gap,
          .best_seat = static_cast<int>(best - odds.seats.begin()),
          .worst_seat = static_cast<int>(worst - odds.seats.begin())};
}

Fairness judge_fairness(const Odds& odds) { return judge_fairness(odds, 1); }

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
  result.fairness = judge_fairness(result.odds, query.claims);
  if (!query.splits_bias) return result;
  std::optional<Odds> evened;
  if (!throws_are_even(rules, law)) {
    // The split is a side result, so it gets a quarter of the games, with dice of their own.
    evened = measure(evened_law(rules, law),
                     {.games = result.odds.games / 4 + 1, .seed = ~query.sample.seed});
    if (control.stopped()) return result;
  }
  result.fairness->biases = split_biases(result.odds, evened);
  return result;
}

}  // namespace kiansom::sanliujiu
