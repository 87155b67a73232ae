#include "search/sanliujiu/stage_game.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "search/sanliujiu/habits.h"

namespace kiansom::sanliujiu {
namespace {

constexpr double kMaxJointPlans = 70'000;  // beyond this a throw takes too long to solve
constexpr double kStandstill = std::numeric_limits<double>::infinity();

// Returns the most that any seat gains by deviating. Plans that gain more than `tolerance` are
// added to `candidates` with no weight.
double add_best_replies(PlanBook& book, const Phase& phase, const Stakes& stakes,
                        const Profile& profile, double tolerance, Profile& candidates) {
  const Chances chances = chances_of(book, phase, profile);
  double regret = 0;
  for (int seat = 0; seat < book.rules().seat_count(); ++seat) {
    const std::optional<double> worth = mean_worth(chances, stakes[seat]);
    const double level = worth.value_or(-1);
    const Replies replies(book, phase, profile, seat);
    const double best = replies.best_worth(stakes[seat], level);
    regret = std::max(regret, worth ? best - level : kStandstill);
    if (best - level <= tolerance) continue;
    const PlanId plan =
        book.add(*replies.best_plan(stakes[seat], std::max(level, best - tolerance / 2)));
    if (std::ranges::count(shares_of(candidates, seat), plan, &Share::plan) == 0) {
      candidates.insert(std::ranges::upper_bound(candidates, seat, {}, &Share::seat),
                        {seat, plan, 0});
    }
  }
  return regret;
}

// Drops the plans that are hardly used.
Profile tidied(Profile profile) {
  std::erase_if(profile, [](const Share& share) { return share.weight < 1e-7; });
  std::array<double, kMaxSeats> sums{};
  for (const Share& share : profile) sums[share.seat] += share.weight;
  for (Share& share : profile) share.weight /= sums[share.seat];
  return profile;
}

double joint_plans(const Profile& profile) {
  double count = 1;
  for (int seat = 0; seat <= profile.back().seat; ++seat) {
    count *= static_cast<double>(shares_of(profile, seat).size());
  }
  return count;
}

// Even weights on every plan; where calls are heard there are too many, so on the natural ones.
Profile widest_profile(PlanBook& book, const Phase& phase) {
  const Rules& rules = book.rules();
  if (rules.throw_kind != ThrowKind::kGuess) return habit_profile(book, phase, parse_habits(rules));
  Profile profile;
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    const double weight = 1.0 / (phase.hands[seat] + 1) / (rules.highest_total() + 1);
    for (int hand = 0; hand <= phase.hands[seat]; ++hand) {
      for (int guess = 0; guess <= rules.highest_total(); ++guess) {
        profile.push_back({seat, book.add({hand, {static_cast<std::uint8_t>(guess)}}), weight});
      }
    }
  }
  return profile;
}

// Solves the game among a few plans, adds the best replies to that, and solves again.
class ThrowSolver {
 public:
  ThrowSolver(PlanBook& book, const Phase& phase, const Stakes& stakes, double tolerance,
              const Control& control)
      : book_(book), phase_(phase), stakes_(stakes), tolerance_(tolerance), control_(control) {}

  // Solved, or stopped with something to show.
  [[nodiscard]] bool done() const {
    return least_regret_ <= tolerance_ || (!best_.empty() && control_.stopped());
  }
  [[nodiscard]] const Profile& best() const { return best_; }

  // When the local method fails it follows the path instead, at most `traces` times.
  void grow(Profile working, int traces) {
    constexpr int kMaxRounds = 20;
    offer(working);
    for (int round = 0; round < kMaxRounds && !done() && joint_plans(working) <= kMaxJointPlans;
         ++round) {
      const bool settled = settle_weights(book_, phase_, stakes_, working);
      if (!settled && traces-- > 0) trace_weights(book_, phase_, stakes_, working, control_);
      if (!offer(working) || (!settled && traces < -1)) return;
    }
  }

  void trace_widest() {
    Profile widest = widest_profile(book_, phase_);
    if (joint_plans(widest) > kMaxJointPlans) return;
    trace_weights(book_, phase_, stakes_, widest, control_);
    grow(tidied(widest), 0);
  }

 private:
  // Keeps the profile if it is the best yet. Returns whether a new reply was added to it.
  bool offer(Profile& working) {
    Profile profile = tidied(working);
    const std::size_t known = working.size();
    const double regret = add_best_replies(book_, phase_, stakes_, profile, tolerance_, working);
    if (regret < least_regret_ || best_.empty()) {
      least_regret_ = regret;
      best_ = std::move(profile);
    }
    return working.size() > known;
  }

