// A command's options, and their values on one command line.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/app/common/fields.h"
#include "search/common/control.h"

namespace kiansom::cli {

struct Option {
  std::string name;   // without the dashes
  std::string value;  // what the help calls its value, such as "FILE"; empty for a flag
  std::string help;
  bool repeatable = false;
};

// The options that mean the same in every command.
Option json_option();
Option threads_option();
Option seed_option();
Option precision_option();

class Arguments final : public Fields {
 public:
  // `operands` names the words that are not options, in order; "[NAME]" may be left out, and
  // "NAME..." takes all the rest. They are read like options, by their bare names.
  Arguments(std::span<const std::string> words, const std::vector<Option>& options,
            const std::vector<std::string>& operands);

  [[nodiscard]] std::string label(const std::string& name) const override { return "--" + name; }
  [[nodiscard]] std::optional<Document> document(const std::string& name,
                                                 std::size_t max_bytes) const override;
  [[nodiscard]] std::optional<Document> file_named(const std::string& value,
                                                   bool is_builtin) const override;

  [[nodiscard]] bool json() const { return has("json"); }
  // --seed, or else a new seed: a person must not meet the same dice in every game.
  [[nodiscard]] std::uint64_t seed_for_a_person() const;
  // --threads, stopping on Ctrl-C, and progress on standard error.
  [[nodiscard]] Control control() const;

 private:
  [[nodiscard]] std::string numeral(const std::string& name) const override { return *text(name); }
};

}  // namespace kiansom::cli
