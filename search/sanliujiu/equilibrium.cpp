#include "search/sanliujiu/equilibrium.h"

#include <algorithm>
#include <utility>

#include "engine/common/error.h"
#include "search/sanliujiu/stage_game.h"
#include "search/sanliujiu/values.h"

namespace kiansom::sanliujiu {
namespace {

// What a seat may gain in one position. A game passes through some hundred of them.
constexpr double kThrowTolerance = 3e-7;

// A way to play a throw, with what is needed to test it quickly against any stakes.
struct KnownPlay {
  KnownPlay(const PlanBook& book, const Phase& phase, std::shared_ptr<const ThrowPlay> known)
      : play(std::move(known)) {
    for (int seat = 0; seat < book.rules().seat_count(); ++seat) {
      replies.emplace_back(book, phase, play->profile, seat);
    }
  }

  // The most that a seat gains by deviating, or anything from `enough` up if it is that much.
  [[nodiscard]] double regret(const Stakes& stakes, double enough) const {
    double most = 0;
    for (std::size_t seat = 0; seat < stakes.size() && most < enough; ++seat) {
      const std::optional<double> worth = mean_worth(play->chances, stakes[seat]);
      most = worth ? std::max(most, replies[seat].best_worth(stakes[seat], *worth) - *worth) : 1;
    }
    return most;
  }

  std::shared_ptr<const ThrowPlay> play;
  std::vector<Replies> replies;
};

// A phase's steady play, then those that have served lately. One of them often fits the next
// position as it is, and otherwise the nearest is a good place to start.
using Repertoire = std::vector<KnownPlay>;

class EquilibriumSearch {
 public:
  // This and `run` throw Stopped if no play could be measured.
  EquilibriumSearch(const Graph& graph, double seconds, const Control& control)
      : graph_(graph),
        control_(control),
        searching_(control.for_at_most(std::min(seconds, kUnlimitedSeconds))),
        book_(graph.rules()),
        policy_(graph, book_,
                [&](const Phase& phase) {
                  throw_if_stopped(measuring());
                  return steady_profile(book_, phase, control_);
                }),
        repertoires_(graph.phases().size()),
        stakes_(graph.rules().seat_count()) {
    for (int seat = 0; seat < graph.rules().seat_count(); ++seat) {
      values_.emplace_back(graph, policy_, seat, measuring());
    }
    for (std::size_t state = 0; state < graph.size(); ++state) {
      Repertoire& repertoire = repertoires_[graph.phase(state)];
      if (!repertoire.empty()) continue;
      throw_if_stopped(measuring());
      repertoire.emplace_back(book_, phase(state), policy_.plays[state]);
    }
  }

  Equilibrium run() {
    constexpr int kMaxRounds = 200;
    constexpr int kRoundsBetweenMeasures = 4;
    Equilibrium result{.steady = measure()};
    result.best = result.steady;
    // With cycles the first values are rough, so the first rounds need not be exact.
    if (graph_.has_cycles()) tolerance_ = 3e-3;
    for (int round = 1; round <= kMaxRounds && result.best.exploitability > 1e-9; ++round) {
      tolerance_ = std::max(kThrowTolerance, tolerance_ / 3);
      const bool changed = improve() || tolerance_ > kThrowTolerance;
      const bool last = !changed || !graph_.has_cycles() || cut_short_;
      const bool due = tolerance_ == kThrowTolerance && round % kRoundsBetweenMeasures == 0;
      try {
        if (last || due) keep_if_better(result);
        for (Values& values : values_) {
          if (!last && !due) values.follow_policy(measuring());
        }
      } catch (const InputError&) {
        // Rough play can go round in circles; the next round starts from these values.
      } catch (const Stopped&) {
        cut_short_ = true;
        break;
      }
      if (last || result.best.exploitability < kExploitabilityAim / 4) break;
    }
    result.cut_short = cut_short_;
    return result;
  }

 private:
  [[nodiscard]] bool is_steady(std::size_t state) const {
    return policy_.plays[state] == repertoires_[graph_.phase(state)].front().play;
  }

  [[nodiscard]] const Phase& phase(std::size_t state) const {
    return graph_.phases()[graph_.phase(state)];
  }

  // What has been found is worth nothing unmeasured, so measuring outlasts a stop by a moment.
  const Control& measuring() {
    constexpr double kLastSeconds = 0.4;
    if (!overtime_ && control_.stopped()) {
      overtime_ = Control{.threads = control_.threads}.for_at_most(kLastSeconds);
    }
    return overtime_ ? *overtime_ : control_;
  }

  JointPlay measure() {
    control_.report(phrase("measuring exploitability"), 0, 0);
    JointPlay joint{.seats = std::vector<SeatPlay>(values_.size())};
    const Profile& first = policy_.plays[graph_.start()]->profile;
    const Control& control = measuring();
    parallel_for(control, graph_.rules().seat_count(), [&](int seat) {
      values_[seat].follow_policy(control);
      Values reply = values_[seat];
      reply.reply_best(book_, control);
      SeatPlay& play = joint.seats[seat];
      play = {.hold = hold_in(book_, first, seat), .win = values_[seat].at_start()};
      play.best_reply_gain = reply.at_start() - play.win;
      for (const Share& share : shares_of(first, seat)) {
        play.plans.push_back({book_[share.plan], share.weight});
      }
    });
    joint.exploitability =
        std::ranges::max(joint.seats, {}, &SeatPlay::best_reply_gain).best_reply_gain;
    return joint;
  }

