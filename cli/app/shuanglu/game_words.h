// What is said of a game in play, at the terminal and on the page.
#pragma once

#include <array>

#include "cli/app/shuanglu/setting.h"
#include "engine/shuanglu/record.h"

namespace kiansom::cli::shuanglu {

using PlayerNames = std::array<Message, 2>;  // by colour

// `outcome` is for white.
Message outcome_words(const Outcome& outcome, const PlayerNames& players);
// These two are empty for a single game. The second is for a match that is finished.
Message score_words(const MatchRecord& match);
Message match_result_words(const MatchRecord& match, const PlayerNames& players);

// For those who do not know the notation: "13→8 (hits), 6→off". `mirrored` counts the points
// from the other end.
Message steps_words(std::span<const Step> steps, bool mirrored = false);
// The throw, the play and any stakes that they won, with the points as colour `viewer` counts them.
Message turn_words(const GameRecord::Entry& turn, const PlayerNames& players, int viewer);

}  // namespace kiansom::cli::shuanglu
