// A book as it is stored: sorted entries, in pages that are packed one by one.
#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/common/message.h"
#include "search/common/large_memory.h"
#include "search/xingshen/proof/proof.h"

namespace kiansom::xingshen {

// Sorts them and merges those of one position. Returns a position whose proofs contradict each
// other, if there is one.
std::optional<Position> merge_entries(std::vector<ProofEntry>& entries);

Proof proof_among(std::span<const ProofEntry> sorted, PositionKey key);

// Safe among threads. Every fault is a TableError that gives its name.
class BookFile {
 public:
  // `bytes` must outlive it, unless they lie in `memory`.
  BookFile(std::uint32_t rules, std::string_view bytes, Message name, LargeMemory memory = {});

  static std::string pack(std::uint32_t rules, std::span<const ProofEntry> entries, bool small);
  // The signature of the rules of a book file.
  static std::optional<std::uint32_t> rules_of(std::string_view bytes);

  [[nodiscard]] const Message& name() const { return name_; }
  [[nodiscard]] Proof find(PositionKey key) const;
  [[nodiscard]] std::vector<ProofEntry> all_entries() const;

 private:
  struct Page {
    PositionKey first_key = 0;
    std::size_t size = 0;
    std::string_view frame;
    mutable std::vector<ProofEntry> entries;  // while it is unpacked
  };

  void read_index(std::string_view bytes, std::size_t entries);
  [[nodiscard]] std::string unpack(std::string_view frame, std::size_t size) const;
  [[nodiscard]] std::vector<ProofEntry> unpack_page(const Page& page) const;
  [[noreturn]] void fail() const;

  LargeMemory memory_;
  Message name_;
  std::string_view page_prefix_;  // in format 1 the only page begins with a copy of the header
  std::vector<Page> pages_;
  mutable std::deque<const Page*> unpacked_;  // the oldest first
  mutable std::mutex unpacking_;
};

}  // namespace kiansom::xingshen
