#include "engine/common/file.h"

#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <system_error>

#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_reading(const fs::path& path) {
  const Message reason = system_reason(last_system_error());
  throw InputError(within(phrase("cannot read {path}", path.string()), reason));
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  const auto close = [](std::FILE* opened) {
    if (opened != stdin) std::fclose(opened);
  };
  const std::unique_ptr<std::FILE, decltype(close)> file(
      path == "-" ? stdin : std::fopen(path.c_str(), "rb"), close);
  if (!file) refuse_reading(path);

  const auto check_size = [&](std::uintmax_t size) {
    if (size <= max_bytes) return;
    throw bad_input("{path} is longer than the limit of {limit} bytes", path.string(), max_bytes);
  };
  std::error_code has_no_size;  // a pipe, say
  if (const auto size = fs::file_size(path, has_no_size); !has_no_size && path != "-")
    check_size(size);

  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    check_size(bytes.size() + count);
    bytes.append(block.data(), count);
  }
  if (std::ferror(file.get()) != 0) refuse_reading(path);
  return bytes;
}

std::string read_text_file(const fs::path& path, std::size_t max_bytes) {
  const std::string bytes = read_file(path, max_bytes);
  try {
    return decode_text(bytes);
  } catch (const InputError& error) {
    throw InputError(within(path.string(), error.message()));
  }
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  // The XDG specification wants the folder of all caches made for its owner alone.
  const fs::path caches = cache_folder().parent_path();
  if (std::ranges::mismatch(caches, folder).in1 == caches.end() &&
      fs::create_directories(caches, error)) {
    fs::permissions(caches, fs::perms::owner_all, error);
  }
  fs::create_directories(folder, error);
  if (!error) return;
  const Message attempt = phrase("cannot use the folder {folder}", folder.string());
  if (error == std::errc::no_space_on_device) throw SystemFailure(error, attempt);
  throw InputError(within(attempt, system_reason(error)));
}

fs::path cache_folder() {
  const auto is_absolute = [](const char* path) { return path != nullptr && *path == '/'; };
  const char* caches = std::getenv("XDG_CACHE_HOME");
  if (is_absolute(caches)) return fs::path(caches) / "kiansom";
  const char* home = std::getenv("HOME");
  if (!is_absolute(home)) {
    const passwd* user = getpwuid(getuid());
    // With no home at all nothing is found, and nothing can be written.
    home = user != nullptr && is_absolute(user->pw_dir) ? user->pw_dir : "/nonexistent";
  }
  return fs::path(home) / ".cache" / "kiansom";
}

}  // namespace kiansom
