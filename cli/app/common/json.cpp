#include "cli/app/common/json.h"

namespace kiansom::cli {

std::string json_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace kiansom::cli
