// Why a move is good or bad, in terms that a player would use.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/xingshen/game.h"
#include "engine/xingshen/narration.h"
#include "search/xingshen/analysis/ideas.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::xingshen {

struct Reasons {
  std::vector<Call> takes;
  std::vector<Threat> stops;      // the enemy's, before the move and not after it
  std::vector<Threat> threatens;  // the mover's, after the move and not before it
  std::vector<Call> allows;       // what the best reply takes
  int stones_gained = 0;          // over the whole of the search's line
};

Reasons reasons_for(const Game& game, const Variation& line);

// The words of ideas_of: "taⁿ takes a7 and g7; threatens som at d5; allows b4xd6 (som takes d6)".
// Empty if there is nothing to say.
Message reasons_words(const Game& game, const Variation& line);
// The same, but never empty.
Message explanation(const Game& game, const Variation& line);
// The same, in English.
std::string explain(const Game& game, const Variation& line);

}  // namespace kiansom::xingshen
