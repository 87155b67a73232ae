#include "search/sanliujiu/balance.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/common/error.h"
#include "search/sanliujiu/exact.h"

namespace kiansom::sanliujiu {
namespace {

// Unlike the gap, this falls when only one of two lagging seats is helped.
double unevenness(const Odds& odds) {
  double sum = 0;
  for (const SeatOdds& seat : odds.seats) {
    sum += std::pow(seat.win().value - 1.0 / static_cast<double>(odds.seats.size()), 2);
  }
  return std::sqrt(sum);
}

std::vector<Change> group_changes(const Rules& rules, const Fairness& fairness) {
  std::vector<Change> changes;
  if (rules.throw_kind != ThrowKind::kGroups) return changes;
  int highest =
      std::min(rules.highest_total(), rules.rethrow_above.value_or(rules.highest_total()));
  if (rules.modulus != 0) highest = std::min(highest, rules.modulus - 1);
  for (int total = rules.steps_by_total ? 1 : 0; total <= highest; ++total) {
    const std::optional<int> owner = rules.owner_of(total);
    if (owner == fairness.worst_seat || (owner && rules.seats[*owner].totals.size() == 1)) continue;
    changes.emplace_back(GiveTotal{total, fairness.worst_seat});
    if (owner == fairness.best_seat) changes.emplace_back(GiveTotal{total, std::nullopt});
  }
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    if (seat != fairness.worst_seat) changes.emplace_back(SwapGroups{fairness.worst_seat, seat});
  }
  return changes;
}

// Exact if the game has at most `max_states` positions, or else from the sample.
Odds odds_by_habits(const Rules& rules, const Habits& habits, std::size_t max_states,
                    double tolerance, const Sample& sample, const Control& control) {
  const Position start = start_position(rules);
  const ThrowLaw law = habit_law(rules, habits);
  const std::optional<Graph> graph = Graph::explore(rules, start, max_states, control);
  return graph ? solve_odds(*graph, law, control, tolerance)
               : simulate_odds(rules, start, law, sample, control);
}

// Good enough to rank changes. Nothing when stopped, or if play can get stuck.
std::optional<Odds> quick_odds(const Rules& rules, const Habits& habits, std::uint64_t seed,
                               const Control& control) {
  constexpr std::size_t kQuickStates = 150'000;
  constexpr double kTolerance = 1e-7;
  if (control.stopped()) return std::nullopt;
  try {
    return odds_by_habits(rules, habits, kQuickStates, kTolerance, {.games = 40'000, .seed = seed},
                          control);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::optional<Change> best_change(const Rules& rules, const Habits& habits, const Odds& odds,
                                  std::uint64_t seed, const Control& control) {
  std::optional<Change> best;
  double least_unevenness = std::numeric_limits<double>::infinity();
  const auto offer = [&](const Change& change) {
    std::optional<Odds> after = quick_odds(changed_rules(rules, change), habits, seed, control);
    // Of two changes that do equally well the earlier, which is the simpler, is kept.
    if (after && unevenness(*after) < least_unevenness - 1e-6) {
      best = change;
      least_unevenness = unevenness(*after);
    }
    return after;
  };
  const Fairness fairness = judge_fairness(odds);
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    if (seat == fairness.best_seat) continue;
    const std::vector<Step>& route = rules.seats[seat].route;
    const auto lags = [&](const Odds& now) {
      return now.seats[seat].win().value < now.seats[fairness.best_seat].win().value;
    };
    // A start may not lie past a fork, where it would favour one way.
    for (int step = rules.seats[seat].start + 1; route[step - 1].ways == 1 && route[step].on_board;
         ++step) {
      const std::optional<Odds> after = offer(MoveStart{seat, step});
      if (!after || !lags(*after)) break;
    }
  }
  for (const Change& change : group_changes(rules, fairness)) offer(change);
  return best;
}

}  // namespace

Rules changed_rules(Rules rules, const Change& change) {
  if (const auto* move = std::get_if<MoveStart>(&change)) {
    rules.seats[move->seat].start = move->step;
  } else if (const auto* gift = std::get_if<GiveTotal>(&change)) {
    for (Seat& seat : rules.seats) std::erase(seat.totals, gift->total);
    if (gift->seat) rules.seats[*gift->seat].totals.push_back(gift->total);
  } else {
    const auto& swap = std::get<SwapGroups>(change);
    rules.seats[swap.seat].totals.swap(rules.seats[swap.other].totals);
  }
  index_outcomes(rules);
  return rules;
}

std::vector<Remedy> suggest_balance(const Rules& rules, const Habits& habits, const Odds& odds,
                                    std::uint64_t seed, const Control& control) {
  constexpr std::size_t kMaxChanges = 3;
  constexpr double kWorthwhile = 0.9;  // a change must leave at most this share of the unevenness
  std::vector<Remedy> remedies;
  Rules current = rules;
  Odds before = odds;
  while (remedies.size() < kMaxChanges && judge_fairness(before).gap.low > kFairGap) {
    const std::optional<Change> change = best_change(current, habits, before, seed, control);
    if (!change || control.stopped()) break;
    current = changed_rules(current, *change);
    // Measured afresh: the best of many short simulations looks better than it is.
    const Odds after = odds_by_habits(current, habits, kDefaultMaxStates, kExactTolerance,
                                      {.games = 1'000'000, .seed = ~seed}, control);
    if (after.interrupted || unevenness(after) > kWorthwhile * unevenness(before)) break;
    remedies.push_back({*change, after});
    before = after;
  }
  return remedies;
}

}  // namespace kiansom::sanliujiu
