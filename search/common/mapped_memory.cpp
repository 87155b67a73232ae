// LargeMemory, from mmap. bare.cpp does without.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <new>
#include <string>
#include <system_error>

#include "engine/common/error.h"
#include "search/common/large_memory.h"

namespace kiansom {

LargeMemory::LargeMemory(std::size_t bytes)
    : data_(mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)),
      bytes_(bytes) {
  if (data_ == MAP_FAILED) throw std::bad_alloc();
}

LargeMemory::LargeMemory(std::size_t bytes, const std::filesystem::path& folder)
    : bytes_(bytes), file_backed_(true) {
  std::string path = folder / "scratch-XXXXXX";
  const int file = mkstemp(path.data());
  int error = errno;
  if (file >= 0) {
    unlink(path.c_str());
    // Claiming the blocks now turns a full disk into an error here, not a SIGBUS later.
    error = posix_fallocate(file, 0, static_cast<off_t>(bytes));
    if (error == 0) data_ = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (data_ == MAP_FAILED) error = errno;
    close(file);
  }
  if (error != 0) {
    throw SystemFailure({error, std::generic_category()},
                        phrase("cannot make a scratch file in {folder}", folder.string()));
  }
}

LargeMemory LargeMemory::of_file(const std::filesystem::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const off_t bytes = file < 0 ? -1 : lseek(file, 0, SEEK_END);
  void* data = bytes < 0 ? MAP_FAILED : nullptr;
  if (bytes > 0) data = mmap(nullptr, bytes, PROT_READ, MAP_SHARED, file, 0);
  const std::error_code error = last_system_error();
  if (file >= 0) close(file);
  if (data == MAP_FAILED) throw SystemFailure(error, phrase("cannot read {path}", path.string()));
  LargeMemory memory;
  memory.data_ = data;
  memory.bytes_ = bytes;
  return memory;
}

LargeMemory::~LargeMemory() {
  if (data_ != nullptr) munmap(data_, bytes_);
}

void LargeMemory::prefer_huge_pages() const {
#ifdef MADV_HUGEPAGE
  madvise(data_, bytes_, MADV_HUGEPAGE);
#endif
}

void LargeMemory::spill() const {
  if (file_backed_) madvise(data_, bytes_, MADV_DONTNEED);
}

}  // namespace kiansom
