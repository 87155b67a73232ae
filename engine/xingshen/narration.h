// Moves and results told in the game's own words.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/common/message.h"
#include "engine/xingshen/game.h"
#include "engine/xingshen/move.h"
#include "engine/xingshen/position.h"
#include "engine/xingshen/rules.h"

namespace kiansom::xingshen {

enum class CallKind : std::uint8_t { kSom, kTan, kThoa, kKong };

std::string_view call_name(CallKind kind);       // "taⁿ"
std::string_view call_character(CallKind kind);  // "擔"

// One capture, as a player would call it.
struct Call {
  CallKind kind;
  Bitboard line;  // for a som, every line that it makes
  Bitboard taken;
};

// In the order that they happen: a som comes last.
std::vector<Call> calls_of(const Rules& rules, const Position& position, Move move);

Message side_words(Side side);          // "Black"
Message value_words(Value value);       // "win"
Message call_words(CallKind kind);      // "taⁿ"
Message points_words(Bitboard points);  // "a1, b2 and d7"
// The name of a built-in rule set for people; any other name stays as it is.
Message rules_words(const Rules& rules);

// "taⁿ takes a7 and g7, som takes b2"; empty for a move that takes nothing.
Message captures_words(const Rules& rules, const Position& position, Move move);
// "Black slides a1-a4: som takes d7".
Message narration(const Rules& rules, const Position& position, Move move);

// "Black wins: White cannot move".
Message result_words(const Result& result);
// "Black to place", or the result.
Message turn_words(const Game& game);

// For English that doubles as data: the one of `known` that reads `name`, or else `name` itself.
Message words_for(std::string_view name, std::initializer_list<Message> known);

// captures_words and narration, in English.
std::string captures_text(const Rules& rules, const Position& position, Move move);
std::string narrate(const Rules& rules, const Position& position, Move move);

}  // namespace kiansom::xingshen
