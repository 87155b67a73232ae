#include "search/sanliujiu/values.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/common/error.h"

namespace kiansom::sanliujiu {

std::shared_ptr<const ThrowPlay> make_play(const PlanBook& book, const Phase& phase,
                                           Profile profile) {
  Chances chances = chances_of(book, phase, profile);
  profile.shrink_to_fit();
  return std::make_shared<const ThrowPlay>(ThrowPlay{std::move(profile), std::move(chances)});
}

Policy::Policy(const Graph& graph, const PlanBook& book,
               const std::function<Profile(const Phase&)>& profile_for)
    : plays(graph.size()), picks(graph.branches().size()) {
  std::vector<std::shared_ptr<const ThrowPlay>> by_phase;
  for (const Phase& phase : graph.phases()) {
    by_phase.push_back(make_play(book, phase, profile_for(phase)));
  }
  for (std::size_t state = 0; state < graph.size(); ++state) {
    plays[state] = by_phase[graph.phase(state)];
  }
}

Values::Values(const Graph& graph, const Policy& policy, int seat, const Control& control)
    : graph_(&graph), policy_(&policy), seat_(seat), values_(graph.size()) {
  follow_policy(control);
}

double Values::of(Link link) const {
  if (link.is_state()) return values_[link.index()];
  if (!link.is_branch()) return graph_->endings()[link.index()].ahead[seat_] == 0 ? 1 : 0;
  const Branch& branch = graph_->branches()[link.index()];
  const bool free = chooses_freely_ && branch.seat == seat_;
  const std::optional<std::uint8_t> pick = policy_->picks[link.index()];
  if (pick && !free) return of(graph_->links(branch)[*pick]);
  double value = 0;
  for (const Link next : graph_->links(branch)) {
    value = free ? std::max(value, of(next)) : value + of(next) / branch.count;
  }
  return value;
}

void Values::fill_worths(std::size_t state, Worths& worths) const {
  const std::span<const Link> links = graph_->links(state);
  worths.resize(links.size());
  for (std::size_t i = 0; i < links.size(); ++i) {
    worths[i] = links[i] == Link::to_state(state) ? std::nullopt : std::optional(of(links[i]));
  }
}

double Values::back_up(std::size_t state, const Worths& worths) {
  // Nobody wins a game that stands still.
  const double value = mean_worth(policy_->plays[state]->chances, worths).value_or(0);
  return std::abs(value - std::exchange(values_[state], value));
}

template <typename Update>
void Values::iterate(const Control& control, const Update& update) {
  constexpr double kSettled = 1e-12;
  constexpr int kPatience = 300;  // sweeps in which the change must halve
  // A best reply to guesses may take milliseconds in each state.
  StopCheck check_stop(control, chooses_freely_ && graph_->rules().has_guesses() ? 1 : 1024);
  double milestone = 1;
  for (int sweep = 1;; ++sweep) {
    double change = 0;
    for (std::size_t state = graph_->size(); state-- > 0;) {
      check_stop();
      change = std::max(change, update(state));
    }
    if (!graph_->has_cycles() || change < kSettled) return;
    if (sweep % kPatience != 0) continue;
    if (change > milestone / 2) throw bad_input("with this play the game hardly ever ends");
    milestone = change;
  }
}

void Values::follow_policy(const Control& control) {
  Worths worths;
  iterate(control, [&](std::size_t state) {
    fill_worths(state, worths);
    return back_up(state, worths);
  });
}

void Values::reply_best(const PlanBook& book, const Control& control) {
  // With cycles each state comes round again; without, only the plays that states share do.
  const std::size_t most_kept = graph_->has_cycles() ? 50'000 : 500;
  absl::flat_hash_map<const ThrowPlay*, Replies> kept;
  Worths worths;
  chooses_freely_ = true;
  iterate(control, [&](std::size_t state) {
    if (kept.size() > most_kept) kept.clear();
    const ThrowPlay& play = *policy_->plays[state];
    const Phase& phase = graph_->phases()[graph_->phase(state)];
    const Replies& replies =
        kept.try_emplace(&play, book, phase, play.profile, seat_).first->second;
    fill_worths(state, worths);
    const double value = replies.best_worth(worths, values_[state]);
    return value - std::exchange(values_[state], value);
  });
}

}  // namespace kiansom::sanliujiu
