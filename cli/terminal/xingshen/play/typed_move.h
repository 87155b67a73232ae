// A move as a person gives it at the board: perhaps with its calls, perhaps without its victim.
#pragma once

#include <optional>
#include <string>

#include "cli/terminal/common/line_editor.h"
#include "engine/xingshen/game.h"

namespace kiansom::cli {

// Reads "d6", "a1 a4", "d6xa1 som" or "d7 擔", and asks for a som's victim if none is named.
// With `must_call`, a move whose captures are not all called takes nothing.
// Nothing if the person gives no victim; InputError for an illegal move.
std::optional<xingshen::Move> read_typed_move(const xingshen::Game& game, const std::string& text,
                                              bool must_call, LineEditor& editor);

// "Black places d7: taⁿ takes a7 and g7.", after a shout of "taⁿ 擔!".
std::string announcement(const xingshen::Game& game, xingshen::Move move);

}  // namespace kiansom::cli
