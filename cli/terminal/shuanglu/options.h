// The options that the commands of 双陆 share, and how their reports are printed.
#pragma once

#include "cli/terminal/common/arguments.h"
#include "cli/terminal/common/terminal.h"

namespace kiansom::cli::shuanglu {

Option position_option();
Option bear_off_option();
Option weights_option();
Option dice_option();
Option games_option();

template <typename Report, typename Text, typename ToJson>
void print_report(const Arguments& arguments, const Report& report, Text text, ToJson json) {
  arguments.json() ? print_json(json(report, json_voice())) : print(text(report, voice()));
}

}  // namespace kiansom::cli::shuanglu
