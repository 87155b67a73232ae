// A table of a game file, seen through the options that change it.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/common/error.h"
#include "engine/common/toml_reader.h"

namespace kiansom {

inline constexpr std::size_t kMaxGameOptions = 32;

class TomlLayers {
 public:
  // A key in a later table hides the same key in an earlier one.
  explicit TomlLayers(std::vector<const TomlValue*> tables) : tables_(std::move(tables)) {}

  [[nodiscard]] const TomlValue* find(std::string_view key) const;
  [[nodiscard]] const TomlValue& at(std::string_view key) const;
  // These give `otherwise`, "" or no items when the key is absent.
  [[nodiscard]] int integer(std::string_view key, int min, int max, int otherwise) const;
  [[nodiscard]] std::string text(std::string_view key) const;
  [[nodiscard]] std::vector<std::string> texts(std::string_view key) const;
  [[nodiscard]] const std::vector<TomlValue>& list(std::string_view key) const;

  // The tables under `key`, merged key by key.
  [[nodiscard]] TomlLayers table(std::string_view key) const;
  // The last list of tables under `key`, each merged over those at its place in earlier lists.
  [[nodiscard]] std::vector<TomlLayers> merged_list(std::string_view key) const;

  void allow_only(const std::vector<std::string>& keys) const;
  [[nodiscard]] const std::vector<const TomlValue*>& tables() const { return tables_; }

 private:
  std::vector<const TomlValue*> tables_;
};

// A string of a game file, trimmed, on one line and of a length that can be printed.
std::string clean_text(const TomlValue& value);

// For a name that is none of the game's `options`.
InputError unknown_option(const std::string& game, const std::string& name,
                          const std::vector<std::string>& options);

}  // namespace kiansom
