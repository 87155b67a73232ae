// The routes, for the workers of the page with no server. Each answer lasts until the next.
#include "cli/app/api.h"
#include "cli/app/common/fields.h"
#include "engine/common/error.h"

namespace kiansom::cli {
namespace {

const Api& api() {
  static const Api routes(
      {.analyser = {.hash_bytes = std::size_t{kServedHashMegabytes} << 20}, .one_at_a_time = true});
  return routes;
}

const char* kept(const Json& json) {
  static std::string text;
  text = json_text(json);
  return text.c_str();
}

}  // namespace

extern "C" const char* search_routes() {
  Json names = Json::array();
  for (const Route& route : api().routes()) {
    if (route.kind == RouteKind::kSearch) names.push_back(route.name);
  }
  return kept(names);
}

// How much of a body to pass on the stack: just enough to refuse one that is too long.
extern "C" std::size_t clip_body(std::size_t size) { return std::min(size, kMaxRequestBytes + 1); }

extern "C" const char* answer(const char* name, const char* lang, const char* body,
                              std::size_t size) {
  Voice say{find_language(lang).value_or(Language::kEnglish)};
  try {
    const Route* route = api().find(name);
    if (route == nullptr) throw bad_input("there is no such route");
    Json request = Api::read_body(*route, {body, size}, say);
    return kept(api().answer(*route, std::move(request), {}, say));
  } catch (const std::exception& error) {
    return kept(error_json(message_of(error), say));
  }
}

}  // namespace kiansom::cli
