// Every position that can be reached from one start, and where each outcome of a throw leads.
// It holds no chances, so one graph serves any habits, the exact solver, the fast simulator and the
// strategy search.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/sanliujiu/moves.h"
#include "search/common/control.h"
#include "search/sanliujiu/position_codec.h"

namespace kiansom::sanliujiu {

inline constexpr std::size_t kDefaultMaxStates = 4'000'000;
inline constexpr std::size_t kMaxStates = 100'000'000;

// Leads to a state, to a branch, or to an ending of the game.
class Link {
 public:
  Link() = default;
  static Link to_state(std::size_t index) { return Link(0, index); }
  static Link to_branch(std::size_t index) { return Link(1, index); }
  static Link to_ending(std::size_t index) { return Link(2, index); }

  [[nodiscard]] bool is_state() const { return bits_ >> kIndexBits == 0; }
  [[nodiscard]] bool is_branch() const { return bits_ >> kIndexBits == 1; }
  [[nodiscard]] std::uint32_t index() const { return bits_ & ((1U << kIndexBits) - 1); }

  bool operator==(const Link&) const = default;

 private:
  static constexpr int kIndexBits = 30;

  Link(std::uint32_t kind, std::size_t index)
      : bits_(kind << kIndexBits | static_cast<std::uint32_t>(index)) {}

  std::uint32_t bits_ = 0;
};

// A Choice within a throw.
struct Branch {
  std::uint32_t first_link = 0;
  std::uint8_t count = 0;
  std::int8_t seat = Choice::kChance;
};

class Graph {
 public:
  // Nothing when there are more than `max_states`, which a far larger game shows at once, or when
  // stopped. Keeps a reference to `rules`.
  static std::optional<Graph> explore(const Rules& rules, const Position& start,
                                      std::size_t max_states, const Control& control);

  [[nodiscard]] const Rules& rules() const { return *rules_; }
  // States are numbered by progress, so that few links lead backwards, and in most games none.
  [[nodiscard]] std::size_t size() const { return keys_.size(); }
  [[nodiscard]] bool has_cycles() const { return has_cycles_; }
  [[nodiscard]] std::uint32_t start() const { return start_; }
  [[nodiscard]] Position position(std::size_t state) const { return codec_.decode(keys_[state]); }

  // One for each of `rules.outcomes`. The rows of all states follow one another in memory.
  [[nodiscard]] std::span<const Link> links(std::size_t state) const {
    return {links_.data() + state * width_, width_};
  }
  [[nodiscard]] std::span<const Link> links(const Branch& branch) const {
    return {branch_links_.data() + branch.first_link, branch.count};
  }
  [[nodiscard]] const std::vector<Branch>& branches() const { return branches_; }
  [[nodiscard]] const std::vector<Standings>& endings() const { return endings_; }
  [[nodiscard]] const std::vector<Phase>& phases() const { return phases_; }
  // An index into phases().
  [[nodiscard]] std::uint32_t phase(std::size_t state) const {
    return phase_of_state_.empty() ? 0 : phase_of_state_[state];
  }

 private:
  friend class Explorer;

  explicit Graph(const Rules& rules)
      : rules_(&rules), codec_(rules), width_(rules.outcomes.size()) {}

  const Rules* rules_;
  PositionCodec codec_;
  std::size_t width_;
  std::uint32_t start_ = 0;
  bool has_cycles_ = false;  // other than from a state straight to itself
  std::vector<std::uint64_t> keys_;
  std::vector<Link> links_;
  std::vector<Branch> branches_;
  std::vector<Link> branch_links_;
  std::vector<Standings> endings_;
  std::vector<Phase> phases_;
  std::vector<std::uint32_t> phase_of_state_;
};

// The ways to put the pieces on what is left of their routes: roughly the number of states.
double estimate_states(const Rules& rules, const Position& start);

// Why explore gave nothing, with the size: "it has about 2.1e+08 positions, and the limit is ...".
Message size_words(const Rules& rules, const Position& start, std::size_t max_states);
std::string size_excuse(const Rules& rules, const Position& start, std::size_t max_states);

}  // namespace kiansom::sanliujiu