  void keep_if_better(Equilibrium& result) {
    JointPlay joint = measure();
    if (joint.exploitability >= result.best.exploitability) return;
    result.best = std::move(joint);
    result.adapts_choices =
        std::ranges::any_of(policy_.picks, [](auto pick) { return pick.has_value(); });
    result.adapted_states = 0;
    for (std::size_t state = 0; state < graph_.size(); ++state) {
      if (!is_steady(state)) ++result.adapted_states;
    }
  }

  // One sweep, or as much as there is time for. Returns whether any play or value may have changed.
  bool improve() {
    try {
      return sweep();
    } catch (const Stopped&) {
      cut_short_ = true;
      return true;
    }
  }

  bool sweep() {
    constexpr std::size_t kStatesBetweenReports = 16;
    bool changed = false;
    for (std::size_t done = 0; done < graph_.size(); ++done) {
      check_stop_();
      if (done % kStatesBetweenReports == 0) {
        throw_if_stopped(searching_);
        control_.report(phrase("searching for an equilibrium"), static_cast<double>(done),
                        static_cast<double>(graph_.size()));
      }
      const std::size_t state = graph_.size() - 1 - done;
      for (const Link link : graph_.links(state)) changed |= improve_choices(link);
      for (std::size_t seat = 0; seat < values_.size(); ++seat) {
        values_[seat].fill_worths(state, stakes_[seat]);
      }
      changed |= improve_throw(state);
      for (std::size_t seat = 0; seat < values_.size(); ++seat) {
        changed |= values_[seat].back_up(state, stakes_[seat]) > kThrowTolerance / 100;
      }
    }
    return changed;
  }

  bool improve_choices(Link link) {
    if (!link.is_branch()) return false;
    const Branch& branch = graph_.branches()[link.index()];
    const std::span<const Link> links = graph_.links(branch);
    bool changed = false;
    for (const Link next : links) changed |= improve_choices(next);
    if (branch.seat == Choice::kChance) return changed;
    const Values& values = values_[branch.seat];
    const auto best =
        std::ranges::max_element(links, {}, [&](Link next) { return values.of(next); });
    if (values.of(*best) <= values.of(link) + kThrowTolerance / 100) return changed;
    policy_.picks[link.index()] = static_cast<std::uint8_t>(best - links.begin());
    return true;
  }

  bool improve_throw(std::size_t state) {
    constexpr std::size_t kStarts = 3;
    Repertoire& repertoire = repertoires_[graph_.phase(state)];
    std::shared_ptr<const ThrowPlay>& play = policy_.plays[state];
    std::vector<const Profile*> starts;
    // On a later round it keeps to the same equilibrium, so that rounds settle.
    if (!is_steady(state)) {
      if (KnownPlay(book_, phase(state), play).regret(stakes_, 1) <= tolerance_) return false;
      starts.push_back(&play->profile);
    }
    const auto adopt = [&](Repertoire::iterator known) {
      const bool changed = std::exchange(play, known->play) != known->play;
      if (known != repertoire.begin()) std::rotate(repertoire.begin() + 1, known, known + 1);
      return changed;
    };
    std::vector<std::pair<double, const Profile*>> near;
    for (auto known = repertoire.begin(); known != repertoire.end(); ++known) {
      check_stop_();
      const double regret = known->regret(stakes_, near.size() < kStarts ? 1 : near.back().first);
      if (regret <= tolerance_) return adopt(known);
      const auto place =
          std::ranges::upper_bound(near, regret, {}, &decltype(near)::value_type::first);
      near.insert(place, {regret, &known->play->profile});
      near.resize(std::min(near.size(), kStarts));
    }
    for (const auto& ranked : near) starts.push_back(ranked.second);
    Profile profile = solve_throw(book_, phase(state), stakes_, starts, tolerance_, searching_);
    throw_if_stopped(searching_);
    if (repertoire.size() == repertoire_size_) repertoire.pop_back();
    repertoire.emplace_back(book_, phase(state),
                            make_play(book_, phase(state), std::move(profile)));
    return adopt(repertoire.end() - 1);
  }

  const Graph& graph_;
  const Control& control_;
  Control searching_;
  std::optional<Control> overtime_;
  StopCheck check_stop_{searching_, graph_.rules().has_guesses() ? 1 : 1024};
  PlanBook book_;
  Policy policy_;
  std::vector<Values> values_;           // by seat
  std::vector<Repertoire> repertoires_;  // by phase
  Stakes stakes_;                        // of the state in hand
  // A throw with guesses is slow to solve, so more of those are remembered.
  std::size_t repertoire_size_ = graph_.rules().has_guesses() ? 300 : 12;
  double tolerance_ = kThrowTolerance;
  bool cut_short_ = false;
};

}  // namespace

Equilibrium find_equilibrium(const Graph& graph, double seconds, const Control& control) {
  std::optional<Equilibrium> found = equilibrium_until_stopped(graph, seconds, control);
  return found ? *std::move(found)
               : EquilibriumSearch(graph, 0, {.threads = control.threads}).run();
}

std::optional<Equilibrium> equilibrium_until_stopped(const Graph& graph, double seconds,
                                                     const Control& control) {
  try {
    return EquilibriumSearch(graph, seconds, control).run();
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

}  // namespace kiansom::sanliujiu
