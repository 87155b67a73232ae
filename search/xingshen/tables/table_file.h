// One layer on disk. docs/formats.md describes the layout.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "engine/common/error.h"
#include "engine/xingshen/rules.h"
#include "search/xingshen/tables/batches.h"
#include "search/xingshen/tables/layer_planes.h"
#include "search/xingshen/tables/summary.h"

namespace kiansom::xingshen {

// A table that is needed is missing, damaged or wrong.
class TableError : public Failure {
 public:
  using Failure::Failure;
  explicit TableError(const std::string& cause) : Failure(verbatim(cause)) {}
};

// For a file that building the tables replaces.
[[noreturn]] void fail_until_rebuilt(const Message& cause);

// Rule sets that slide alike share a folder.
std::filesystem::path table_folder(const std::filesystem::path& root, const Rules& rules);
std::filesystem::path table_path(const std::filesystem::path& root, const Rules& rules, int stones);

// A page is the tables of a few shapes, compressed together.
enum class PageKind : std::uint8_t {
  kValues,     // for each shape, the wins of the moving hero and then of the waiting hero
  kDistances,  // for each shape, its digits from the lowest
};

constexpr int tables_per_shape(PageKind kind) {
  return kind == PageKind::kValues ? 2 : kDistanceBits;
}
// Small enough for a probe to unpack quickly, large enough to compress well.
constexpr int page_shift(int stones) { return std::max(0, 17 - std::max(stones, kChunkVariables)); }
inline std::uint32_t page_count(const LayerIndex& index) {
  return ((index.shapes() - 1) >> page_shift(index.stones())) + 1;
}
constexpr std::size_t page_chunks(PageKind kind, int stones) {
  return std::size_t{chunks_for(stones)} * tables_per_shape(kind) << page_shift(stones);
}

void write_table_file(const std::filesystem::path& path, const Rules& rules,
                      const LayerPlanes& planes, const BetweenBatches& between);

// Every read is checked, and throws TableError rather than return anything damaged.
class TableFile {
 public:
  TableFile(std::filesystem::path path, const Rules& rules, int stones);

  [[nodiscard]] const LayerSummary& summary() const { return summary_; }
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

  // Unpacks page_chunks(kind, stones) chunks. Safe among threads.
  void read_page(PageKind kind, std::uint32_t page, Chunk* into) const;
  // Reads the whole file.
  void check_all_pages() const;

  struct PageRecord {
    std::uint64_t offset;
    std::uint64_t bytes;
    std::uint64_t checksum;
  };

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  [[nodiscard]] std::string read_checked(const PageRecord& record) const;
  [[nodiscard]] std::string read_bytes(std::uint64_t offset, std::uint64_t count) const;
  [[nodiscard]] Message name() const;

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, Closer> file_;
  int stones_;
  std::uint64_t bytes_ = 0;
  LayerSummary summary_;
  std::vector<PageRecord> pages_;  // values and distances in turn
};

}  // namespace kiansom::xingshen
