#include "cli/app/api.h"

#include <algorithm>

#include "cli/app/common/fields.h"
#include "cli/app/sanliujiu/routes.h"
#include "cli/app/shuanglu/routes.h"
#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom::cli {
namespace {

// Removes one field from a request, to be read by itself.
Fields take_field(Json& request, const std::string& name) {
  Fields field({{name, request.value(name, Json())}}, {name});
  request.erase(name);
  return field;
}

void hear_language(Json& request, Voice& say) {
  if (const std::optional<std::string> name = take_field(request, "lang").text("lang")) {
    say.language = parse_language(*name, "lang");
  }
}

Json words_json(const Fields& /*fields*/, const Control& /*control*/, const Voice& say) {
  // Built whole: adding to an ordered object one key at a time is quadratic.
  const auto& patterns = catalogue(say.language);
  return {{"lang", language_tag(say.language)},
          {"words", Json::object_t(patterns.begin(), patterns.end())}};
}

}  // namespace

Api::Api(const ServiceSettings& settings, const std::function<void(const std::string&)>& cancel)
    : routes_(board_routes(settings)), max_seconds_(settings.max_seconds) {
  std::ranges::move(puzzle_routes(settings), std::back_inserter(routes_));
  std::ranges::move(sanliujiu::routes(), std::back_inserter(routes_));
  std::ranges::move(shuanglu::routes(), std::back_inserter(routes_));
  routes_.push_back({"words", RouteKind::kList, {}, words_json});
  const auto cancel_channel = [cancel](const Fields& fields, const Control&, const Voice&) {
    const std::string channel = fields.required_text("channel");
    if (cancel) cancel(channel);
    return Json::object();
  };
  routes_.push_back({"cancel", RouteKind::kQuick, {"channel"}, cancel_channel});
}

const Route* Api::find(std::string_view name) const {
  const auto found = std::ranges::find(routes_, name, &Route::name);
  return found == routes_.end() ? nullptr : &*found;
}

Json Api::read_body(const Route& route, std::string_view body, Voice& say) {
  if (body.size() > kMaxRequestBytes) throw InputError(body_limit_words());
  Json request =
      route.kind == RouteKind::kUpload ? Json{{route.fields.front(), body}} : parse_request(body);
  hear_language(request, say);
  return request;
}

Json Api::answer(const Route& route, Json request, const Control& control, const Voice& say) const {
  return route.answer(Fields(std::move(request), route.fields), control.for_at_most(max_seconds_),
                      say);
}

Json Api::answer_line(std::string_view line, const Control& control, Voice say) const {
  try {
    Json request = parse_request(line);
    hear_language(request, say);
    const Fields named = take_field(request, "route");
    const std::string name = named.required_text("route");
    const Route* route = find(name.starts_with("/api/") ? name.substr(5) : name);
    if (route == nullptr) {
      std::vector<std::string> names(routes_.size());
      std::ranges::transform(routes_, names.begin(), &Route::name);
      route = &routes_[named.choice("route", names).value()];
    }
    return answer(*route, std::move(request), control, say);
  } catch (const std::exception& error) {
    return error_json(message_of(error), say);
  }
}

Message body_limit_words() {
  return phrase("the request is longer than the limit of {limit} bytes", kMaxRequestBytes);
}

Json error_json(const Message& cause, const Voice& say) { return {{"error", say(cause)}}; }

}  // namespace kiansom::cli
