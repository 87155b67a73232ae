// Every way that one side can stand in a race, and the plays that lead from one to another.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <span>
#include <vector>

#include "engine/shuanglu/outcome.h"
#include "search/shuanglu/briefing.h"

namespace kiansom::shuanglu {

class RaceGraph {
 public:
  using State = std::uint16_t;  // fifteen horses at home stand in 54,264 ways

  // What a throw does in one state.
  struct Option {
    std::span<const State> next;  // empty when the throw cannot be used
    double probability;
    bool throws_again;
    int stakes;  // that the throw itself wins
  };

  // Throws an InputError when `side` can come to stand in too many ways, or can get stuck; and
  // Stopped when `control` stops it.
  RaceGraph(const Rules& rules, const Side& side, const Control& control = {});

  [[nodiscard]] std::size_t size() const { return sides_.size(); }
  [[nodiscard]] std::size_t plays() const { return next_.size(); }
  [[nodiscard]] std::size_t throws() const { return rules_->dice.chances().size(); }
  // Every state comes after all that it leads to.
  [[nodiscard]] std::span<const State> nearest_first() const { return order_; }
  [[nodiscard]] State state_of(const Side& side) const { return states_.at(side.horses); }

  [[nodiscard]] bool finished(State state) const { return facts_[state].finished; }
  [[nodiscard]] bool none_off(State state) const { return sides_[state].horses[kOff] == 0; }
  // How the side would lose if the other finished now, and what it would pay.
  [[nodiscard]] Margin margin(State state) const { return facts_[state].margin; }
  [[nodiscard]] int forfeit(State state) const { return stakes_for(rules_->stakes, margin(state)); }

  [[nodiscard]] Option option(State state, std::size_t throw_index) const {
    const auto& [thrown, probability] = rules_->dice.chances()[throw_index];
    const std::size_t slot = state * throws() + throw_index;
    const Side& side = sides_[state];
    return {std::span(next_).subspan(first_next_[slot], first_next_[slot + 1] - first_next_[slot]),
            probability, rules_->throws_again(side, thrown), rules_->stakes_of_throw(side, thrown)};
  }

 private:
  struct Facts {
    bool finished;
    Margin margin;
  };

  State add(const Side& side);

  const Rules* rules_;
  std::vector<Side> sides_;
  std::vector<Facts> facts_;
  absl::flat_hash_map<std::array<std::uint8_t, kPlaces>, State> states_;
  std::vector<State> next_;
  std::vector<std::uint32_t> first_next_;  // by state, then by throw
  std::vector<State> order_;
};

}  // namespace kiansom::shuanglu
