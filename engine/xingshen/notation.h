// Positions and moves as text. The parsers forgive case and full-width characters, and throw an
// InputError that says what is wrong.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/xingshen/move.h"
#include "engine/xingshen/position.h"
#include "engine/xingshen/rules.h"

namespace kiansom::xingshen {

std::string_view side_name(Side side);     // "Black"
std::string_view phase_name(Phase phase);  // "place"
std::string_view value_name(Value value);  // "win"

// In alphabetical order.
std::vector<std::string_view> point_names(Bitboard points);
// "a1", "a1 and d7", "a1, b2 and d7".
std::string points_text(Bitboard points);

// "W..B.xBW/.W.W...B/..BBB... w place"
std::string position_text(const Position& position);
Position parse_position(const Rules& rules, std::string_view text);

// "d6", "a1-a4xd7", "xa1", "d6xa1xb2", "pass", "xa1/a4-a1"; "d6x-" for an uncalled capture.
std::string move_text(Move move);
std::string moves_text(std::span<const Move> moves);

// The legal move that `text` names.
Move parse_move(const Rules& rules, const Position& position, std::string_view text);

// Whether a word is meant as a move, legal or not: "d9" is, and "hello" is not.
bool looks_like_move(std::string_view word);

// The moves in a typed list, without its commas and move numbers.
std::vector<std::string> split_moves(std::string_view text);

// Orders moves as their texts are ordered.
void sort_by_text(std::vector<Move>& moves);

}  // namespace kiansom::xingshen
