// Finding placing puzzles, with no tables: in the opening book, in a built-in book of later
// positions, or else by searching the last placements to the end of the game.
#pragma once

#include <optional>
#include <span>

#include "search/xingshen/analysis/ideas.h"
#include "search/xingshen/coach/puzzle.h"
#include "search/xingshen/proof/book.h"

namespace kiansom::xingshen {

// The proofs of the built-in puzzles for rules that play like these, if there are any.
const Book* puzzle_book(const Rules& rules);

struct PuzzleWish {
  std::optional<int> difficulty;  // 1 to kMaxPuzzleDepth
  std::optional<IdeaKind> theme;
};

// One that is no twin of the `earlier` ones. Nothing if it is stopped, or finds no such puzzle.
std::optional<Puzzle> find_placing_puzzle(const Rules& rules, const PuzzleWish& wish,
                                          std::span<const Puzzle> earlier, Random& random,
                                          const Control& control);

}  // namespace kiansom::xingshen
