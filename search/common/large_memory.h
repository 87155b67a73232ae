#pragma once

#include <cstddef>
#include <filesystem>
#include <utility>

namespace kiansom {

// Zeroed, page-aligned memory that costs nothing until it is touched.
class LargeMemory {
 public:
  LargeMemory() = default;
  // Throws std::bad_alloc.
  explicit LargeMemory(std::size_t bytes);
  // Kept in a nameless file in `folder`, so that spill() can move it out of memory.
  LargeMemory(std::size_t bytes, const std::filesystem::path& folder);
  // A file as it lies, to be read only; all processes share its pages. Throws std::system_error.
  static LargeMemory of_file(const std::filesystem::path& path);
  LargeMemory(LargeMemory&& other) noexcept { *this = std::move(other); }
  LargeMemory& operator=(LargeMemory&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(bytes_, other.bytes_);
    std::swap(file_backed_, other.file_backed_);
    return *this;
  }
  ~LargeMemory();

  template <typename T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(data_);
  }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  // Makes random access faster, for memory that will be used in full.
  void prefer_huge_pages() const;
  // Hands file-backed pages to the system; their contents stay. Safe while others use them.
  void spill() const;

 private:
  void* data_ = nullptr;
  std::size_t bytes_ = 0;
  bool file_backed_ = false;
};

}  // namespace kiansom
