// What a move does, in the game's own ideas. Each is checked against the position.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "search/xingshen/analysis/tactics.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::xingshen {

enum class IdeaKind : std::uint8_t {
  kCapture,
  kTanPoint,      // fills the point between two of its stones, where the enemy could taⁿ
  kBlock,         // stops any other capture
  kOnlyDefence,   // a move to any other point loses a stone
  kDoubleThreat,  // of captures on two points, and no reply saves a stone
  kForcedReply,   // a threat that can be met on one point only
  kThreat,
  kCombination,       // a longer run of threats that wins a stone
  kSwing,             // an īⁿ-oaiⁿ-som, ready now or once the covers lift
  kSwingInTheMaking,  // one stone short of that
  kRoomToSlide,       // the mover's first stone beside a cover
  kShutsIn,           // fills the last point from which the enemy could have slid onto a cover
  // These rest on an analysis.
  kOnlyMove,
  kRefutation
};

struct Idea {
  IdeaKind kind;
  Message words;           // a clause, such as "threatens som at d5, which forces d5"
  Bitboard points = 0;     // what to look at
  std::vector<Move> line;  // a combination begins with the move, and a refutation with the reply
};

std::string_view idea_name(IdeaKind kind);  // "double-threat"
Message idea_words(IdeaKind kind);          // "double threat"

// What the position alone shows, most concrete first. Most quiet moves have none.
std::vector<Idea> ideas_of(const Rules& rules, const Position& position, Move move);
// The same, less what the analysis belies, and with what it adds: that no other move will do, and
// the shortest way to punish this one.
std::vector<Idea> ideas_of(const Rules& rules, const Position& position, const Variation& line);
// The shortest way for the enemy to win a stone by force after the move, if there is one.
std::optional<Idea> forced_loss(const Rules& rules, const Position& position,
                                const Variation& line);

// The threats of `side` that a move ends, and those that it makes.
std::vector<Threat> threats_ended(const Rules& rules, const Position& position, Move move,
                                  Side side);
std::vector<Threat> threats_made(const Rules& rules, const Position& position, Move move);

}  // namespace kiansom::xingshen
