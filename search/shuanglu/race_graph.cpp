#include "search/shuanglu/race_graph.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "engine/common/error.h"
#include "engine/shuanglu/plays.h"

namespace kiansom::shuanglu {
namespace {

constexpr std::size_t kMaxRaceStates = std::numeric_limits<RaceGraph::State>::max();
constexpr std::size_t kMaxRacePlays = 60'000'000;

[[noreturn]] void refuse_long_race() {
  throw bad_input("this race is too long for exact odds: bring more horses home, or {next_step}",
                  Message(NextStep::kSimulate));
}

}  // namespace

RaceGraph::RaceGraph(const Rules& rules, const Side& side, const Control& control)
    : rules_(&rules), first_next_{0} {
  PlayGenerator generator(rules);
  add(side);
  for (std::size_t state = 0; state < size(); ++state) {
    give_up_if_stopped(control);
    const std::size_t plays_before = plays();
    for (const Chance& chance : rules.dice.chances()) {
      if (!facts_[state].finished) {
        for (const Play& play : generator.generate({sides_[state], Side{}}, chance.thrown)) {
          if (play.step_count > 0) next_.push_back(add(play.after.mover));
        }
      }
      first_next_.push_back(static_cast<std::uint32_t>(plays()));
    }
    if (plays() > kMaxRacePlays) refuse_long_race();
    if (plays() == plays_before && !facts_[state].finished) {
      throw bad_input("with these dice a side can get stuck, so there are no exact odds");
    }
  }
  order_.resize(size());
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::stable_sort(order_, {}, [&](State state) { return sides_[state].pips(); });
}

RaceGraph::State RaceGraph::add(const Side& side) {
  const auto [entry, added] = states_.try_emplace(side.horses, static_cast<State>(size()));
  if (added) {
    if (size() == kMaxRaceStates) refuse_long_race();
    sides_.push_back({.horses = side.horses, .formed = side.formed});
    facts_.push_back({reached_goal(*rules_, side), margin_of(*rules_, side)});
  }
  return entry->second;
}

}  // namespace kiansom::shuanglu
