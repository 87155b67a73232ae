// All that a page needs to draw a game.
#pragma once

#include "cli/app/common/json.h"
#include "cli/app/common/voice.h"
#include "cli/app/xingshen/requests.h"

namespace kiansom::cli {

// A move by its points, and what it does.
Json move_json(const xingshen::Rules& rules, const xingshen::Position& position,
               xingshen::Move move);

Json game_state_json(const GameRequest& request, const Voice& say);

// The board's points and lines, the rule sets and the levels.
Json about_json(const Voice& say);

}  // namespace kiansom::cli
