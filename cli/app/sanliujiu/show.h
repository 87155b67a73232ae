// What `list` and `show` tell.
#pragma once

#include <string>

#include "cli/app/common/json.h"
#include "cli/app/common/voice.h"
#include "cli/app/sanliujiu/request.h"

namespace kiansom::cli::sanliujiu {

// The fields with which every report on a game begins: its names, options and assumptions.
Json game_json(const Rules& rules, const Voice& say);
// The fields with which every report on a seat begins.
Json seat_json(const Rules& rules, int seat);

Json list_json(const Voice& say);
std::string list_text(const Voice& say);

Json show_json(const Rules& rules, const Voice& say);
std::string show_text(const Rules& rules, const Voice& say);

// The game's English name, which only English needs.
std::string english_name(const Description& about, const Voice& say);

}  // namespace kiansom::cli::sanliujiu
