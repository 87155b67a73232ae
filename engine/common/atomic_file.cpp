// The writing half of file.h.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <optional>
#include <system_error>

#include "engine/common/error.h"
#include "engine/common/file.h"
#include "engine/common/printable.h"

namespace kiansom {
namespace file_detail {

// As with the system's own calls, false and a negative descriptor leave the reason in errno.
class OpenFile {
 public:
  explicit OpenFile(int descriptor) : descriptor_(descriptor) {}
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  [[nodiscard]] int descriptor() const { return descriptor_; }

  [[nodiscard]] bool write(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
      if (count < 0) return false;
      bytes.remove_prefix(count);
    }
    return true;
  }

  // The end is written first, so that a full disk or a limit on size leaves the old bytes whole.
  [[nodiscard]] bool overwrite(std::string_view bytes, off_t old_size) const {
    const auto write_at = [&](off_t offset, std::string_view part) {
      return lseek(descriptor_, offset, SEEK_SET) == offset && write(part);
    };
    const auto size = static_cast<off_t>(bytes.size());
    const off_t split = std::clamp<off_t>(size - 1, 0, old_size);
    if (!write_at(split, bytes.substr(split))) {
      const int error = errno;
      if (ftruncate(descriptor_, old_size) == 0) errno = error;
      return false;
    }
    return write_at(0, bytes.substr(0, split)) && ftruncate(descriptor_, size) == 0 &&
           fsync(descriptor_) == 0;
  }

 private:
  int descriptor_;
};

}  // namespace file_detail

namespace {

namespace fs = std::filesystem;
using file_detail::OpenFile;
using FileStatus = struct stat;

Message cannot_write(const fs::path& path) { return phrase("cannot write {path}", path.string()); }

bool is_out_of_room(int error) { return error == ENOSPC || error == EDQUOT; }

[[noreturn]] void fail_writing(const fs::path& path, int error) {
  throw SystemFailure({error, std::generic_category()}, cannot_write(path));
}

[[noreturn]] void refuse_writing(const fs::path& path, int error) {
  if (is_out_of_room(error)) fail_writing(path, error);
  throw InputError(within(cannot_write(path), system_reason({error, std::generic_category()})));
}

[[noreturn]] void refuse_overwrite(const fs::path& path) {
  throw bad_input("{path} already exists, and was left as it is", path.string());
}

// Whether it is one of a process's open files, as /dev/fd/1 and /proc/7/fd/1 are.
bool names_a_descriptor(const fs::path& path) {
  std::error_code ignored;
  const fs::path folder = fs::canonical(path.parent_path(), ignored);
  return folder == "/dev/fd" ||
         (folder.string().starts_with("/proc/") && folder.filename() == "fd");
}

std::optional<int> own_descriptor(const fs::path& path) {
  std::error_code ignored;
  if (!fs::equivalent(path.parent_path(), "/dev/fd", ignored)) return std::nullopt;
  const std::string name = path.filename();
  int descriptor = -1;
  std::from_chars(name.data(), name.data() + name.size(), descriptor);
  return descriptor;
}

// Unlike canonical, it reaches a file that is not there yet, and stops at a descriptor.
fs::path end_of_links(fs::path path) {
  std::error_code ignored;
  while (fs::is_symlink(path, ignored) && !names_a_descriptor(path)) {
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

// A descriptor of ours is used as it stands, and anybody else's is added to: neither is cut.
void write_in_place(const fs::path& path, const fs::path& target, std::string_view bytes) {
  const std::optional<int> own = own_descriptor(target);
  const int append = names_a_descriptor(target) ? O_APPEND : 0;
  const OpenFile file(own ? fcntl(*own, F_DUPFD_CLOEXEC, 0)
                          : open(target.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY | append));
  FileStatus status{};
  if (file.descriptor() < 0 || fstat(file.descriptor(), &status) != 0) refuse_writing(path, errno);
  const bool is_stream = append != 0 || !S_ISREG(status.st_mode);
  const bool is_written = isatty(file.descriptor()) != 0 ? file.write(printable_lines(bytes))
                          : is_stream                    ? file.write(bytes)
                                                         : file.overwrite(bytes, status.st_size);
  if (!is_written) fail_writing(path, errno);
}

// Short enough for any file system once it has its ending, and cut between characters.
fs::path draft_path(const fs::path& target, int number) {
  constexpr std::size_t kMostBytesKept = 100;
  const std::string name = target.filename();
  std::size_t kept = std::min(name.size(), kMostBytesKept);
  while (kept > 0 && (name[kept] & 0xC0) == 0x80) --kept;
  return target.parent_path() /
         fmt::format("{}.{}{}", name.substr(0, kept), number, kDraftExtension);
}

// For abandon_drafts. Whoever takes a name out owns it, so a handler never reads one that is freed.
std::array<std::atomic<const std::string*>, 16> open_drafts;

// Puts off this thread's signals for as long as it lives.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t all{};
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before_);
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

}  // namespace

class AtomicFile::Draft : public OpenFile {
 public:
  // Null on failure. A name that is taken, by a file or by a planted link, is passed over.
  static std::unique_ptr<Draft> beside(const fs::path& target, mode_t mode) {
    const HeldSignals held;  // a handler could not remove a draft that is not yet listed
    for (int number = getpid();; ++number) {
      const fs::path path = draft_path(target, number);
      const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
      if (descriptor >= 0) return std::make_unique<Draft>(path, descriptor);
      if (errno != EEXIST) return nullptr;
    }
  }

