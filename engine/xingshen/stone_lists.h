// A board as a person reads it off the table: lists of points, from which the phase and the side to
// move often follow. Every fault is an InputError that names its cause.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/common/message.h"
#include "engine/xingshen/position.h"
#include "engine/xingshen/rules.h"

namespace kiansom::xingshen {

struct StoneLists {
  Bitboard black = 0;
  Bitboard white = 0;
  Bitboard covered = 0;
  std::optional<Side> side;  // to move, if it is stated
  std::optional<Phase> phase;
};

// "a1 d6", "A1,D6", "ａ１、ｄ６", "a1d6" or "none".
Bitboard parse_points(std::string_view text);
// In English or Chinese: "white", "w", "白子"; "slide", "sliding", "實戰".
Side parse_side(std::string_view text);
Phase parse_phase(std::string_view text);

// Three rings, a side and a phase; or "black a1 d6, white b4, covered g7, White to move".
StoneLists parse_stone_lists(std::string_view text);

// Every position that the lists can mean, and at least one. Unless a phase is stated, a full board
// with covers on it means the start of sliding.
std::vector<Position> readings_of(const Rules& rules, const StoneLists& lists);

// "the outer ring" for 0, and so on inwards.
Message ring_words(int ring);
// "Black to place", even if the game is over.
Message reading_words(const Position& position);

// What the user calls the two things that may have to be stated.
struct StatementLabels {
  std::string_view side = "side";
  std::string_view phase = "phase";
};

// If there are several readings, the error lists them and says what to state.
Position only_reading(const Rules& rules, const StoneLists& lists, StatementLabels labels = {});

}  // namespace kiansom::xingshen
