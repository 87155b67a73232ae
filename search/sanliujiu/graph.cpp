#include "search/sanliujiu/graph.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "search/sanliujiu/stop_check.h"

namespace kiansom::sanliujiu {
namespace {

// Grows with every move but a setback: first with the steps taken, then as debts are paid.
std::uint32_t progress_of(const Rules& rules, const Position& position) {
  constexpr int kMostDebts = 2047;
  static_assert(kMaxPieces * (2 * kMaxTurns + 2) <= kMostDebts);
  std::uint32_t steps = 0;
  int debts = 0;
  for (int index = 0; index < rules.piece_count(); ++index) {
    const Piece& piece = position.pieces[index];
    steps += piece.step;
    debts += piece.owes + piece.waits + (piece.cell == kOffBoard ? 1 : 0);
  }
  return steps * (kMostDebts + 1) + (kMostDebts - debts);
}

// The index of `value` in `values`, to which it is added when new.
template <typename T>
std::uint32_t intern(const T& value, std::map<T, std::uint32_t>& ids, std::vector<T>& values) {
  const auto [entry, is_new] = ids.try_emplace(value, values.size());
  if (is_new) values.push_back(value);
  return entry->second;
}

}  // namespace

class Explorer {
 public:
  Explorer(Graph& graph, std::size_t max_states, const Control& control)
      : graph_(graph),
        rules_(graph.rules()),
        max_states_(max_states),
        check_stop_(control, kStepsBetweenChecks) {}

  bool run(const Position& start, double estimate, const Control& control) {
    constexpr std::size_t kStatesBetweenReports = 16'384;
    ids_.reserve(std::min(max_states_, static_cast<std::size_t>(estimate)));
    link_to(start);
    for (std::size_t state = 0; state < graph_.size(); ++state) {
      if (state % kStatesBetweenReports == 0) {
        if (control.stopped()) return false;
        control.report(phrase("listing positions"), static_cast<double>(state), estimate);
      }
      const Position position = graph_.position(state);
      progress_.push_back(progress_of(rules_, position));
      graph_.links_.push_back(Link::to_state(state));
      for (std::size_t outcome = 1; outcome < graph_.width_; ++outcome) {
        graph_.links_.push_back(follow(position, rules_.outcomes[outcome]));
      }
      if (too_large()) return false;
    }
    ids_ = decltype(ids_)();
    renumber();
    index_phases(start);
    return true;
  }

 private:
  static constexpr int kStepsBetweenChecks = 1 << 16;

  // Games with many outcomes, or many orders of an all-step, run out of links before states.
  [[nodiscard]] bool too_large() const {
    constexpr std::size_t kLinksPerState = 10;
    constexpr std::size_t kLeastLinks = 1'000'000;
    return graph_.size() > max_states_ ||
           graph_.links_.size() + branch_links_tried_ > kLinksPerState * max_states_ + kLeastLinks;
  }

  Link link_to(const Position& position) {
    if (is_over(rules_, position)) {
      return Link::to_ending(intern(standings_of(rules_, position), ending_ids_, graph_.endings_));
    }
    const std::uint64_t key = graph_.codec_.encode(position);
    const auto [entry, is_new] = ids_.try_emplace(key, graph_.size());
    if (is_new) graph_.keys_.push_back(key);
    return Link::to_state(entry->second);
  }

  // The engine asks for choices one at a time, so the throw is replayed for each script of them.
  Link follow(const Position& from, Outcome outcome) {
    check_stop_();
    Position position = from;
    std::size_t made = 0;
    std::optional<Choice> choice;  // the first beyond the script
    ChooserFrom chooser([&](const Choice& asked) {
      if (made < script_.size()) return script_[made++];
      if (!choice) choice = asked;
      return 0;
    });
    apply_outcome(rules_, position, outcome, chooser);
    if (!choice) return link_to(position);

    branch_links_tried_ += choice->count;
    if (too_large()) return {};
    std::array<Link, kMaxSeats> all_links;
    const std::span links(all_links.data(), choice->count);
    for (int pick = 0; pick < choice->count; ++pick) {
      script_.push_back(pick);
      links[pick] = follow(from, outcome);
      script_.pop_back();
    }
    if (std::ranges::count(links, links.front()) == choice->count) return links.front();
    graph_.branches_.push_back({static_cast<std::uint32_t>(graph_.branch_links_.size()),
                                static_cast<std::uint8_t>(choice->count),
                                static_cast<std::int8_t>(choice->seat)});
    graph_.branch_links_.insert(graph_.branch_links_.end(), links.begin(), links.end());
    return Link::to_branch(graph_.branches_.size() - 1);
  }

