// A game for a screen: its rules without the names that positions give to cells, and its shapes.
#pragma once

#include "cli/app/common/json.h"
#include "cli/app/common/voice.h"
#include "cli/app/sanliujiu/request.h"

namespace kiansom::cli::sanliujiu {

// As show_json, but `readings` has the chosen ones too, and `rules` leaves the cells of each of
// `zones` to be marked on the `board`. There y grows downward, and the longer side is 1,000.
Json board_json(const ChosenGame& game, const Voice& say);

}  // namespace kiansom::cli::sanliujiu
