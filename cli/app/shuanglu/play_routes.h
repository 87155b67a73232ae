// The routes with which a board is played. Each request brings the record of the game so far.
#pragma once

#include "cli/app/common/route.h"

namespace kiansom::cli::shuanglu {

Route play_route();
Route hint_route();

}  // namespace kiansom::cli::shuanglu
