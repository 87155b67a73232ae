// A game as a client describes it, and all that a page needs to draw it. The server keeps no games.
#pragma once

#include <string>
#include <vector>

#include "cli/app/common/json_fields.h"
#include "engine/xingshen/record.h"

namespace kiansom::cli {

inline constexpr std::size_t kMaxServedPlies = 2000;

// The fields that record_of reads, and `more`.
std::vector<std::string> game_fields(std::vector<std::string> more = {});

xingshen::Record record_of(const Fields& fields);
// That game, as far as the field `at` says.
xingshen::Game game_of(const Fields& fields);

// `shown` is the record's game, or a beginning of it.
Json game_state_json(const xingshen::Record& record, const xingshen::Game& shown);

// The board's points and lines, the rule sets and the levels.
Json about_json();

}  // namespace kiansom::cli
