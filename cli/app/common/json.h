#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace kiansom::cli {

// Keeps its keys in the order they were added.
using Json = nlohmann::ordered_json;

// One line of UTF-8, with any malformed text replaced.
inline std::string json_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace kiansom::cli
