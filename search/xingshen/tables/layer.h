#pragma once

#include <array>
#include <atomic>
#include <filesystem>
#include <mutex>
#include <vector>

#include "search/common/large_memory.h"
#include "search/xingshen/tables/layer_index.h"
#include "search/xingshen/tables/table_file.h"

namespace kiansom::xingshen {

// A solved layer. Its values are unpacked page by page as they are first needed. Const methods
// are safe among threads, and throw TableError on a damaged page.
class Layer {
 public:
  Layer(const std::filesystem::path& path, const Rules& rules, int stones);

  [[nodiscard]] const LayerIndex& index() const { return index_; }
  [[nodiscard]] const TableFile& file() const { return file_; }

  [[nodiscard]] const Chunk* won(HeroIs role, ShapeId shape) const {
    const std::uint32_t page = shape >> page_shift_;
    if (!unpacked_[page].load(std::memory_order_acquire)) unpack(page);
    return values_.as<Chunk>() +
           (2 * std::size_t{shape} + static_cast<int>(role)) * index_.chunks();
  }

  // `entry` is coloured by the mover's stones.
  [[nodiscard]] Value value(Entry entry) const;
  // Reads the file each time.
  [[nodiscard]] int distance(Entry entry) const;

  // For a caller that will probe all over the layer.
  void prefer_huge_pages() const { values_.prefer_huge_pages(); }
  [[nodiscard]] std::size_t unpacked_bytes() const;
  void forget_pages();

 private:
  [[gnu::noinline]] void unpack(std::uint32_t page) const;
  [[nodiscard]] std::size_t page_bytes() const {
    return page_chunks(PageKind::kValues, index_.stones()) * sizeof(Chunk);
  }

  TableFile file_;
  LayerIndex index_;
  int page_shift_;
  LargeMemory values_;
  mutable std::vector<std::atomic<bool>> unpacked_;
  mutable std::atomic<std::size_t> unpacked_count_ = 0;
  mutable std::array<std::mutex, 64> unpacking_;
};

}  // namespace kiansom::xingshen
