// The named values of a request, from a command line or from JSON. Each request has one reader,
// which takes these, so that no two front ends can understand it differently.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace kiansom::cli {

struct Document {
  std::string origin;  // names it in errors; empty if the request itself held the text
  std::string text;
};

// A getter throws InputError, naming the field, for a value of the wrong kind or out of range.
class Fields {
 public:
  virtual ~Fields() = default;

  [[nodiscard]] virtual bool has(const std::string& name) const = 0;
  // What the user calls the field: "--time", or "time".
  [[nodiscard]] virtual std::string label(const std::string& name) const = 0;
  [[nodiscard]] virtual bool flag(const std::string& name) const = 0;
  [[nodiscard]] virtual std::optional<std::string> text(const std::string& name) const = 0;
  // From a list, or from one.
  [[nodiscard]] virtual std::vector<std::string> texts(const std::string& name) const = 0;
  [[nodiscard]] virtual std::vector<std::pair<std::string, std::string>> named_texts(
      const std::string& name) const = 0;
  // JSON holds a document's text; a command line names its file.
  [[nodiscard]] virtual std::optional<Document> document(const std::string& name,
                                                         std::size_t max_bytes) const = 0;
  // The file that a value means where a built-in name could stand. JSON never means one.
  [[nodiscard]] virtual std::optional<Document> file_named(const std::string& value,
                                                           bool is_builtin) const = 0;

  [[nodiscard]] std::string required_text(const std::string& name) const;
  [[nodiscard]] std::optional<std::int64_t> count(const std::string& name, std::int64_t min,
                                                  std::int64_t max) const;
  [[nodiscard]] std::optional<int> integer(const std::string& name, int min, int max) const;
  [[nodiscard]] std::optional<double> number(const std::string& name, double min, double max) const;
  // The index of the value among `names`.
  [[nodiscard]] std::optional<std::size_t> choice(const std::string& name,
                                                  const std::vector<std::string>& names) const;
  [[nodiscard]] std::uint64_t seed() const;

 private:
  // A number as it was written.
  [[nodiscard]] virtual std::string numeral(const std::string& name) const = 0;
};

}  // namespace kiansom::cli
