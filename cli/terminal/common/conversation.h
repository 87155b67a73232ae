#pragma once

#include <functional>
#include <vector>

#include "cli/app/common/dialogue.h"
#include "cli/terminal/common/line_editor.h"

namespace kiansom::cli {

// The one loop of every game at the terminal. `file_orders` are those that a dialogue cannot have,
// such as save; `after_step` may save as well. False if the person left before the dialogue ended.
bool converse(Dialogue& dialogue, LineEditor& editor, const std::vector<Order>& file_orders = {},
              const std::function<void()>& after_step = {});

}  // namespace kiansom::cli