  PlanBook& book_;
  const Phase& phase_;
  const Stakes& stakes_;
  double tolerance_;
  const Control& control_;
  Profile best_;
  double least_regret_ = kStandstill;
};

// The largest share of the moves that a seat can give to one outcome.
double largest_share(const Replies& replies, std::size_t outcomes, std::size_t outcome) {
  Worths worths(outcomes, 0.0);
  worths[0].reset();
  worths[outcome] = 1;
  return replies.best_worth(worths, 0);
}

bool is_neutral(const PlanBook& book, const Phase& phase, const Profile& profile) {
  const std::vector<Outcome>& outcomes = book.rules().outcomes;
  const Chances chances = chances_of(book, phase, profile);
  const double moving = std::reduce(chances.begin() + 1, chances.end());
  for (int seat = 0; seat < book.rules().seat_count() && moving > 0; ++seat) {
    const Replies replies(book, phase, profile, seat);
    bool can_steer = false;
    bool can_move = false;
    for (std::size_t i = 1; i < outcomes.size(); ++i) {
      const double share = largest_share(replies, outcomes.size(), i);
      can_steer |= share > chances[i] / moving + 1e-12;
      can_move |=
          share > 0 && (outcomes[i].seat == seat || outcomes[i].seat == Outcome::kEverybody);
    }
    // A seat that is shut out now might not be in another phase.
    if (can_steer && (can_move || phase_varies(book.rules()))) return false;
  }
  return moving > 0;
}

Hold even_hold(const Rules& rules, int first, int length) {
  Hold hold(rules.hand + 1);
  std::fill_n(hold.begin() + first, length, 1);
  return hold;
}

// Each seat hides evenly over a run of hands, which starts at 1 rather than 0 where it can.
std::vector<Habits> common_runs(const Rules& rules, const Phase& phase) {
  std::vector<Habits> candidates;
  for (int length = 2; length <= rules.hand + 1; ++length) {
    for (const int lowest : {1, 0}) {
      Habits& habits = candidates.emplace_back();
      for (int seat = 0; seat < rules.seat_count(); ++seat) {
        habits.push_back(
            even_hold(rules, std::clamp(phase.hands[seat] + 1 - length, 0, lowest), length));
      }
    }
  }
  return candidates;
}

// All seats but one always hide the same number, which may keep that one from every total it owns.
std::vector<Habits> lone_runs(const Rules& rules) {
  std::vector<Habits> candidates;
  const int length = rules.seat_count() - 1;  // one hand for each of the seats that can move
  for (int lone = 0; lone < rules.seat_count(); ++lone) {
    for (int first = 0; first + length <= rules.hand + 1; ++first) {
      for (int hand = 0; hand <= rules.hand; ++hand) {
        candidates.emplace_back(rules.seat_count(), even_hold(rules, hand, 1))[lone] =
            even_hold(rules, first, length);
      }
    }
  }
  return candidates;
}

}  // namespace

Profile solve_throw(PlanBook& book, const Phase& phase, const Stakes& stakes,
                    std::span<const Profile* const> starts, double tolerance,
                    const Control& control) {
  ThrowSolver solver(book, phase, stakes, tolerance, control);
  for (const Profile* start : starts) {
    if (!solver.done()) solver.grow(*start, 0);
  }
  // With few of the guesses at hand, the path tends to end where equal guesses void every throw.
  if (!solver.done() && book.rules().throw_kind != ThrowKind::kGuess)
    solver.grow(solver.best(), 10);
  if (!solver.done()) solver.trace_widest();
  return solver.best();
}

Stakes own_steps_stakes(const Rules& rules) {
  Stakes stakes(rules.seat_count());
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    for (const Outcome& outcome : rules.outcomes) {
      std::optional<double>& worth = stakes[seat].emplace_back();
      if (outcome.seat == Outcome::kEverybody) worth = 1.0 / rules.seat_count();
      if (outcome.seat >= 0) worth = outcome.seat == seat ? outcome.steps : 0;
    }
  }
  return stakes;
}

std::optional<Profile> neutral_profile(PlanBook& book, const Phase& phase) {
  const Rules& rules = book.rules();
  std::vector<Habits> candidates = common_runs(rules, phase);
  if (rules.throw_kind == ThrowKind::kGroups && !phase_varies(rules)) {
    std::ranges::move(lone_runs(rules), std::back_inserter(candidates));
  }
  for (const Habits& habits : candidates) {
    Profile profile = habit_profile(book, phase, habits);
    if (is_neutral(book, phase, profile)) return profile;
  }
  return std::nullopt;
}

Profile steady_profile(PlanBook& book, const Phase& phase, const Control& control) {
  if (std::optional<Profile> neutral = neutral_profile(book, phase)) return *neutral;
  const Stakes stakes = own_steps_stakes(book.rules());
  ThrowSolver solver(book, phase, stakes, 1e-7, control);
  solver.trace_widest();
  if (!solver.done()) solver.grow(habit_profile(book, phase, parse_habits(book.rules())), 10);
  return solver.best();
}

}  // namespace kiansom::sanliujiu
