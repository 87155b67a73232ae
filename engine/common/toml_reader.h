// A strict, forgiving reader of TOML: every error names its file and line, no key is ignored in
// silence, and letter case and full-width characters in keys and choices do not matter.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "engine/common/message.h"

namespace kiansom {

// Any value of a TOML file. Reading it as the wrong type throws an InputError.
class TomlValue {
 public:
  TomlValue() = default;

  // `origin` names the text in error messages: a path, say.
  static TomlValue parse(std::string_view text, std::string_view origin);

  [[nodiscard]] bool is_string() const { return std::holds_alternative<std::string>(content_); }
  [[nodiscard]] bool is_integer() const { return std::holds_alternative<std::int64_t>(content_); }
  [[nodiscard]] bool is_array() const { return std::holds_alternative<Array>(content_); }
  [[nodiscard]] bool is_table() const { return std::holds_alternative<Table>(content_); }

  [[nodiscard]] bool boolean() const;
  [[nodiscard]] int integer(int min, int max) const;
  [[nodiscard]] double number(double min, double max) const;
  [[nodiscard]] const std::string& string() const;
  [[nodiscard]] const std::vector<TomlValue>& array() const;
  [[nodiscard]] std::vector<std::string> strings() const;

  // The meaning of a string that must be one of the given names.
  template <typename T>
  [[nodiscard]] T choice(std::initializer_list<std::pair<std::string_view, T>> choices) const {
    std::vector<std::string> names;
    for (const auto& named : choices) names.emplace_back(named.first);
    return choices.begin()[index_among(names)].second;
  }
  [[nodiscard]] std::size_t index_among(const std::vector<std::string>& names) const;

  // A table's values, in the order of the file.
  [[nodiscard]] const std::vector<TomlValue>& entries() const;
  // Refuses any other key in this table, and suggests the nearest.
  void allow_only(const std::vector<std::string>& keys) const;
  // For a file's top table: as allow_only, but first refuses a format later than `latest_format`.
  // The format is 1 unless the key "format", or its synonym "version", says otherwise.
  void allow_only(const std::vector<std::string>& keys, int latest_format) const;
  [[nodiscard]] const TomlValue* find(std::string_view key) const;
  [[nodiscard]] const TomlValue& at(std::string_view key) const;

  // The key that holds this value, or the array that it is in.
  [[nodiscard]] const std::string& key() const { return label_->key; }
  [[nodiscard]] int line() const { return line_; }

  // Throws an InputError that reads "ORIGIN, line N: CAUSE".
  [[noreturn]] void fail(const Message& cause) const;
  [[noreturn]] void fail(std::string_view cause) const { fail(verbatim(cause)); }

 private:
  friend class TomlConverter;
  struct Array {
    std::vector<TomlValue> items;
  };
  struct Table {
    std::vector<TomlValue> items;
    std::vector<std::pair<std::string, std::size_t>> index;  // each key's plain spelling, sorted
  };
  // Shared by the items of an array, which may be very many.
  struct Label {
    std::string origin;
    std::string key;
  };

  explicit TomlValue(std::shared_ptr<const Label> label) : label_(std::move(label)) {}

  template <typename T>
  const T& as() const;
  template <typename Number>
  Number number_within(Number min, Number max) const;

  std::shared_ptr<const Label> label_ = std::make_shared<const Label>();
  int line_ = 1;
  std::variant<std::monostate, bool, std::int64_t, double, std::string, Array, Table> content_;
};

}  // namespace kiansom
