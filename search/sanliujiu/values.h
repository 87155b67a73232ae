// Each seat's chance of winning from every position of a graph, when play may depend on position.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "search/sanliujiu/graph.h"
#include "search/sanliujiu/replies.h"
#include "search/sanliujiu/stop_check.h"

namespace kiansom::sanliujiu {

// How a throw is played. Many states may share one.
struct ThrowPlay {
  Profile profile;
  Chances chances;
};

std::shared_ptr<const ThrowPlay> make_play(const PlanBook& book, const Phase& phase,
                                           Profile profile);

// How all the seats play the whole game.
struct Policy {
  // The same profile throughout each phase, and choices at random.
  Policy(const Graph& graph, const PlanBook& book,
         const std::function<Profile(const Phase&)>& profile_for);

  std::vector<std::shared_ptr<const ThrowPlay>> plays;  // by state
  std::vector<std::optional<std::uint8_t>> picks;       // by branch; none for a random choice
};

// One seat's chance of winning, by state. It keeps references to the graph and the policy.
// What takes a Control throws Stopped when that stops, and leaves the values unsettled.
class Values {
 public:
  Values(const Graph& graph, const Policy& policy, int seat, const Control& control = {});

  [[nodiscard]] double at_start() const { return values_[graph_->start()]; }
  [[nodiscard]] double of(Link link) const;
  void fill_worths(std::size_t state, Worths& worths) const;

  // Takes the state's value from the policy and the present values of the states that follow.
  // Returns the change.
  double back_up(std::size_t state, const Worths& worths);
  // Makes these the values of the policy.
  void follow_policy(const Control& control = {});
  // From the values of the policy, raises these to the values of the seat's best reply: it knows
  // the policy and the position, and hides, guesses and chooses as it likes.
  void reply_best(const PlanBook& book, const Control& control = {});

 private:
  // Gauss-Seidel sweeps from the end of the game, until `update(state)` changes no value.
  // Throws InputError if play goes round in circles for so long that the values do not settle.
  template <typename Update>
  void iterate(const Control& control, const Update& update);

  const Graph* graph_;
  const Policy* policy_;
  int seat_;
  bool chooses_freely_ = false;
  std::vector<double> values_;
};

}  // namespace kiansom::sanliujiu
