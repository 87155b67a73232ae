#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/app/common/json.h"

namespace kiansom::cli {

// The JSON object of a request. A null counts as absent, and a getter throws InputError, naming
// the field, for a value of the wrong kind or outside its range.
class Fields {
 public:
  // Refuses any field that is not `allowed`. An empty body is an empty object.
  Fields(std::string_view body, const std::vector<std::string>& allowed);
  // For a route whose whole body is one text.
  static Fields of_text(const std::string& name, std::string text);

  [[nodiscard]] bool has(const std::string& name) const;
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  [[nodiscard]] std::string required_text(const std::string& name) const;
  // From a list of texts, or from one.
  [[nodiscard]] std::vector<std::string> texts(const std::string& name) const;
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> named_texts(
      const std::string& name) const;
  [[nodiscard]] std::optional<double> number(const std::string& name, double min, double max) const;
  [[nodiscard]] std::optional<int> integer(const std::string& name, int min, int max) const;
  [[nodiscard]] bool flag(const std::string& name) const;
  [[nodiscard]] std::uint64_t seed() const;

 private:
  Json object_ = Json::object();
};

}  // namespace kiansom::cli
