// Reading files within a limit, and writing them so that a crash loses nothing.
#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace kiansom {

inline constexpr std::size_t kMaxTextFileBytes = std::size_t{1} << 20;

// Throws InputError when the file cannot be read or is longer than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

// read_file, then decode_text. The path "-" is standard input.
std::string read_text_file(const std::filesystem::path& path,
                           std::size_t max_bytes = kMaxTextFileBytes);

enum class IfExists { kReplace, kRefuse };

// A file that appears whole under its name on commit(), or not at all. A path that cannot be
// written is an InputError; a full disk is a std::system_error.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path, IfExists if_exists = IfExists::kReplace);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path draft_;  // empty for a device or pipe, which is written in place
  IfExists if_exists_;
  std::FILE* file_ = nullptr;
};

// An AtomicFile's draft is named PATH.PID.partial; a killed process leaves it behind.
inline constexpr std::string_view kDraftExtension = ".partial";
// Removes those of the files in `folder` whose names start so. Nobody may be writing them.
void remove_drafts(const std::filesystem::path& folder, std::string_view name_start);

void write_file(const std::filesystem::path& path, std::string_view bytes,
                IfExists if_exists = IfExists::kReplace);

// $XDG_CACHE_HOME/kiansom or ~/.cache/kiansom. It may not exist yet.
std::filesystem::path cache_folder();

}  // namespace kiansom
