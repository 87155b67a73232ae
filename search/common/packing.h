// The pieces of binary files: records as they lie in memory, and zstd frames.
#pragma once

#include <cstddef>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace kiansom {

// Of one record, or of `count` in a row.
template <typename Record>
std::string_view bytes_of(const Record& first, std::size_t count = 1) {
  static_assert(std::is_trivially_copyable_v<Record> && !std::is_pointer_v<Record>);
  return {reinterpret_cast<const char*>(&first), count * sizeof(Record)};
}

// The caller has made sure that `bytes` reaches to the record's end.
template <typename Record>
Record record_at(std::string_view bytes, std::size_t offset = 0) {
  static_assert(std::is_trivially_copyable_v<Record>);
  Record record;
  std::memcpy(static_cast<void*>(&record), bytes.data() + offset, sizeof record);
  return record;
}

// One zstd frame, with a checksum. Level 1 is the quickest, and 19 packs tightest.
std::string checksummed_frame(std::string_view raw, int level);
// For a file that keeps checksums of its own.
std::string plain_frame(std::string_view raw, int level);

// The length of the frame that `bytes` starts with; more than all of them if there is none.
std::size_t frame_length(std::string_view bytes);

// False, or nothing, unless the frame is sound and holds exactly that many bytes.
[[nodiscard]] bool unpack_frame(std::string_view frame, std::span<std::byte> into);
std::optional<std::string> unpacked_frame(std::string_view frame, std::size_t size);

}  // namespace kiansom
