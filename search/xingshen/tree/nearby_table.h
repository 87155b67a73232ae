#pragma once

#include <memory>

#include "search/xingshen/tree/transposition_table.h"

namespace kiansom::xingshen {

// An empty table that fits a core's own cache. Its memory passes from one of a thread's searches
// to the next, since mapping and unmapping it would stall every thread of a short search.
class NearbyTable {
 public:
  NearbyTable() : table_(std::move(spare())) {
    constexpr std::size_t kBytes = 256 << 10;
    if (!table_) table_ = std::make_unique<TranspositionTable>(kBytes);
    table_->clear();
  }
  NearbyTable(const NearbyTable&) = delete;
  NearbyTable& operator=(const NearbyTable&) = delete;
  ~NearbyTable() { spare() = std::move(table_); }

  TranspositionTable& operator*() const { return *table_; }
  TranspositionTable* operator->() const { return table_.get(); }

 private:
  static std::unique_ptr<TranspositionTable>& spare() {
    thread_local std::unique_ptr<TranspositionTable> table;
    return table;
  }

  std::unique_ptr<TranspositionTable> table_;
};

}  // namespace kiansom::xingshen
