#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "engine/common/file.h"

namespace kiansom::fuzz {

// One parser.
struct Target {
  std::string name;
  std::function<std::vector<std::string>()> seeds;
  // Parses the input and uses the result. Any exception but an InputError is a find.
  std::function<void(const std::string&)> run;
  // For a binary format: makes a mutated seed a file whose checksums are right.
  std::function<std::string(std::string)> seal;

  // Nothing if `run` accepts the input.
  [[nodiscard]] std::optional<std::string> refusal_of(const std::string& input) const;
  // Runs a mutated seed, sealed. It throws only for a find.
  void survive(const std::string& input) const;
};

const std::vector<Target>& all_targets();
std::vector<Target> xingshen_targets();
std::vector<Target> race_targets();  // 三六九 and 双陆
std::vector<Target> binary_targets();

inline void require(bool holds, const std::string& what) {
  if (!holds) throw std::logic_error("expected that " + what);
}

// For reading back what the program wrote: a refusal of that is a find.
template <typename Read>
auto read_back(const std::string& text, Read read) {
  try {
    return read(text);
  } catch (const std::exception& error) {
    throw std::logic_error("our own text is refused: " + std::string(error.what()));
  }
}

inline std::filesystem::path tests_folder() { return KIANSOM_SOURCE_DIR "/tests"; }

inline std::string sample(const std::string& name) {
  return read_file(tests_folder() / "formats" / name, kMaxTextFileBytes);
}

// Where the text's meaning depends on a game, the input's first byte picks one, from 'A' on.
template <typename Item>
const Item& picked_by(const std::string& input, const std::vector<Item>& items) {
  return items[static_cast<unsigned char>(input[0] - 'A') % items.size()];
}
inline std::string after_pick(const std::string& input) {
  return input.empty() ? "" : input.substr(1);
}
inline std::string with_pick(std::size_t index, const std::string& text) {
  return static_cast<char>('A' + index) + text;
}

}  // namespace kiansom::fuzz
