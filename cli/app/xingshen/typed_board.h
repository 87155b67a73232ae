// A real board typed in: the fields `black`, `white`, `covered`, `side` and `phase`.
#pragma once

#include <array>
#include <optional>

#include "cli/app/common/fields.h"
#include "cli/app/common/voice.h"
#include "engine/xingshen/position.h"
#include "engine/xingshen/rules.h"

namespace kiansom::cli {

// All the fields that say where a game starts.
inline constexpr std::array kStartFields = {"position", "black", "white",
                                            "covered",  "side",  "phase"};

// The first of them that is given.
std::optional<std::string> start_field_given(const Fields& fields);

// With none of them, the empty board.
xingshen::Position start_request(const Fields& fields, const xingshen::Rules& rules);

// For a board that is still being typed: its `stones`, with their `readings` or else a `problem`.
Json setup_json(const Fields& fields, const xingshen::Rules& rules, const Voice& say);

}  // namespace kiansom::cli
