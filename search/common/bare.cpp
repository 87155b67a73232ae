// What KIANSOM_BARE builds in place of threads, mapped memory, locks and child processes.
#include <cstdlib>
#include <cstring>
#include <new>

#include "engine/common/error.h"
#include "engine/common/file.h"
#include "search/common/child_process.h"
#include "search/common/control.h"
#include "search/common/folder_lock.h"
#include "search/common/large_memory.h"

namespace kiansom {

int hardware_threads() { return 1; }

void run_in_arena(int /*threads*/, const std::function<void()>& work) { work(); }

void run_workers(int threads, const std::function<void(int)>& worker) {
  for (int id = 0; id < threads; ++id) worker(id);
}

void parallel_ranges(std::size_t count, std::size_t /*grain*/,
                     const std::function<void(std::size_t, std::size_t)>& body) {
  if (count > 0) body(0, count);
}

LargeMemory::LargeMemory(std::size_t bytes) : bytes_(bytes) {
  constexpr std::size_t kPageBytes = 4096;
  if (posix_memalign(&data_, kPageBytes, bytes) != 0) throw std::bad_alloc();
  std::memset(data_, 0, bytes);
}

LargeMemory::LargeMemory(std::size_t bytes, const std::filesystem::path& /*folder*/)
    : LargeMemory(bytes) {}

LargeMemory LargeMemory::of_file(const std::filesystem::path& path) {
  const std::string bytes = read_file(path, std::filesystem::file_size(path));
  LargeMemory memory(bytes.size());
  bytes.copy(memory.as<char>(), bytes.size());
  return memory;
}

LargeMemory::~LargeMemory() { std::free(data_); }
void LargeMemory::prefer_huge_pages() const {}
void LargeMemory::spill() const {}

// There is no other process to wait for.
FolderLock::FolderLock(const std::filesystem::path& folder, const Control& /*control*/)
    : held_(true) {
  std::filesystem::create_directories(folder);
}
FolderLock::~FolderLock() = default;

ChildProcess::ChildProcess(std::vector<std::string> command) {
  throw bad_input("this build cannot run other programs, such as {program}", command[0]);
}
ChildProcess::~ChildProcess() = default;
void ChildProcess::write_line(const std::string& /*line*/) const {}
void ChildProcess::await_exit(const Control& /*control*/) {}
ChildProcess::Reading ChildProcess::read_line(std::string& /*line*/) { return Reading::kClosed; }

}  // namespace kiansom
