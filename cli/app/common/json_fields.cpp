#include "cli/app/common/json_fields.h"

#include <algorithm>

#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom::cli {

Json parse_request(std::string_view text) {
  constexpr int kMaxNesting = 4;
  constexpr int kMaxValues = 10'000;
  if (trim(text).empty()) return Json::object();
  int values = 0;
  const auto within_limits = [&](int depth, Json::parse_event_t, Json&) {
    if (depth > kMaxNesting) {
      throw bad_input("the JSON is nested more than {limit} deep", kMaxNesting);
    }
    if (++values > kMaxValues) throw bad_input("the JSON has more than {limit} parts", kMaxValues);
    return true;
  };
  Json object = Json::parse(text, within_limits, false);
  if (!object.is_object()) throw bad_input("a request must be a JSON object");
  return object;
}

JsonFields::JsonFields(Json object, const std::vector<std::string>& allowed)
    : object_(std::move(object)) {
  for (const auto& field : object_.items()) {
    if (std::ranges::find(allowed, field.key()) != allowed.end()) continue;
    throw InputError(with_suggestion(phrase("unknown field {field}", excerpt(field.key())),
                                     field.key(), allowed));
  }
}

bool JsonFields::has(const std::string& name) const {
  return object_.contains(name) && !object_[name].is_null();
}

bool JsonFields::flag(const std::string& name) const {
  if (!has(name)) return false;
  if (!object_[name].is_boolean()) throw bad_input("{field} must be true or false", name);
  return object_[name].get<bool>();
}

std::optional<std::string> JsonFields::text(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  if (!object_[name].is_string()) throw bad_input("{field} must be a text", name);
  return object_[name].get<std::string>();
}

std::vector<std::string> JsonFields::texts(const std::string& name) const {
  if (!has(name)) return {};
  if (!object_[name].is_array()) return {*text(name)};
  std::vector<std::string> list;
  for (const Json& item : object_[name]) {
    if (!item.is_string()) throw bad_input("{field} must be a list of texts", name);
    list.push_back(item.get<std::string>());
  }
  return list;
}

std::vector<std::pair<std::string, std::string>> JsonFields::named_texts(
    const std::string& name) const {
  if (!has(name)) return {};
  const Json& object = object_[name];
  if (!object.is_object() ||
      !std::all_of(object.begin(), object.end(), std::mem_fn(&Json::is_string))) {
    throw bad_input("{field} must be an object of texts", name);
  }
  std::vector<std::pair<std::string, std::string>> pairs;
  for (const auto& item : object.items()) pairs.emplace_back(item.key(), item.value());
  return pairs;
}

// A whole request has a lower limit than any document.
std::optional<Document> JsonFields::document(const std::string& name,
                                             std::size_t /*max_bytes*/) const {
  if (!has(name)) return std::nullopt;
  return Document{.text = decode_text(*text(name))};
}

std::string JsonFields::numeral(const std::string& name) const {
  if (!object_[name].is_number()) throw bad_input("{field} must be a number", name);
  return object_[name].dump();
}

}  // namespace kiansom::cli
