#include "search/common/large_memory.h"

#include <utility>

namespace kiansom {

LargeMemory::LargeMemory(LargeMemory&& other) noexcept { *this = std::move(other); }

LargeMemory& LargeMemory::operator=(LargeMemory&& other) noexcept {
  std::swap(data_, other.data_);
  std::swap(bytes_, other.bytes_);
  std::swap(file_backed_, other.file_backed_);
  return *this;
}

}  // namespace kiansom
