// The one way that games are simulated. They are played in batches on any number of threads, and
// the batches are added up in order, so the result depends on the plan alone, to the last bit.
// Memory does not grow with the number of games.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "search/common/control.h"

namespace kiansom {

inline constexpr std::int64_t kMaxGames = 1'000'000'000'000;

struct SimulationPlan {
  std::uint64_t games = 0;  // with a precision, the most that may be played
  // Ends the run after the first batch that brings the margin down to this.
  std::optional<double> precision;
  std::uint64_t least_games = 100;  // a margin from fewer games is not trusted
  // About a millisecond of work or more. Ctrl-C is seen between batches, and the first always runs.
  std::uint64_t batch_games = 4096;
  std::string task = translatable("simulating");
};

// The games numbered from `first` to `first + count - 1`.
struct GameRange {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
};

template <typename Tally>
struct Simulation {
  Tally tally;
  std::uint64_t games = 0;   // always the games from 0 to games - 1
  bool interrupted = false;  // stopped before the plan was met
  double seconds = 0;
};

namespace simulation_detail {

struct Stages {
  std::function<void(GameRange, std::size_t slot)> play;
  std::function<void(std::size_t slot)> merge;
  std::function<double()> margin;
};

struct Extent {
  std::uint64_t games = 0;
  bool interrupted = false;
};

std::size_t slots_for(const Control& control);
Extent run(const SimulationPlan& plan, const Control& control, const Stages& stages);

}  // namespace simulation_detail

// `play(GameRange, Tally&)` adds some games to a copy of `empty`. It is called on several threads
// at once, and must take each game's dice from Random(seed, the game's number).
// `Tally::merge(const Tally&)` adds one tally to another. `margin(const Tally&)` is half the width
// of the widest interval that matters. An exception from `play` reaches the caller.
template <typename Tally, typename Play, typename Margin>
Simulation<Tally> simulate(const SimulationPlan& plan, const Control& control, const Tally& empty,
                           const Play& play, const Margin& margin) {
  const Stopwatch clock;
  Tally total = empty;
  std::vector<Tally> slots(simulation_detail::slots_for(control), empty);
  const auto play_batch = [&](GameRange range, std::size_t slot) {
    Tally batch = empty;  // counting in the slots would share cache lines between threads
    play(range, batch);
    slots[slot] = std::move(batch);
  };
  const simulation_detail::Extent extent =
      simulation_detail::run(plan, control,
                             {.play = play_batch,
                              .merge = [&](std::size_t slot) { total.merge(slots[slot]); },
                              .margin = [&] { return margin(std::as_const(total)); }});
  return {std::move(total), extent.games, extent.interrupted, clock.seconds()};
}

}  // namespace kiansom
