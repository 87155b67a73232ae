// The built-in files of the page with no server: the small ones are handed over at the start, and
// the large ones are downloaded as they are read.
#include <algorithm>
#include <deque>
#include <new>
#include <string>

#include "engine/common/builtin_parts.h"
#include "engine/common/error.h"

// Fills at least the bytes from `begin` to `end` of the file of that number, which lies at `whole`.
extern "C" bool kiansom_download(std::size_t file, char* whole, std::size_t begin, std::size_t end);

namespace kiansom {
namespace {

struct Room {
  std::string path;
  std::size_t size;
  char* whole = nullptr;  // of a large file, once it is wanted
};

// In the same order. Both last as long as the engine.
std::deque<Room> rooms;
std::vector<BuiltinFile> files;

char* allocate(std::size_t size) { return new (std::align_val_t{64}) char[size]; }

}  // namespace

// Returns the place for its first `head` bytes.
extern "C" char* add_file(const char* path, std::size_t size, std::size_t head) {
  char* bytes = allocate(head);
  files.push_back({rooms.emplace_back(path, size).path, {bytes, head}});
  return bytes;
}

const std::vector<BuiltinFile>& all_builtin_files() { return files; }

const std::vector<BuiltinFile>& compiled_catalogues() {
  static const std::vector<BuiltinFile> catalogues = {
      {"zh-Hant.mo", builtin_file("words/zh-Hant.mo").value()},
      {"zh-Hans.mo", builtin_file("words/zh-Hans.mo").value()}};
  return catalogues;
}

std::string_view unfetched_builtin(const BuiltinFile& file) {
  Room& room = *std::ranges::find(rooms, file.path, &Room::path);
  if (room.size == file.bytes.size()) return file.bytes;
  if (room.whole == nullptr) room.whole = allocate(room.size);
  fetch_builtin({room.whole, 1});
  return {room.whole, room.size};
}

void fetch_builtin(std::string_view part) {
  for (std::size_t file = 0; file < rooms.size(); ++file) {
    const Room& room = rooms[file];
    const std::size_t begin = reinterpret_cast<std::uintptr_t>(part.data()) -
                              reinterpret_cast<std::uintptr_t>(room.whole);
    if (room.whole == nullptr || begin >= room.size) continue;
    // The page has its own words for this.
    if (!kiansom_download(file, room.whole, begin, begin + part.size()))
      throw Failure(verbatim(room.path));
  }
}

}  // namespace kiansom
