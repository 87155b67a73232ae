#include "cli/app/common/fields.h"

#include <algorithm>
#include <limits>

#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom::cli {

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