  // Sorting by key too puts neighbouring positions side by side, which suits caches and warm
  // starts.
  void renumber() {
    struct Entry {
      std::uint64_t key;
      std::uint32_t progress;
      std::uint32_t state;
    };
    std::vector<Entry> order(graph_.size());
    for (std::uint32_t state = 0; state < order.size(); ++state) {
      order[state] = {graph_.keys_[state], progress_[state], state};
    }
    std::ranges::sort(order, [this](const Entry& a, const Entry& b) {
      check_stop_();
      return std::pair(a.progress, a.key) < std::pair(b.progress, b.key);
    });
    new_index_.resize(order.size());
    for (std::uint32_t state = 0; state < order.size(); ++state) {
      new_index_[order[state].state] = state;
    }
    std::vector<Link> links;
    links.reserve(graph_.links_.size());
    for (std::size_t state = 0; state < order.size(); ++state) {
      check_stop_();
      graph_.keys_[state] = order[state].key;
      for (const Link link : graph_.links(order[state].state)) {
        links.push_back(renumbered(link, state));
      }
    }
    graph_.links_ = std::move(links);
    graph_.start_ = new_index_[0];
  }

  Link renumbered(Link link, std::size_t from) {
    if (link.is_branch()) {
      const Branch& branch = graph_.branches_[link.index()];
      for (Link& inner : std::span(&graph_.branch_links_[branch.first_link], branch.count)) {
        inner = renumbered(inner, from + 1);  // staying put by a choice is a cycle
      }
    }
    if (!link.is_state()) return link;
    if (new_index_[link.index()] < from) graph_.has_cycles_ = true;
    return Link::to_state(new_index_[link.index()]);
  }

  void index_phases(const Position& start) {
    std::map<Phase, std::uint32_t> ids;
    intern(phase_of(rules_, start), ids, graph_.phases_);
    for (std::size_t state = 0; state < graph_.size() && phase_varies(rules_); ++state) {
      check_stop_();
      const Phase phase = phase_of(rules_, graph_.position(state));
      graph_.phase_of_state_.push_back(intern(phase, ids, graph_.phases_));
    }
  }

  Graph& graph_;
  const Rules& rules_;
  std::size_t max_states_;
  StopCheck check_stop_;
  std::size_t branch_links_tried_ = 0;
  absl::flat_hash_map<std::uint64_t, std::uint32_t> ids_;
  std::map<Standings, std::uint32_t> ending_ids_;
  std::vector<int> script_;
  std::vector<std::uint32_t> progress_;
  std::vector<std::uint32_t> new_index_;
};

std::optional<Graph> Graph::explore(const Rules& rules, const Position& start,
                                    std::size_t max_states, const Control& control) {
  constexpr double kMostOverestimate = 2;  // rivals that cannot share a cell make it too high
  const double estimate = estimate_states(rules, start);
  Graph graph(rules);
  if (!graph.codec_.fits() || estimate > kMostOverestimate * static_cast<double>(max_states)) {
    return std::nullopt;
  }
  try {
    if (!Explorer(graph, max_states, control).run(start, estimate, control)) return std::nullopt;
  } catch (const Stopped&) {
    return std::nullopt;
  }
  return graph;
}

double estimate_states(const Rules& rules, const Position& start) {
  const bool setbacks =
      rules.has_meeting(Meeting::kSendHome) || rules.has_meeting(Meeting::kPinThenHome);
  double states = rules.throw_kind == ThrowKind::kGuessInTurn ? rules.seat_count() : 1;
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    const Seat& owner = rules.seats[seat];
    const double left =
        owner.last_step() - (setbacks ? owner.start : start.pieces[seat * rules.pieces].step);
    if (start.places[seat] == 0) states *= rules.pieces == 1 ? left : left * (left + 3) / 2;
  }
  return states;
}

Message size_words(const Rules& rules, const Position& start, std::size_t max_states) {
  const double estimate = estimate_states(rules, start);
  const std::string count = fmt::format("{:.2g}", estimate);
  const auto limit = fmt::group_digits(max_states);
  if (estimate > static_cast<double>(max_states)) {
    return phrase("it has about {count} positions, and the limit is {limit}", count, limit);
  }
  if (!PositionCodec(rules).fits()) {
    return phrase("it has about {count} positions, and each needs more than 64 bits", count);
  }
  return phrase(
      "its {count} placings, with their pins and choices, pass the limit of {limit} positions",
      count, limit);
}

std::string size_excuse(const Rules& rules, const Position& start, std::size_t max_states) {
  return size_words(rules, start, max_states).english();
}

}  // namespace kiansom::sanliujiu
