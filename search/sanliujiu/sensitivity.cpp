#include "search/sanliujiu/sensitivity.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "engine/common/error.h"

namespace kiansom::sanliujiu {
namespace {

constexpr Estimate kUnknownGap = {0, 0, 0, 1};

// Cells on which no piece heeds another may be mapped in any way.
bool boards_match_after_a_turn(const Rules& rules) {
  const bool every_cell_counts = rules.has_fork(Fork::kAround) || rules.has_meeting(Meeting::kRide);
  std::map<CellId, CellId> image;
  std::map<CellId, CellId> origin;
  const auto matches = [&](Step own, const Step& next) {
    const CellId cell = std::exchange(own.cell, next.cell);
    const CellRule& rule = rules.cells[cell].rule;
    if (own != next) return false;
    if (!own.on_board) return true;
    if (rule != rules.cells[next.cell].rule) return false;
    if (rule.meeting == Meeting::kShare && !every_cell_counts) return true;
    return image.emplace(cell, next.cell).first->second == next.cell &&
           origin.emplace(next.cell, cell).first->second == cell;
  };
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    const Seat& own = rules.seats[seat];
    const Seat& next = rules.seats[(seat + 1) % rules.seat_count()];
    if (own.start != next.start || !std::ranges::equal(own.route, next.route, matches))
      return false;
  }
  return true;
}

// A game from its start, by the habits of a query about another reading of it.
struct Trial {
  Trial(const Rules& game, const Rules& asked_about, OddsQuery asked, int claims)
      : rules(&game), query(std::move(asked)) {
    const Hold at_random = parse_habits(asked_about).front();
    Habits habits = parse_habits(game);
    for (std::size_t seat = 0; seat < std::min(habits.size(), query.habits.size()); ++seat) {
      if (query.habits[seat] == at_random) continue;
      habits[seat] = within_hand(query.habits[seat], game.hand);
    }
    query.start = start_position(game);
    query.habits = std::move(habits);
    query.claims *= claims;
    query.splits_bias = false;
  }

  [[nodiscard]] ThrowLaw law() const { return habit_law(*rules, query.habits); }

  // Then the two have the same odds, as when groups that come up equally often change seats.
  [[nodiscard]] bool plays_like(const Trial& other) const {
    const Rules& twin = *other.rules;
    const auto same_seat = [](const Seat& a, const Seat& b) {
      return a.start == b.start && a.route == b.route;
    };
    return !phase_varies(*rules) && !phase_varies(twin) && rules->outcomes == twin.outcomes &&
           rules->pieces == twin.pieces && rules->ranks == twin.ranks &&
           std::ranges::equal(rules->seats, twin.seats, same_seat) &&
           std::ranges::equal(rules->cells, twin.cells, {}, &Cell::rule, &Cell::rule) &&
           same_chances(law()(phase_of(*rules, query.start)),
                        other.law()(phase_of(twin, other.query.start)));
  }

  [[nodiscard]] Odds measure(const Control& control) const {
    return assess(*rules, query, control).odds;
  }

  [[nodiscard]] Estimate gap_in(const Odds& odds) const {
    return is_symmetric(*rules, law()) ? Estimate::exact(0)
                                       : judge_fairness(odds, query.claims).gap;
  }

  const Rules* rules;
  OddsQuery query;
};

// The readings that symmetry settles have their gaps, and the rest are unknown.
Robustness before_measuring(const Trial& usual, const Estimate& gap,
                            std::span<const OtherReading> readings) {
  const bool symmetric = is_symmetric(*usual.rules, usual.law());
  Robustness robustness{symmetric ? Estimate::exact(0) : gap, symmetric};
  for (const auto& [reading, rules] : readings) {
    const Trial trial(rules, *usual.rules, usual.query, 1);
    Estimate known = trial.plays_like(usual) ? robustness.gap : kUnknownGap;
    if (is_symmetric(rules, trial.law())) known = Estimate::exact(0);
    robustness.readings.push_back({reading.name, reading.about, known});
  }
  return robustness;
}

struct Effort {
  std::size_t states = 0;  // a game with no more is solved
  std::uint64_t games = 0;
  std::size_t readings = 0;  // the most that get this effort
};

// Habits that can end the game itself may be stuck under a reading, which then stays open.
Estimate quick_gap(Trial trial, const Effort& effort, const Control& control) {
  trial.query.method = Method::kExactIfItFits;
  trial.query.max_states = effort.states;
  trial.query.sample = {.games = effort.games, .seed = trial.query.sample.seed};
  try {
    return trial.gap_in(trial.measure(control));
  } catch (const InputError&) {
    return kUnknownGap;
  }
}

}  // namespace

bool is_symmetric(const Rules& rules, const ThrowLaw& law) {
  return throws_are_even(rules, law) && boards_match_after_a_turn(rules);
}

Sensitivity measure_readings(const Rules& rules, std::span<const OtherReading> readings,
                             const OddsQuery& query, const Control& control) {
  const int claims = static_cast<int>(readings.size()) + 1;
  const Trial usual(rules, rules, query, claims);
  control.report(phrase("trying the readings"), 0, claims);
  Sensitivity result{usual.measure(control.part())};
  result.robustness = before_measuring(usual, usual.gap_in(result.odds), readings);
  for (std::size_t i = 0; i < readings.size() && !control.stopped(); ++i) {
    control.report(phrase("trying the readings"), static_cast<double>(i + 1), claims);
    const Trial trial(readings[i].rules, rules, query, claims);
    try {
      Odds odds = trial.plays_like(usual) ? result.odds : trial.measure(control.part());
      if (odds.interrupted) break;
      result.robustness.readings[i].gap = trial.gap_in(odds);
      result.readings.push_back(std::move(odds));
    } catch (const InputError& error) {
      throw InputError(within(readings[i].reading.name, error.message()));
    }
  }
  return result;
}

Robustness screen_readings(const Rules& rules, const Estimate& gap,
                           std::span<const OtherReading> readings, const OddsQuery& query,
                           const Control& control) {
  std::vector<Effort> efforts = {{15'000, 5'000, 16}, {150'000, 40'000, 2}};
  if (query.method == Method::kExactIfItFits)
    efforts.push_back({query.max_states, query.sample.games, 3});
  Robustness robustness = before_measuring({rules, rules, query, 1}, gap, readings);
  if (judge_gap(robustness.gap) == Verdict::kUnclear) return robustness;
  const int claims = static_cast<int>(efforts.size() * readings.size());
  for (const Effort& effort : efforts) {
    std::vector<ReadingGap> open = robustness.readings_with(Survival::kOpen);
    open.resize(std::min(open.size(), effort.readings));
    for (const ReadingGap& next : open) {
      if (control.stopped() || robustness.survival() == Survival::kOverturned) return robustness;
      const auto entry = std::ranges::find(robustness.readings, next.name, &ReadingGap::name);
      const Rules& other = readings[entry - robustness.readings.begin()].rules;
      entry->gap = quick_gap({other, rules, query, claims}, effort, control.part());
    }
  }
  return robustness;
}

}  // namespace kiansom::sanliujiu
