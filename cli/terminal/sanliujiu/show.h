// What `list` and `show` tell.
#pragma once

#include <string>

#include "cli/app/common/json.h"
#include "engine/sanliujiu/rules.h"

namespace kiansom::cli::sanliujiu {

using namespace kiansom::sanliujiu;

// The fields with which every report on a game begins: its names, options and assumptions.
Json game_json(const Rules& rules);
// The fields with which every report on a seat begins.
Json seat_json(const Rules& rules, int seat);

Json list_json();
std::string list_text();

Json show_json(const Rules& rules);
std::string show_text(const Rules& rules);

}  // namespace kiansom::cli::sanliujiu
