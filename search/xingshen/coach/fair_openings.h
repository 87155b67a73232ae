// Openings after which neither side is much better off.
#pragma once

#include <optional>
#include <vector>

#include "search/common/random.h"
#include "search/xingshen/analysis/analyser.h"

namespace kiansom::xingshen {

struct Opening {
  Position position;
  std::vector<Move> moves;
};

// Whether the game goes on with a placement. The second throws InputError if it does not.
bool is_placing(const Rules& rules, const Position& position);
void require_placing(const Game& game);

// One way to each distinct position that is one ply after these; once stopped, only to some.
std::vector<Opening> one_ply_on(const Rules& rules, const std::vector<Opening>& from,
                                const Control& control = {});

// Values are for the side to move after it.
struct FairOpening : Opening {
  std::optional<Value> proven;
  // What the result hangs on, if the book has them all: the winner's moves that keep the win, now
  // or after the loser's toughest try.
  std::optional<int> winning_moves;
  Score estimate = 0;
};

inline constexpr int kMostFairOpenings = 200;
// Under the standard rules, the first ply at which a position is drawn.
inline constexpr int kFairOpeningPlies = 3;

// The most nearly level positions `plies` placements on, with twins counted once. Proven draws come
// first. The rest go by their estimates, in steps of 0.3 stones, and within a step by what the
// result hangs on. Of `options`, it heeds the book and the network. Throws InputError if there are
// no such positions, or too many to rank. Once stopped, it ranks those that it has, at least one.
std::vector<FairOpening> fair_openings(const Game& start, int plies, const AnalyserOptions& options,
                                       const Control& control);

// The same moves from `game`, in an orientation chosen at random.
std::vector<Move> in_any_orientation(const Game& game, std::vector<Move> moves, Random& random);

}  // namespace kiansom::xingshen
