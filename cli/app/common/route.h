// A question that programs may ask in JSON, whatever carries it. docs/web.md lists them.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "cli/app/common/fields.h"
#include "cli/app/common/json.h"
#include "cli/app/common/voice.h"
#include "search/common/control.h"

namespace kiansom::cli {

enum class RouteKind : std::uint8_t {
  kList,    // needs no field
  kQuick,   // answers at once
  kUpload,  // a server takes a file's bytes for its one field
  kSearch,  // takes time, and may be stopped
};

struct Route {
  std::string name;  // "analyse", "sanliujiu/odds"
  RouteKind kind;
  std::vector<std::string> fields;  // all take "lang" as well
  std::function<Json(const Fields&, const Control&, const Voice&)> answer;
};

}  // namespace kiansom::cli
