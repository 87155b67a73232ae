#include "search/shuanglu/race_solver.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "engine/common/error.h"
#include "search/shuanglu/race_graph.h"

namespace kiansom::shuanglu {
namespace {

using RaceGraphs = std::array<RaceGraph, 2>;  // by seat
using RaceState = RaceGraph::State;

constexpr std::size_t kMaxStatePairs = 2'000'000;  // 64 MB, and as much again for sweeps
constexpr std::size_t kMaxTwoSidedWork = 1'000'000'000;

// What the two solvers share. Their own values count only the stakes that are still to be won.
class AimedSolver : public RaceSolver {
 public:
  AimedSolver(const Rules& rules, Aim aim) : rules_(&rules), aim_(std::move(aim)) {
    for (const int seat : {0, 1}) {
      for (const Margin margin : {Margin::kPlain, Margin::kSweep, Margin::kTrapped}) {
        victories_[seat][static_cast<int>(margin)] =
            aim_.of({1, margin, stakes_for(rules.stakes, margin)}, seat);
      }
    }
  }

  [[nodiscard]] Worth worth(const Position& position, int seat) const final {
    if (const auto outcome = outcome_of(*rules_, position)) return aim_.of(*outcome, seat);
    // A certainty must not be a rounding error short of one, or past it.
    const auto rounded = [](double value) { return std::round(value * 1e10) / 1e10; };
    Worth odds = value(position, seat);
    odds.win = rounded(odds.win);
    odds.loss = 1 - odds.win;
    odds.equity = rounded(odds.equity) + position.mover.stakes - position.other.stakes;
    return with_nested_chances(odds);
  }

 protected:
  [[nodiscard]] const Stakes& stakes() const { return rules_->stakes; }
  // By Margin.
  [[nodiscard]] const std::array<Worth, 3>& victories(int seat) const { return victories_[seat]; }

 private:
  [[nodiscard]] virtual Worth value(const Position& position, int seat) const = 0;

  const Rules* rules_;
  Aim aim_;
  std::array<std::array<Worth, 3>, 2> victories_;
};

class TwoSidedSolver final : public AimedSolver {
 public:
  TwoSidedSolver(const Rules& rules, RaceGraphs graphs, const Aim& aim, const Control& control)
      : AimedSolver(rules, aim),
        graphs_(std::move(graphs)),
        values_(graphs_[0].size() * graphs_[1].size()) {
    if (graphs_[0].margin(0) != Margin::kPlain || graphs_[1].margin(0) != Margin::kPlain) {
      sweeps_.resize(values_.size());
    }
    for (const RaceState a : graphs_[0].nearest_first()) {
      give_up_if_stopped(control);
      for (const RaceState b : graphs_[1].nearest_first()) {
        if (!graphs_[0].finished(a) && !graphs_[1].finished(b)) solve_pair(a, b);
      }
    }
  }

  [[nodiscard]] RaceMethod method() const override { return RaceMethod::kTwoSided; }

 private:
  struct Odds {
    double equity = 0;
    double win = 0;
  };
  // value = known + passes * (the other's value when on roll in the same position, reversed)
  struct Equation {
    Worth known;
    double passes = 0;
  };

  [[nodiscard]] Worth value(const Position& position, int seat) const override {
    const RaceState own = graphs_[seat].state_of(position.mover);
    return load(index(seat, own, graphs_[1 - seat].state_of(position.other)), seat);
  }

  [[nodiscard]] std::size_t index(int seat, RaceState own, RaceState theirs) const {
    return seat == 0 ? own * graphs_[1].size() + theirs : theirs * graphs_[1].size() + own;
  }

  [[nodiscard]] Worth load(std::size_t pair, int seat) const {
    const auto [equity, win] = values_[pair][seat];
    if (sweeps_.empty()) return {win, 1 - win, equity};
    const std::array<float, 4>& sweeps = sweeps_[pair][seat];
    return {win, 1 - win, equity, sweeps[0], sweeps[1], sweeps[2], sweeps[3]};
  }

  void store(std::size_t pair, int seat, const Worth& worth) {
    values_[pair][seat] = {worth.equity, worth.win};
    if (sweeps_.empty()) return;
    sweeps_[pair][seat] = {
        static_cast<float>(worth.sweep_win), static_cast<float>(worth.sweep_loss),
        static_cast<float>(worth.trapped_win), static_cast<float>(worth.trapped_loss)};
  }

  // Throws that cannot be used tie the two sides' values together, so they are solved as a pair.
  void solve_pair(RaceState a, RaceState b) {
    Equation x = equation<0>(a, b);
    Equation y = equation<1>(b, a);
    x.known.add(y.known.reversed(), x.passes);
    const Worth first = x.known.divided_by(1 - x.passes * y.passes);
    y.known.add(first.reversed(), y.passes);
    store(index(0, a, b), 0, first);
    store(index(0, a, b), 1, y.known);
  }

