#include "search/shuanglu/race_solver.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "engine/common/error.h"
#include "search/shuanglu/race_graph.h"

namespace kiansom::shuanglu {
namespace {

using RaceGraphs = std::array<RaceGraph, 2>;  // by seat
using RaceState = RaceGraph::State;

constexpr std::size_t kMaxStatePairs = 2'000'000;  // 64 MB
constexpr std::size_t kMaxTwoSidedWork = 1'000'000'000;

// Both parts change sign with the point of view.
struct RaceValue {
  double equity = 0;  // stakes still to be won
  double edge = 0;    // wins less losses

  RaceValue operator+(RaceValue other) const { return {equity + other.equity, edge + other.edge}; }
  RaceValue operator*(double factor) const { return {equity * factor, edge * factor}; }

  [[nodiscard]] Worth worth_in(const Position& position) const {
    const double win = std::clamp((1 + edge) / 2, 0.0, 1.0);
    return {win, 1 - win, equity + position.mover.stakes - position.other.stakes};
  }
};

class TwoSidedSolver final : public RaceSolver {
 public:
  TwoSidedSolver(const Rules& rules, RaceGraphs graphs)
      : rules_(&rules), graphs_(std::move(graphs)), values_(graphs_[0].size() * graphs_[1].size()) {
    for (const RaceState a : graphs_[0].nearest_first()) {
      for (const RaceState b : graphs_[1].nearest_first()) {
        if (!graphs_[0].finished(a) && !graphs_[1].finished(b)) solve_pair(a, b);
      }
    }
  }

  [[nodiscard]] RaceMethod method() const override { return RaceMethod::kTwoSided; }

  [[nodiscard]] Worth worth(const Position& position, int seat) const override {
    if (const auto outcome = outcome_of(*rules_, position)) return Worth::of(*outcome);
    const RaceState own = graphs_[seat].state_of(position.mover);
    const RaceState theirs = graphs_[1 - seat].state_of(position.other);
    return values_[index(seat, own, theirs)][seat].worth_in(position);
  }

 private:
  // value = known - passes * (the other's value when on roll in the same position)
  struct Equation {
    RaceValue known;
    double passes = 0;
  };

  [[nodiscard]] std::size_t index(int seat, RaceState own, RaceState theirs) const {
    return seat == 0 ? own * graphs_[1].size() + theirs : theirs * graphs_[1].size() + own;
  }

  // Throws that cannot be used tie the two sides' values together, so they are solved as a pair.
  void solve_pair(RaceState a, RaceState b) {
    const Equation x = equation<0>(a, b);
    const Equation y = equation<1>(b, a);
    const RaceValue first = (x.known + y.known * -x.passes) * (1 / (1 - x.passes * y.passes));
    values_[index(0, a, b)] = {first, y.known + first * -y.passes};
  }

  template <int seat>
  [[nodiscard]] Equation equation(RaceState own, RaceState theirs) const {
    const RaceGraph& graph = graphs_[seat];
    const RaceGraph& rival = graphs_[1 - seat];
    const int first_off =
        graph.none_off(own) && rival.none_off(theirs) ? rules_->stakes.first_off : 0;
    const RaceValue victory{static_cast<double>(rival.forfeit(theirs)), 1};
    Equation sum;
    double repeats = 0;
    for (std::size_t thrown = 0; thrown < graph.throws(); ++thrown) {
      const RaceGraph::Option option = graph.option(own, thrown);
      sum.known.equity += option.probability * option.stakes;
      if (option.next.empty()) {
        (option.throws_again ? repeats : sum.passes) += option.probability;
        continue;
      }
      RaceValue best{-std::numeric_limits<double>::infinity()};
      for (const RaceState next : option.next) {
        const auto& after = values_[index(seat, next, theirs)];
        RaceValue value = option.throws_again ? after[seat] : after[1 - seat] * -1;
        if (graph.finished(next)) value = victory;
        if (first_off > 0 && !graph.none_off(next)) value.equity += first_off;
        if (value.equity > best.equity) best = value;
      }
      sum.known = sum.known + best * option.probability;
    }
    return {sum.known * (1 / (1 - repeats)), sum.passes / (1 - repeats)};
  }

  const Rules* rules_;
  RaceGraphs graphs_;
  std::vector<std::array<RaceValue, 2>> values_;  // by pair of states, then by the seat on roll
};

// One side alone, playing to finish in the fewest turns on average.
class SoloRace {
 public:
  // How things stand before a turn, and what happens in it. All are weighted by their chance.
  struct TurnOdds {
    double running = 0;
    double none_off = 0;
    double forfeit = 0;
    double finishes = 0;
    double stakes = 0;
  };

  explicit SoloRace(RaceGraph graph)
      : graph_(std::move(graph)), choices_(graph_.size() * graph_.throws()) {
    std::vector<double> turns(graph_.size());  // that end without finishing
    for (const RaceState state : graph_.nearest_first()) {
      if (graph_.finished(state)) continue;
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
      odds.forfeit += chances[state] * graph_.forfeit(state);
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
  std::vector<RaceState> choices_;  // by state, then by throw
};

class OneSidedSolver final : public RaceSolver {
 public:
  OneSidedSolver(const Rules& rules, RaceGraphs graphs)
      : rules_(&rules), races_{SoloRace(std::move(graphs[0])), SoloRace(std::move(graphs[1]))} {}

  [[nodiscard]] RaceMethod method() const override { return RaceMethod::kOneSided; }

  [[nodiscard]] Worth worth(const Position& position, int seat) const override {
    if (const auto outcome = outcome_of(*rules_, position)) return Worth::of(*outcome);
    auto own = races_[seat].forecast(position.mover);
    auto theirs = races_[1 - seat].forecast(position.other);
    const std::size_t turns = std::max(own.size(), theirs.size());
    own.resize(turns + 1);
    theirs.resize(turns + 1);
    RaceValue value;
    for (std::size_t turn = 0; turn < turns; ++turn) {
      value = value + gain(own[turn], own[turn + 1], theirs[turn]) +
              gain(theirs[turn], theirs[turn + 1], own[turn + 1]) * -1;
    }
    return value.worth_in(position);
  }

 private:
  // What one side wins in a turn, while the other stands as `rival` says.
  [[nodiscard]] RaceValue gain(const SoloRace::TurnOdds& turn, const SoloRace::TurnOdds& next,
                               const SoloRace::TurnOdds& rival) const {
    const double first_off = (turn.none_off - next.none_off) * rival.none_off;
    return {turn.finishes * rival.forfeit + turn.stakes * rival.running +
                first_off * rules_->stakes.first_off,
            turn.finishes * rival.running};
  }

  const Rules* rules_;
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
                                       RaceMethod wanted) {
  check_is_race(rules, position);
  RaceGraphs graphs{RaceGraph(rules, position.mover), RaceGraph(rules, position.other)};
  const auto& [a, b] = graphs;
  const bool small = a.size() * b.size() <= kMaxStatePairs &&
                     a.plays() * b.size() + b.plays() * a.size() <= kMaxTwoSidedWork;
  if (small && wanted == RaceMethod::kTwoSided) {
    return std::make_unique<TwoSidedSolver>(rules, std::move(graphs));
  }
  return std::make_unique<OneSidedSolver>(rules, std::move(graphs));
}

}  // namespace kiansom::shuanglu