  Draft(fs::path path, int descriptor) : OpenFile(descriptor), path_(std::move(path)) {
    for (std::atomic<const std::string*>& slot : open_drafts) {
      auto name = std::make_unique<const std::string>(path_);
      if (const std::string* none = nullptr; slot.compare_exchange_strong(none, name.get())) {
        std::ignore = name.release();
        slot_ = &slot;
        break;
      }
    }
  }
  ~Draft() {
    if (!renamed_) unlink(path_.c_str());
    if (slot_ != nullptr) delete slot_->exchange(nullptr);
  }

  [[nodiscard]] const fs::path& path() const { return path_; }

  // Takes on the owner and mode of `old`. False if it would still differ, as by an access list.
  [[nodiscard]] bool stands_in_for([[maybe_unused]] const fs::path& old,
                                   const FileStatus& status) const {
    if (fchown(descriptor(), status.st_uid, status.st_gid) != 0) return false;
    if (fchmod(descriptor(), status.st_mode & ~S_IFMT) != 0) return false;
#ifdef __linux__
    return listxattr(old.c_str(), nullptr, 0) == flistxattr(descriptor(), nullptr, 0);
#else
    return true;
#endif
  }

  bool rename_to(const fs::path& target) {
    renamed_ = std::rename(path_.c_str(), target.c_str()) == 0;
    return renamed_;
  }

 private:
  fs::path path_;
  std::atomic<const std::string*>* slot_ = nullptr;
  bool renamed_ = false;
};

AtomicFile::AtomicFile(fs::path path, IfExists if_exists)
    : path_(std::move(path)), if_exists_(if_exists) {
  FileStatus status{};
  const bool exists = stat(path_.c_str(), &status) == 0;
  if (!exists && (errno != ENOENT || !path_.has_filename())) refuse_writing(path_, errno);
  if (S_ISDIR(status.st_mode)) refuse_writing(path_, EISDIR);
  target_ = end_of_links(path_);

  if (const std::optional<int> own = own_descriptor(target_)) {
    const int flags = fcntl(*own, F_GETFL);
    if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) refuse_writing(path_, EBADF);
    return;
  }
  if (!exists) {
    draft_ = Draft::beside(target_, 0666);
    if (!draft_) refuse_writing(path_, errno);
    return;
  }
  const bool is_file = S_ISREG(status.st_mode) && !names_a_descriptor(target_);
  if (is_file && if_exists_ == IfExists::kRefuse) refuse_overwrite(path_);
  if (access(target_.c_str(), W_OK) != 0) refuse_writing(path_, errno);
  if (!is_file || status.st_nlink > 1) return;
  draft_ = Draft::beside(target_, 0600);
  if (!draft_ && is_out_of_room(errno)) fail_writing(path_, errno);
  if (draft_ && !draft_->stands_in_for(target_, status)) draft_.reset();
}

AtomicFile::~AtomicFile() = default;

void AtomicFile::write(std::string_view bytes) {
  if (!draft_) {
    unwritten_ += bytes;
  } else if (!draft_->write(bytes)) {
    fail_writing(path_, errno);
  }
}

void AtomicFile::commit() {
  if (!draft_) return write_in_place(path_, target_, unwritten_);
  if (fsync(draft_->descriptor()) != 0) fail_writing(path_, errno);
  if (if_exists_ == IfExists::kRefuse) {
    // Unlike rename, link cannot replace a file that has appeared meanwhile.
    if (link(draft_->path().c_str(), target_.c_str()) == 0) return;
    if (errno == EEXIST) refuse_overwrite(path_);
  }
  if (draft_->rename_to(target_)) return;
  if (errno != EBUSY) fail_writing(path_, errno);
  // It is mounted there by itself, as a container's files may be.
  write_in_place(path_, target_, read_file(draft_->path(), SIZE_MAX));
}

void abandon_drafts() noexcept {
  for (std::atomic<const std::string*>& slot : open_drafts) {
    if (const std::string* name = slot.exchange(nullptr)) unlink(name->c_str());
  }
}

void remove_drafts(const fs::path& folder, std::string_view name_start) {
  for (const fs::path& path : fs::directory_iterator(folder)) {
    if (path.filename().string().starts_with(name_start) && path.extension() == kDraftExtension)
      fs::remove(path);
  }
}

void write_file(const fs::path& path, std::string_view bytes, IfExists if_exists) {
  AtomicFile file(path, if_exists);
  file.write(bytes);
  file.commit();
}

}  // namespace kiansom
