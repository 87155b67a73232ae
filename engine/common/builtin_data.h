// The files under data/, which are built into the program.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace kiansom {

struct BuiltinFile {
  std::string_view path;   // below data/, such as "xingshen/rules/standard.toml"
  std::string_view bytes;  // aligned to 64 bytes; of a large file, see builtin_parts.h

  // The file's name without its folder and extension.
  [[nodiscard]] std::string_view stem() const;
};

// Sorted by path.
const std::vector<BuiltinFile>& all_builtin_files();

std::optional<std::string_view> builtin_file(std::string_view path);

// The files whose paths start with `prefix` and end with `suffix`.
std::vector<BuiltinFile> builtin_files(std::string_view prefix, std::string_view suffix);

}  // namespace kiansom
