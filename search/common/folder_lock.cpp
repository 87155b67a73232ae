#include "search/common/folder_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <thread>

#include "engine/common/error.h"
#include "engine/common/file.h"

namespace kiansom {

FolderLock::FolderLock(const std::filesystem::path& folder, const Control& control) {
  make_folder(folder);
  descriptor_ = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor_ < 0) {
    const std::error_code error = last_system_error();
    throw InputError(
        within(phrase("cannot use the folder {folder}", folder.string()), system_reason(error)));
  }
  while (!control.stopped()) {
    // Where a file system has no locks, atomic writes still keep two processes from doing harm.
    held_ = flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
    if (held_) return;
    control.report(
        phrase("waiting for another process that is writing to {folder}", folder.string()), 0, 0);
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
}

FolderLock::~FolderLock() { close(descriptor_); }

}  // namespace kiansom
