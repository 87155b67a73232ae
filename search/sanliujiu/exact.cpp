#include "search/sanliujiu/exact.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "engine/common/error.h"

namespace kiansom::sanliujiu {
namespace {

class Flow {
 public:
  Flow(const Graph& graph, const ThrowLaw& law, const Control& control)
      : graph_(graph), control_(control), in_play_(graph.size()), ended_(graph.endings().size()) {
    for (const Phase& phase : graph.phases()) {
      if (!chances_.empty() && control.stopped()) break;
      chances_.push_back(law(phase));
    }
    in_play_[graph.start()] = 1;
  }

  // Returns the probability that is still in play, which is as true of a sweep that was stopped.
  double sweep() {
    constexpr std::size_t kStatesBetweenChecks = 1 << 16;
    if (chances_.size() < graph_.phases().size()) return 1;
    for (std::size_t state = 0; state < graph_.size(); ++state) {
      if (in_play_[state] > 0) drain(state);
      if ((state + 1) % kStatesBetweenChecks == 0 && control_.stopped()) break;
    }
    return std::reduce(in_play_.begin(), in_play_.end());
  }

  [[nodiscard]] Odds odds() const {
    const Rules& rules = graph_.rules();
    const int seats = rules.seat_count();
    Odds odds{.seats = {static_cast<std::size_t>(seats),
                        {std::vector<Estimate>(seats), std::vector<Estimate>(rules.titles.size())}},
              .throws = Estimate::exact(throws_),
              .exact = true,
              .states = graph_.size()};
    const auto add = [](Estimate& sum, double more) { sum = Estimate::exact(sum.value + more); };
    for (std::size_t ending = 0; ending < ended_.size(); ++ending) {
      const Standings& standings = graph_.endings()[ending];
      for_each_place(standings, seats, [&](int seat, int place, int tied) {
        add(odds.seats[seat].places[place], ended_[ending] / tied);
      });
      for (int seat = 0; seat < seats; ++seat) {
        const int title = standings.titles[seat];
        if (title != Standings::kNoTitle) add(odds.seats[seat].titles[title], ended_[ending]);
      }
    }
    return odds;
  }

 private:
  // Throws that change nothing are summed as a geometric series.
  void drain(std::size_t state) {
    const std::span<const Link> links = graph_.links(state);
    const Chances& chances = chances_[graph_.phase(state)];
    const Link stay = Link::to_state(state);
    double leaving = 0;
    for (std::size_t i = 1; i < links.size(); ++i) leaving += links[i] == stay ? 0 : chances[i];
    const double throws = std::exchange(in_play_[state], 0) / leaving;
    if (!std::isfinite(throws)) refuse_standstill(graph_.rules(), graph_.position(state));
    throws_ += throws;
    for (std::size_t i = 1; i < links.size(); ++i) {
      if (links[i] != stay) push(links[i], throws * chances[i]);
    }
  }

  void push(Link link, double probability) {
    if (link.is_state()) {
      in_play_[link.index()] += probability;
    } else if (link.is_branch()) {
      const Branch& branch = graph_.branches()[link.index()];
      for (const Link next : graph_.links(branch)) push(next, probability / branch.count);
    } else {
      ended_[link.index()] += probability;
    }
  }

  const Graph& graph_;
  const Control& control_;
  std::vector<Chances> chances_;  // by phase
  std::vector<double> in_play_;
  std::vector<double> ended_;
  double throws_ = 0;
};

}  // namespace

Odds solve_odds(const Graph& graph, const ThrowLaw& law, const Control& control, double tolerance) {
  constexpr int kMaxSweeps = 100'000;
  Flow flow(graph, law, control);
  double in_play = 1;
  int sweeps = 0;
  do {
    if (++sweeps > kMaxSweeps) {
      throw bad_input("the game hardly ever ends: {share} of all games outlast {count} setbacks",
                      fmt::format("{:.2g}", in_play), kMaxSweeps);
    }
    control.report(term("odds", "solving"), std::abs(std::log(in_play)), -std::log(tolerance));
    in_play = flow.sweep();
  } while (in_play > tolerance && !control.stopped());

  Odds odds = flow.odds();
  odds.error_bound = in_play;
  odds.interrupted = in_play > tolerance;
  return odds;
}

}  // namespace kiansom::sanliujiu
