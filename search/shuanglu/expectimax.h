// Looking ahead over every throw. A depth of N averages over the next N throws, whoever makes
// them; depth 0 is the evaluator alone. Below the root each side takes the play that the evaluator
// likes best, and at the root only the promising plays are searched.
#pragma once

#include <array>
#include <vector>

#include "engine/shuanglu/plays.h"
#include "search/shuanglu/evaluator.h"

namespace kiansom::shuanglu {

inline constexpr int kMaxDepth = 4;

struct RankedPlay {
  Play play;
  Worth worth;    // to the side that plays it
  int depth = 0;  // to which it was searched
};

// Holds buffers, so use one for each thread.
class Expectimax {
 public:
  explicit Expectimax(const Evaluator& evaluator);

  // For the side on roll, before it throws.
  Worth value(const Position& position, int depth);

  // For the side on roll, once it has made `play` with `thrown`.
  Worth value_after(const Position& position, const Throw& thrown, const Play& play, int depth);

  // The evaluator's favourite play.
  RankedPlay greedy(const Position& position, const Throw& thrown);

  // Every legal play by the evaluator alone, best first.
  std::vector<RankedPlay> rank(const Position& position, const Throw& thrown);

  Play choose(const Position& position, const Throw& thrown, int depth);

 private:
  const Evaluator* evaluator_;
  PlayGenerator generator_;
  std::vector<Worth> worths_;
};

// How many of `ranked` are near enough to the first to deserve a closer look.
std::size_t count_promising(const std::vector<RankedPlay>& ranked);

}  // namespace kiansom::shuanglu
