// A command's options, and their values on one command line.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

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
Option svg_option(const std::string& what);

// A getter throws InputError, naming the option, for a value outside its range.
class Arguments {
 public:
  // `operands` names the words that are not options, in order; "[NAME]" may be left out, and
  // "NAME..." takes all the rest. They are read like options, by their bare names.
  Arguments(std::span<const std::string> words, const std::vector<Option>& options,
            const std::vector<std::string>& operands);

  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> texts(const std::string& name) const;
  [[nodiscard]] std::optional<std::int64_t> count(const std::string& name, std::int64_t min,
                                                  std::int64_t max) const;
  [[nodiscard]] std::optional<int> integer(const std::string& name, int min, int max) const;
  [[nodiscard]] std::optional<double> number(const std::string& name, double min, double max) const;
  // The index of the value among `names`.
  [[nodiscard]] std::optional<std::size_t> choice(const std::string& name,
                                                  const std::vector<std::string>& names) const;

  [[nodiscard]] bool json() const { return has("json"); }
  [[nodiscard]] std::uint64_t seed() const;
  // --threads, stopping on Ctrl-C, and progress on standard error.
  [[nodiscard]] Control control() const;

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

// The table of options in a command's help.
std::string describe_options(const std::vector<Option>& options);

}  // namespace kiansom::cli
