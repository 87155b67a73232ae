// A game told throw by throw.
#pragma once

#include <string>

#include "cli/app/common/json.h"
#include "cli/app/common/voice.h"
#include "cli/app/sanliujiu/session.h"

namespace kiansom::cli::sanliujiu {

// "1+3+0 = 4: seat 1 moves to gate; seat 2 is sent home".
Message throw_words(const Rules& rules, const PlayedThrow& played);

// A line for each seat, with a bar for its progress.
std::string progress_text(const Rules& rules, const Position& position, const Voice& say);

// The winner, the ranks or titles, and the forfeit.
Message result_words(const Session& session);

// The throws so far and, if the game is over, its result.
Json session_json(const Session& session, const Voice& say);

}  // namespace kiansom::cli::sanliujiu
