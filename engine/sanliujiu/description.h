// Reads what a game file tells about its game: names, source, assumptions and their readings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/sanliujiu/layers.h"
#include "engine/sanliujiu/rules.h"

namespace kiansom::sanliujiu {

// Refuses an option or reading whose `varies` begins none of the assumptions of `root`.
void check_varies(const TomlValue& root, const TomlValue& table);

// Whether two options or readings set the same key, at any depth.
bool overlap(const TomlValue& first, const TomlValue& second);

// Fills `rules.about` for the tables of `file`, and applies the common readings that are among
// `wanted`. `offered` are all the file's options and readings.
void describe(Rules& rules, const Layers& file, const std::vector<const TomlValue*>& offered,
              const std::vector<std::string>& wanted, std::string_view origin);

void assume(Description& about, const Message& assumption);

}  // namespace kiansom::sanliujiu