  template <int seat>
  [[nodiscard]] Equation equation(RaceState own, RaceState theirs) const {
    const RaceGraph& graph = graphs_[seat];
    const RaceGraph& rival = graphs_[1 - seat];
    const int first_off = graph.none_off(own) && rival.none_off(theirs) ? stakes().first_off : 0;
    const Worth& victory = victories(seat)[static_cast<int>(rival.margin(theirs))];
    Equation sum;
    double repeats = 0;
    for (std::size_t thrown = 0; thrown < graph.throws(); ++thrown) {
      const RaceGraph::Option option = graph.option(own, thrown);
      sum.known.equity += option.probability * option.stakes;
      if (option.next.empty()) {
        (option.throws_again ? repeats : sum.passes) += option.probability;
        continue;
      }
      RaceState best = 0;
      double most = -std::numeric_limits<double>::infinity();
      for (const RaceState next : option.next) {
        const auto& after = values_[index(seat, next, theirs)];
        double equity = option.throws_again ? after[seat].equity : -after[1 - seat].equity;
        if (graph.finished(next)) equity = victory.equity;
        if (first_off > 0 && !graph.none_off(next)) equity += first_off;
        best = equity > most ? next : best;
        most = std::max(most, equity);
      }
      const std::size_t pair = index(seat, best, theirs);
      Worth worth = option.throws_again ? load(pair, seat) : load(pair, 1 - seat).reversed();
      if (graph.finished(best)) worth = victory;
      worth.equity = most;
      sum.known.add(worth, option.probability);
    }
    return {sum.known.divided_by(1 - repeats), sum.passes / (1 - repeats)};
  }

  RaceGraphs graphs_;
  // By pair of states, then by the seat on roll. Most races allow no sweep, and keep none.
  std::vector<std::array<Odds, 2>> values_;
  std::vector<std::array<std::array<float, 4>, 2>> sweeps_;
};

// One side alone, playing to finish in the fewest turns on average.
class SoloRace {
 public:
  // How things stand before a turn, and what happens in it. All are weighted by their chance.
  struct TurnOdds {
    double running = 0;
    double none_off = 0;
    std::array<double, 3> margins{};  // by which it would lose
    double finishes = 0;
    double stakes = 0;
  };

  SoloRace(RaceGraph graph, const Control& control)
      : graph_(std::move(graph)),
        control_(control.part()),
        choices_(graph_.size() * graph_.throws()) {
    std::vector<double> turns(graph_.size());  // that end without finishing
    for (const RaceState state : graph_.nearest_first()) {
      if (graph_.finished(state)) continue;
      give_up_if_stopped(control_);
      double sum = 0;
      double stays = 0;
      for (std::size_t thrown = 0; thrown < graph_.throws(); ++thrown) {
        const RaceGraph::Option option = graph_.option(state, thrown);
        const auto cost = [&](RaceState next) {
          return graph_.finished(next) ? 0 : turns[next] + (option.throws_again ? 0 : 1);
        };
        const RaceState best =
            option.next.empty() ? state : std::ranges::min(option.next, {}, cost);
        choices_[state * graph_.throws() + thrown] = best;
        sum += option.probability * cost(best);
        if (best == state) stays += option.probability;
      }
      turns[state] = sum / (1 - stays);
    }
  }

  // Turn by turn, until the chance of still running is negligible.
  [[nodiscard]] std::vector<TurnOdds> forecast(const Side& side) const {
    constexpr double kNegligible = 1e-12;
    std::vector<double> chances(graph_.size());
    chances[graph_.state_of(side)] = 1;
    std::vector<TurnOdds> turns;
    do {
      give_up_if_stopped(control_);
      turns.push_back(play_turn(chances));
    } while (turns.back().running > kNegligible);
    return turns;
  }

 private:
  TurnOdds play_turn(std::vector<double>& chances) const {
    TurnOdds odds;
    for (const RaceState state : graph_.nearest_first()) {
      odds.running += chances[state];
      odds.none_off += graph_.none_off(state) ? chances[state] : 0;
      odds.margins[static_cast<int>(graph_.margin(state))] += chances[state];
    }
    // Farthest first, so that an extra throw's state is played later in the same turn.
    std::vector<double> next_turn(graph_.size());
    const auto order = graph_.nearest_first();
    for (std::size_t index = order.size(); index-- > 0;) {
      const RaceState state = order[index];
      if (chances[state] == 0) continue;
      const double visits = chances[state] / (1 - chance_of_repeat(state));
      for (std::size_t thrown = 0; thrown < graph_.throws(); ++thrown) {
        const RaceGraph::Option option = graph_.option(state, thrown);
        const RaceState next = choices_[state * graph_.throws() + thrown];
        const double share = visits * option.probability;
        odds.stakes += share * option.stakes;
        if (graph_.finished(next)) {
          odds.finishes += share;
        } else if (!option.throws_again) {
          next_turn[next] += share;
        } else if (next != state) {
          chances[next] += share;
        }
      }
    }
    chances = std::move(next_turn);
    return odds;
  }

