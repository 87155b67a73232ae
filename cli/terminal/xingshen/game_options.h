// The options that say which game a command is about, and where its tables are.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <vector>

#include "cli/terminal/common/arguments.h"
#include "engine/xingshen/game.h"
#include "engine/xingshen/record.h"

namespace kiansom::cli {

std::vector<Option> joined(std::initializer_list<std::vector<Option>> lists);

Option rules_option();
xingshen::Rules rules_from(const Arguments& arguments);

// --rules, --position, --moves, --record and --game.
std::vector<Option> game_options();
xingshen::Game game_from(const Arguments& arguments);
// The same game with its tags and comments. `source` is the option or operand that names the file.
xingshen::Record record_from(const Arguments& arguments, const std::string& source = "record");

Option tables_option();
std::filesystem::path table_root_from(const Arguments& arguments);

}  // namespace kiansom::cli
