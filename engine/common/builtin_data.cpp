#include "engine/common/builtin_data.h"

#include "engine/common/builtin_parts.h"

namespace kiansom {

std::string_view BuiltinFile::stem() const {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return name.substr(0, name.rfind('.'));
}

std::optional<std::string_view> builtin_file(std::string_view path) {
  for (const BuiltinFile& file : all_builtin_files()) {
    if (file.path != path) continue;
    const std::string_view bytes = unfetched_builtin(file);
    fetch_builtin(bytes);
    return bytes;
  }
  return std::nullopt;
}

std::vector<BuiltinFile> builtin_files(std::string_view prefix, std::string_view suffix) {
  std::vector<BuiltinFile> found;
  for (const BuiltinFile& file : all_builtin_files()) {
    if (file.path.starts_with(prefix) && file.path.ends_with(suffix)) found.push_back(file);
  }
  return found;
}

}  // namespace kiansom
