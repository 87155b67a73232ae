// The options that say which game a command is about, and where its tables are.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <vector>

#include "cli/app/xingshen/requests.h"
#include "cli/terminal/common/arguments.h"

namespace kiansom::cli {

std::vector<Option> joined(std::initializer_list<std::vector<Option>> lists);

Option rules_option();
xingshen::Rules rules_from(const Arguments& arguments);

// --rules, --position or lists of stones, --moves, --record and --game.
std::vector<Option> game_options();
xingshen::Game game_from(const Arguments& arguments);

Option tables_option();
std::filesystem::path table_root_from(const Arguments& arguments);

}  // namespace kiansom::cli
