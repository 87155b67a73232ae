#pragma once

#include "cli/app/common/fields.h"
#include "cli/app/shuanglu/routes.h"
#include "cli/app/shuanglu/setting.h"
#include "tests/shuanglu/support.h"

namespace kiansom::cli::shuanglu {

inline Fields fields_of(const Json& object) {
  std::vector<std::string> names;
  for (const auto& item : object.items()) names.push_back(item.key());
  return {object, names};
}

inline Json ask(std::string_view route, const Json& request,
                Language language = Language::kEnglish) {
  const std::vector<Route> all = routes();
  return std::ranges::find(all, route, &Route::name)->answer(fields_of(request), {}, {language});
}

}  // namespace kiansom::cli::shuanglu
