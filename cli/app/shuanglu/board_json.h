// The board for programs that draw it. Its places stand still: the points are numbered as white
// counts them at the start, 25 is a colour's bar, and 0 holds its horses that are off.
#pragma once

#include <span>

#include "cli/app/shuanglu/setting.h"
#include "engine/shuanglu/turn.h"

namespace kiansom::cli::shuanglu {

// `white` and `black` have the horses on each place. As `viewer` sees them, `labels` are the
// points' numbers, `goal` the points to reach, and `gate` the two on either side of any gate.
Json board_json(const Rules& rules, const Position& position, int mover, int viewer);

// The steps of `side`, which has that colour: each `step` as text, `from`, `to` and `hit`.
Json steps_json(std::span<const Step> steps, const Side& side, int colour);

}  // namespace kiansom::cli::shuanglu
