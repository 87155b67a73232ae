#include "cli/app/common/fields.h"

#include <algorithm>
#include <limits>

#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom::cli {
namespace {

bool holds_only_texts(const Json& json) {
  return std::all_of(json.begin(), json.end(), std::mem_fn(&Json::is_string));
}

}  // namespace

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
  try {
    if (Json object = Json::parse(text, within_limits); object.is_object()) return object;
  } catch (const Json::parse_error& error) {
    throw bad_input("a request must be a JSON object, and this is no JSON at byte {byte}",
                    error.byte);
  } catch (const Json::out_of_range&) {
    throw bad_input("a number in the JSON is too large");
  }
  throw bad_input("a request must be a JSON object");
}

Fields::Fields(Json object, const std::vector<std::string>& allowed) : object_(std::move(object)) {
  for (const auto& field : object_.items()) {
    if (std::ranges::find(allowed, field.key()) != allowed.end()) continue;
    throw InputError(with_suggestion(phrase("unknown field {field}", excerpt(field.key())),
                                     field.key(), allowed));
  }
}

std::string Fields::numeral(const std::string& name) const {
  if (!object_[name].is_number()) throw bad_input("{field} must be a number", name);
  return object_[name].dump();
}

// A whole request has a lower limit than any document.
std::optional<Document> Fields::document(const std::string& name, std::size_t /*max_bytes*/) const {
  if (!has(name)) return std::nullopt;
  return Document{.text = decode_text(*text(name))};
}

bool Fields::flag(const std::string& name) const {
  if (!has(name)) return false;
  if (!object_[name].is_boolean()) throw bad_input("{field} must be true or false", name);
  return object_[name].get<bool>();
}

std::optional<std::string> Fields::text(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  if (!object_[name].is_string()) throw bad_input("{field} must be a text", name);
  return object_[name].get<std::string>();
}

std::vector<std::string> Fields::texts(const std::string& name) const {
  if (!has(name)) return {};
  if (!object_[name].is_array()) return {*text(name)};
  if (!holds_only_texts(object_[name])) throw bad_input("{field} must be a list of texts", name);
  return object_[name].get<std::vector<std::string>>();
}

std::vector<std::pair<std::string, std::string>> Fields::named_texts(
    const std::string& name) const {
  if (!has(name)) return {};
  if (!object_[name].is_object() || !holds_only_texts(object_[name])) {
    throw bad_input("{field} must be an object of texts", name);
  }
  std::vector<std::pair<std::string, std::string>> pairs;
  for (const auto& item : object_[name].items()) pairs.emplace_back(item.key(), item.value());
  return pairs;
}

std::string Fields::required_text(const std::string& name) const {
  if (!has(name)) throw bad_input("{field} is missing", label(name));
  return *text(name);
}

std::optional<std::int64_t> Fields::count(const std::string& name, std::int64_t min,
                                          std::int64_t max) const {
  if (!has(name)) return std::nullopt;
  return parse_integer(numeral(name), label(name), min, max);
}

std::optional<int> Fields::integer(const std::string& name, int min, int max) const {
  if (!has(name)) return std::nullopt;
  return static_cast<int>(*count(name, min, max));
}

std::optional<double> Fields::number(const std::string& name, double min, double max) const {
  if (!has(name)) return std::nullopt;
  return parse_number(numeral(name), label(name), min, max);
}

std::optional<std::size_t> Fields::choice(const std::string& name,
                                          const std::vector<std::string>& names) const {
  if (!has(name)) return std::nullopt;
  const std::string value = *text(name);
  const auto found = std::ranges::find(names, name_key(value), name_key);
  if (found == names.end()) throw InputError(not_among(label(name), value, names));
  return found - names.begin();
}

std::uint64_t Fields::seed() const {
  return count("seed", 0, std::numeric_limits<std::int64_t>::max()).value_or(1);
}

}  // namespace kiansom::cli
