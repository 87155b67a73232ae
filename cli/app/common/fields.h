// The named values of a request, from a command line or from JSON. Each request has one reader,
// which takes these, so that no two front ends can understand it differently.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/app/common/json.h"

namespace kiansom::cli {

inline constexpr std::size_t kMaxRequestBytes = std::size_t{256} << 10;

// A JSON object, within limits. No text at all is an empty one.
Json parse_request(std::string_view text);

struct Document {
  std::string origin;  // names it in errors; empty if the request itself held the text
  std::string text;
};

// A getter throws InputError, naming the field, for a value of the wrong kind or out of range.
// A null counts as absent. The virtual functions are where a command line differs from JSON.
class Fields {
 public:
  // Refuses any field that is not `allowed`.
  Fields(Json object, const std::vector<std::string>& allowed);
  virtual ~Fields() = default;

  // What the user calls the field: "time", or "--time".
  [[nodiscard]] virtual std::string label(const std::string& name) const { return name; }
  // JSON holds a document's text; a command line names its file.
  [[nodiscard]] virtual std::optional<Document> document(const std::string& name,
                                                         std::size_t max_bytes) const;
  // The file that a value means where a built-in name could stand. JSON never means one.
  [[nodiscard]] virtual std::optional<Document> file_named(const std::string& /*value*/,
                                                           bool /*is_builtin*/) const {
    return std::nullopt;
  }

  [[nodiscard]] bool has(const std::string& name) const {
    return object_.contains(name) && !object_[name].is_null();
  }
  [[nodiscard]] bool flag(const std::string& name) const;
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  // From a list, or from one.
  [[nodiscard]] std::vector<std::string> texts(const std::string& name) const;
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> named_texts(
      const std::string& name) const;
  [[nodiscard]] std::string required_text(const std::string& name) const;
  [[nodiscard]] std::optional<std::int64_t> count(const std::string& name, std::int64_t min,
                                                  std::int64_t max) const;
  [[nodiscard]] std::optional<int> integer(const std::string& name, int min, int max) const;
  [[nodiscard]] std::optional<double> number(const std::string& name, double min, double max) const;
  // The index of the value among `names`.
  [[nodiscard]] std::optional<std::size_t> choice(const std::string& name,
                                                  const std::vector<std::string>& names) const;
  [[nodiscard]] std::uint64_t seed() const;

 protected:
  explicit Fields(Json object) : object_(std::move(object)) {}

 private:
  // A number as it was written.
  [[nodiscard]] virtual std::string numeral(const std::string& name) const;

  Json object_;
};

}  // namespace kiansom::cli
