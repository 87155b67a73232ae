#include "engine/common/file.h"

#include <unistd.h>

#include <array>
#include <cerrno>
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

Message cannot_write(const fs::path& path) { return phrase("cannot write {path}", path.string()); }

[[noreturn]] void refuse_overwrite(const fs::path& path) {
  throw bad_input("{path} already exists, and was left as it is", path.string());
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

AtomicFile::AtomicFile(fs::path path, IfExists if_exists)
    : path_(std::move(path)), if_exists_(if_exists) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path_, ignored);
  if (fs::is_regular_file(status)) {
    if (if_exists_ == IfExists::kRefuse) refuse_overwrite(path_);
    if (fs::is_symlink(path_, ignored)) path_ = fs::canonical(path_);
  }
  if (fs::is_regular_file(status) || !fs::exists(status)) {
    draft_ = fmt::format("{}.{}{}", path_.string(), getpid(), kDraftExtension);
  }
  file_ = std::fopen((draft_.empty() ? path_ : draft_).c_str(), "wb");
  if (file_ != nullptr) return;
  const std::error_code error = last_system_error();
  if (error == std::errc::no_space_on_device) fail();
  throw InputError(within(cannot_write(path_), system_reason(error)));
}

AtomicFile::~AtomicFile() {
  if (file_ != nullptr) std::fclose(file_);
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(draft_, ignored);
}

void AtomicFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail();
}

void AtomicFile::commit() {
  if (std::fflush(file_) != 0) fail();
  if (draft_.empty()) return;
  if (fsync(fileno(file_)) != 0) fail();
  if (if_exists_ == IfExists::kRefuse) {
    // Unlike rename, link cannot replace a file that has appeared meanwhile.
    if (link(draft_.c_str(), path_.c_str()) == 0) return;
    if (errno == EEXIST) refuse_overwrite(path_);
  }
  if (std::rename(draft_.c_str(), path_.c_str()) != 0) fail();
}

void AtomicFile::fail() const {
  const std::error_code error = last_system_error();
  throw SystemFailure(error, cannot_write(path_));
}

void remove_drafts(const std::filesystem::path& folder, std::string_view name_start) {
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(folder)) {
    if (path.filename().string().starts_with(name_start) && path.extension() == kDraftExtension)
      std::filesystem::remove(path);
  }
}

void write_file(const fs::path& path, std::string_view bytes, IfExists if_exists) {
  AtomicFile file(path, if_exists);
  file.write(bytes);
  file.commit();
}

fs::path cache_folder() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  if (cache != nullptr && *cache != '\0') return fs::path(cache) / "kiansom";
  const char* home = std::getenv("HOME");
  return fs::path(home != nullptr ? home : ".") / ".cache" / "kiansom";
}

}  // namespace kiansom
