// A game told throw by throw.
#pragma once

#include <string>
#include <utility>

#include "cli/app/common/json.h"
#include "cli/app/common/voice.h"
#include "cli/app/sanliujiu/rule_words.h"
#include "cli/app/sanliujiu/session.h"

namespace kiansom::cli::sanliujiu {

// The piece of a seat that a throw changed, before and after. A seat's two pieces may swap places.
std::pair<Piece, Piece> changed_piece(const Rules& rules, const PlayedThrow& played, int seat);

// "seat 1 moves to gate; seat 2 is sent home".
Message events_words(const Rules& rules, const PlayedThrow& played, CellNames names);
// The same after the hands: "1+3+0 = 4: seat 1 moves to gate".
Message throw_words(const Rules& rules, const PlayedThrow& played,
                    CellNames names = CellNames::kAsTyped);

// A line for each seat, with a bar for its progress.
std::string progress_text(const Rules& rules, const Position& position, const Voice& say);

// The first seat that has so many ahead of it.
int seat_in_place(const Standings& standings, int ahead);
// The ranks or titles; empty in a game without any.
Message honours_words(const Rules& rules, const Standings& standings);
// The winner, the ranks or titles, and the forfeit.
Message result_words(const Session& session);

// The throws so far and, if the game is over, its result.
Json session_json(const Session& session, const Voice& say);

}  // namespace kiansom::cli::sanliujiu
