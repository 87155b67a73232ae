// Looking ahead over every throw. A depth of N averages over the next N throws, whoever makes
// them; depth 0 is the evaluator alone. Below the root each side takes the play that the evaluator
// likes best, and at the root only the promising plays are searched.
#pragma once

#include <array>
#include <vector>

#include "engine/shuanglu/plays.h"
#include "search/shuanglu/aim.h"
#include "search/shuanglu/briefing.h"

namespace kiansom::shuanglu {

inline constexpr int kMaxDepth = 4;

struct RankedPlay {
  Play play;
  Worth worth;    // to the side that plays it
  int depth = 0;  // to which it was searched
};

// Holds buffers, so use one for each thread. `seat` is 0 when the briefed side is on roll, and 1
// when the other is. Looking ahead throws Stopped once the briefing's control has stopped.
class Expectimax {
 public:
  explicit Expectimax(const Evaluator& evaluator, const Briefing& briefing = {});

  void brief(const Briefing& briefing);
  [[nodiscard]] const Aim& aim() const { return aim_; }
  [[nodiscard]] const Control& control() const { return control_; }

  // For the side on roll, before it throws.
  Worth value(const Position& position, int depth, int seat = 0);

  // For the side on roll, once it has made `play` with `thrown`.
  Worth value_after(const Position& position, const Throw& thrown, const Play& play, int depth,
                    int seat = 0);

  // The evaluator's favourite play.
  RankedPlay greedy(const Position& position, const Throw& thrown, int seat = 0);

  // Every legal play by the evaluator alone, best first.
  std::vector<RankedPlay> rank(const Position& position, const Throw& thrown);

  Play choose(const Position& position, const Throw& thrown, int depth);

 private:
  // The plays that pass the evaluator's screen; valid until the next call.
  std::span<const Play> candidates(const Position& position, const Throw& thrown, int seat);
  // Into `worths_`.
  void weigh(const Evaluator& evaluator, const Position& position, const Throw& thrown,
             std::span<const Play> plays, int seat);

  const Evaluator* evaluator_;
  Aim aim_;
  Control control_;
  PlayGenerator generator_;
  std::vector<Worth> worths_;
  std::vector<Play> screened_;
};

// How many of `ranked` are near enough to the first to deserve a closer look.
std::size_t count_promising(const std::vector<RankedPlay>& ranked);

}  // namespace kiansom::shuanglu
