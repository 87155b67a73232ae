// Stones that are won by force. The search here counts stones and uses no evaluation, so its lines
// are short, the same on every run, and can be checked over the board.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/xingshen/narration.h"

namespace kiansom::xingshen {

// A capture that a side could make on a point.
struct Threat {
  CallKind kind;
  Point point;
};

// What `side` could capture if it were its turn.
std::vector<Threat> threats_of(const Rules& rules, const Position& position, Side side);

// The shortest line of at most three captures and threats, beginning with one of `first_moves`, by
// which the side to move comes out a stone ahead whatever the replies. It ends on the capture, and
// has the replies that hold out longest. Empty if none is found.
std::vector<Move> forcing_line(const Rules& rules, const Position& position,
                               std::span<const Move> first_moves);

// The moves that leave the enemy no capture which comes out a stone ahead. Nothing if there are too
// many ways to capture to tell.
std::optional<std::vector<Move>> holding_moves(const Rules& rules, const Position& position);

}  // namespace kiansom::xingshen
