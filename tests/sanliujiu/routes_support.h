#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "cli/app/sanliujiu/routes.h"

namespace kiansom::cli::sanliujiu {

inline constexpr Voice kInTraditional{Language::kTraditional};
inline constexpr Voice kInSimplified{Language::kSimplified};

inline Json ask_route(const std::string& name, const Json& request, const Voice& say = {}) {
  const std::vector<Route> all = routes();
  const Route& route = *std::ranges::find(all, "sanliujiu/" + name, &Route::name);
  return route.answer(Fields(request, route.fields), {}, say);
}

}  // namespace kiansom::cli::sanliujiu
