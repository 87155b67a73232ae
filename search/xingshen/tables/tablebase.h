#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>

#include "engine/xingshen/rules.h"
#include "search/xingshen/tables/layer.h"
#include "search/xingshen/tables/value_map.h"

namespace kiansom::xingshen {

class MissingTable : public TableError {
 public:
  using TableError::TableError;
};

// Where tables are kept unless the user names a folder.
std::filesystem::path default_table_root();

// The endgame tables found in a folder for one rule set. Const methods are safe among threads.
// A position that no table covers has no value; a damaged table throws TableError.
class Tablebase {
 public:
  Tablebase(const Rules& rules, std::filesystem::path root);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const std::filesystem::path& root() const { return root_; }
  [[nodiscard]] bool empty() const { return present_ == 0; }
  [[nodiscard]] bool has_layer(int stones) const { return (present_ >> stones & 1) != 0; }
  // The most stones up to which no layer is missing; below kSmallestLayer when there are none.
  [[nodiscard]] int complete_up_to() const;

  // For the side to move. Finished games have a value too.
  [[nodiscard]] std::optional<Value> value(const Position& position) const;
  // Throws MissingTable, saying how to build the table, where value() would give nothing.
  [[nodiscard]] Value required_value(const Position& position) const;
  // The moves that the winner of a sliding position needs to force the next capture, by either
  // side, or the end of the game; 0 in a draw. Much slower than a value.
  [[nodiscard]] int distance(const Position& position) const;

  [[nodiscard]] const Layer& required_layer(int stones) const {
    const Layer* layer = opened_[stones].load(std::memory_order_acquire);
    return layer != nullptr ? *layer : open(stones);
  }

  // Null if the folder has none. Values are read from it where it has them.
  [[nodiscard]] const ValueMap* value_map() const;

  // Cheaper than opening the layer.
  [[nodiscard]] const LayerSummary& summary(int stones) const;

  // For a caller that will probe all over the tables.
  void prefer_huge_pages() const;
  [[nodiscard]] std::size_t unpacked_bytes() const;
  // Frees the unpacked pages if they fill more than `bytes`. No other thread may be probing.
  void trim_to(std::size_t bytes);

 private:
  [[gnu::noinline]] const Layer& open(int stones) const;

  Rules rules_;
  std::filesystem::path root_;
  std::uint32_t present_ = 0;
  bool has_value_map_ = false;
  mutable std::mutex opening_;
  mutable std::optional<ValueMap> value_map_;
  mutable std::atomic<bool> value_map_opened_ = false;
  mutable std::array<std::optional<LayerSummary>, kPoints + 1> summaries_;
  mutable std::array<std::unique_ptr<Layer>, kPoints + 1> layers_;
  mutable std::array<std::atomic<const Layer*>, kPoints + 1> opened_{};
};

}  // namespace kiansom::xingshen
