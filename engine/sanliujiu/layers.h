// What the readers of a game file share.
#pragma once

#include <string>
#include <string_view>

#include "engine/common/text.h"
#include "engine/common/toml_layers.h"

namespace kiansom::sanliujiu {

using Layers = TomlLayers;
using kiansom::clean_text;

// What two spellings of a cell's name share.
inline std::string cell_key(std::string_view name) { return std::string(trim(folded_text(name))); }

}  // namespace kiansom::sanliujiu
