// Making and checking the opening book.
#pragma once

#include <cstdint>
#include <vector>

#include "search/xingshen/proof/solver.h"

namespace kiansom::xingshen {

// The distinct unfinished placing positions `plies` moves after `start`. None when stopped.
std::vector<Position> positions_after(const Rules& rules, const Position& start, int plies,
                                      const Control& control = {});

// Proves `start`, then every position one ply after it, and so on for `plies` plies, until the
// limits are reached. Returns the number of plies that are whole, or -1 if not even `start` is.
int prove_opening(Solver& solver, const Rules& rules, const Position& start, int plies,
                  const Limits& limits, const Control& control);

// The `most` proofs that are worth the most: the earliest in the game, and then the costliest.
Book select_book(const Rules& rules, const Book& proofs, std::size_t most);

struct BookCheck {
  std::uint64_t entries = 0;
  // Entries that follow from the book's own entries for their moves, with no search.
  std::uint64_t follow_from_children = 0;
  // The others are the edge of the book.
  std::vector<ProofEntry> edge;
};

// Checks each entry against the entries of the positions after it, with the ordinary move
// generator. Throws TableError at a contradiction. When stopped, it counts those that it reached.
BookCheck check_against_children(const Rules& rules, const Book& book, const Control& control = {});

// Proves a seeded sample of `entries` again, each turned by a random symmetry, which changes the
// order of moves. Give it a solver that trusts nothing and uses no symmetry. Returns how many were
// confirmed within the limits, and throws TableError at a contradiction.
int reprove_sample(Solver& solver, const Rules& rules, std::vector<ProofEntry> entries, int samples,
                   std::uint64_t seed, const Limits& limits, const Control& control);

}  // namespace kiansom::xingshen
