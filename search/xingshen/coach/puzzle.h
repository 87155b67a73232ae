// Positions in which just one move wins within a given number of moves.
#pragma once

#include <optional>
#include <vector>

#include "search/common/random.h"
#include "search/xingshen/analysis/analyser.h"

namespace kiansom::xingshen {

inline constexpr int kMaxPuzzleDepth = 6;

struct Puzzle {
  Game game;
  int depth = 0;               // the winner's moves, against the longest defence; or see `lines`
  std::vector<Move> solution;  // to the end of the game
  bool only_win = false;       // every other move is proven not to win at all, however slowly
  // A placing puzzle has every move here, proven, the winning ones first. Its solution is one move,
  // and its depth is the grade that difficulty_of gives.
  std::vector<Variation> lines;
};

class PuzzleSetter {
 public:
  // Where the tables reach, a position with a second and slower win is passed over.
  explicit PuzzleSetter(const AnalyserOptions& options);

  // Nothing if it is stopped, or if these rules seem to have no such position.
  std::optional<Puzzle> find(const Rules& rules, int depth, Random& random, const Control& control);

  // The quickest win or the longest defence, if the game must end within `plies`.
  std::optional<Variation> forced_line(const Game& game, int plies, const Control& control = {});

 private:
  std::optional<Puzzle> examine(const Game& game, int depth, const Control& control);

  Analyser search_;  // without tables, whose wins have no length
  Analyser tables_;
};

}  // namespace kiansom::xingshen