  // Of a throw that cannot be used but earns another.
  [[nodiscard]] double chance_of_repeat(RaceState state) const {
    double chance = 0;
    for (std::size_t thrown = 0; thrown < graph_.throws(); ++thrown) {
      const RaceGraph::Option option = graph_.option(state, thrown);
      if (option.next.empty() && option.throws_again) chance += option.probability;
    }
    return chance;
  }

  RaceGraph graph_;
  Control control_;
  std::vector<RaceState> choices_;  // by state, then by throw
};

class OneSidedSolver final : public AimedSolver {
 public:
  OneSidedSolver(const Rules& rules, RaceGraphs graphs, const Aim& aim, const Control& control)
      : AimedSolver(rules, aim),
        races_{SoloRace(std::move(graphs[0]), control), SoloRace(std::move(graphs[1]), control)} {}

  [[nodiscard]] RaceMethod method() const override { return RaceMethod::kOneSided; }

 private:
  [[nodiscard]] Worth value(const Position& position, int seat) const override {
    auto own = races_[seat].forecast(position.mover);
    auto theirs = races_[1 - seat].forecast(position.other);
    const std::size_t turns = std::max(own.size(), theirs.size());
    own.resize(turns + 1);
    theirs.resize(turns + 1);
    Worth sum;
    for (std::size_t turn = 0; turn < turns; ++turn) {
      sum.add(gain(seat, own[turn], own[turn + 1], theirs[turn]), 1);
      sum.add(gain(1 - seat, theirs[turn], theirs[turn + 1], own[turn + 1]).reversed(), 1);
    }
    return sum;
  }

  // What one side wins in a turn, while the other stands as `rival` says.
  [[nodiscard]] Worth gain(int seat, const SoloRace::TurnOdds& turn, const SoloRace::TurnOdds& next,
                           const SoloRace::TurnOdds& rival) const {
    const double first_off = (turn.none_off - next.none_off) * rival.none_off;
    Worth worth{.equity = turn.stakes * rival.running + first_off * stakes().first_off};
    for (std::size_t margin = 0; margin < rival.margins.size(); ++margin) {
      worth.add(victories(seat)[margin], turn.finishes * rival.margins[margin]);
    }
    return worth;
  }

  std::array<SoloRace, 2> races_;
};

void check_is_race(const Rules& rules, const Position& position) {
  const auto& [mover, other] = position;
  if (rules.goal == Goal::kFormation) {
    throw bad_input("exact odds are for bear-offs, and nothing is borne off in {game}", rules.id);
  }
  if (rules.in_contact(position)) {
    throw bad_input("exact odds are for bear-offs, and here the two sides can still meet");
  }
  if (may_still_form(rules.shape, mover) || may_still_form(rules.shape, other)) {
    throw bad_input(
        "exact odds are for bear-offs, and here a side may still win a stake by forming");
  }
  const bool home_won = mover.all_home() || other.all_home() || mover.stakes + other.stakes > 0 ||
                        mover.horses[kOff] + other.horses[kOff] > 0;
  if (rules.stakes.first_home > 0 && !home_won) {
    throw bad_input("exact odds are for bear-offs, and here neither side is home yet");
  }
}

}  // namespace

std::unique_ptr<RaceSolver> solve_race(const Rules& rules, const Position& position,
                                       RaceMethod wanted, const Aim& aim, const Control& control) {
  check_is_race(rules, position);
  if (aim.match() && rules.stakes.along_the_way()) {
    throw bad_input("exact odds cannot heed a score in {game}, which pays stakes along the way",
                    rules.id);
  }
  RaceGraphs graphs{RaceGraph(rules, position.mover, control),
                    RaceGraph(rules, position.other, control)};
  const auto& [a, b] = graphs;
  const bool small = a.size() * b.size() <= kMaxStatePairs &&
                     a.plays() * b.size() + b.plays() * a.size() <= kMaxTwoSidedWork;
  if (small && wanted == RaceMethod::kTwoSided) {
    return std::make_unique<TwoSidedSolver>(rules, std::move(graphs), aim, control);
  }
  return std::make_unique<OneSidedSolver>(rules, std::move(graphs), aim, control);
}

}  // namespace kiansom::shuanglu
