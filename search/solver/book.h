#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/xingshen/rules.h"
#include "search/solver/proof.h"

namespace kiansom::xingshen {

// Proofs of placing positions under one rule set: the opening book, and a solver's saved work.
// docs/formats.md describes the file.
class Book {
 public:
  // Entries of one position are merged.
  explicit Book(const Rules& rules, std::vector<ProofEntry> entries = {});

  // The book that is built in for rules that play like these, or the part of one that holds for
  // them too; it may be empty.
  static const Book& builtin(const Rules& rules);
  // For another reading of the full board: the book of the usual reading, or else null. Its proofs
  // hold wherever a stone is covered, because the board cannot then fill without a capture.
  static const Book* lender(const Rules& rules);
  // These throw TableError for a book that is damaged or made for other rules.
  static Book parse(const Rules& rules, std::string_view bytes, std::string_view origin);
  static Book read(const Rules& rules, const std::filesystem::path& path);

  // `small` spends time on compression.
  [[nodiscard]] std::string file_bytes(bool small) const;

  [[nodiscard]] Proof find(const Position& position) const;
  [[nodiscard]] const std::vector<ProofEntry>& entries() const { return entries_; }

 private:
  std::uint32_t signature_;
  SymmetryGroup symmetries_;
  std::vector<ProofEntry> entries_;  // sorted
};

}  // namespace kiansom::xingshen
