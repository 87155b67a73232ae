// The options that the commands of 双陆 share, and what they mean.
#pragma once

#include <functional>
#include <string>

#include "cli/terminal/common/arguments.h"
#include "cli/terminal/shuanglu/setting.h"

namespace kiansom::cli::shuanglu {

Option position_option();
Option bear_off_option();
Option weights_option();
Option dice_option();
Option games_option();

GameRequest game_request(const Arguments& arguments);

// Prints the report itself with --json, or else its `text`.
void print_report(const Arguments& arguments, const Json& report,
                  const std::function<std::string(const Json&)>& text);

}  // namespace kiansom::cli::shuanglu
