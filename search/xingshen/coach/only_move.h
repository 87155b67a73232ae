// What makes a placing position a puzzle: one move that is proven to win, and how hard it is to
// see.
#pragma once

#include <optional>
#include <vector>

#include "search/common/control.h"
#include "search/xingshen/analysis/ideas.h"
#include "search/xingshen/analysis/practical_play.h"

namespace kiansom::xingshen {

// The move that wins, if there are three or more to choose from and all but its twins are proven
// not to win.
std::optional<Move> only_winning_move(const KnownMoves& known, const Position& position);

// For such a position, a line for every legal move, the winning ones first. A move that loses is
// followed by a reply that is proven to win, if one is known: the plainest that there is.
std::vector<Variation> lines_of_puzzle(const KnownMoves& known, const Position& position);

// The grades are those of a player who counts stones. At 1, `move` takes more than any other. At 2
// to 5, it stands out after looking 1, 2, 4 or 6 plies ahead, and then at the captures that follow.
// At 6, it still does not. Any grade above `most` is given as `most + 1`, which saves time.
// After a stop the grade means nothing.
int difficulty_of(const Rules& rules, const Position& position, Move move, int most = 5,
                  const Control& control = {});

// The ideas that a position alone can show, and so the themes that a puzzle can have.
std::vector<IdeaKind> puzzle_themes();
std::vector<IdeaKind> themes_of(const Rules& rules, const Position& position, Move move);

}  // namespace kiansom::xingshen
