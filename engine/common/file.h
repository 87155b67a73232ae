// Reading files within a limit, and writing them so that a crash loses nothing.
#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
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

// A file that appears whole under its name on commit(), or not at all. Otherwise it is as ordinary
// writing: links are followed, permissions are obeyed, and a file keeps its mode and owner.
//
// What a new file cannot stand in for is written in place by commit(): a device, a pipe, a
// descriptor such as /dev/stdout, a file with hard links, another user's, or one in a closed
// folder.
//
// A path that cannot be written is an InputError; a full disk is a std::system_error.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path, IfExists if_exists = IfExists::kReplace);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes);
  void commit();

 private:
  class Draft;

  std::filesystem::path path_;
  std::filesystem::path target_;  // where its links lead
  IfExists if_exists_;
  std::unique_ptr<Draft> draft_;  // null for what is written in place
  std::string unwritten_;         // all of that, until commit()
};

// An AtomicFile's draft is named PATH.PID.partial, with a long name cut short; a killed process
// leaves it behind.
inline constexpr std::string_view kDraftExtension = ".partial";
// For the handler of a signal that ends the process: removes the drafts that are being written.
void abandon_drafts() noexcept;
// Removes those of the files in `folder` whose names start so. Nobody may be writing them.
void remove_drafts(const std::filesystem::path& folder, std::string_view name_start);

void write_file(const std::filesystem::path& path, std::string_view bytes,
                IfExists if_exists = IfExists::kReplace);

// With any missing parents. It fails as an AtomicFile does.
void make_folder(const std::filesystem::path& folder);

// $XDG_CACHE_HOME/kiansom or ~/.cache/kiansom, and never a relative path. It may not exist yet.
std::filesystem::path cache_folder();

}  // namespace kiansom
