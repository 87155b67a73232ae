#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/common/message.h"
#include "engine/xingshen/rules.h"
#include "search/xingshen/proof/proof.h"

namespace kiansom::xingshen {

class BookFile;

// Of the book that is in that file.
Message book_name(std::string_view file);

// Proofs of placing positions under one rule set: the opening book, and a solver's saved work.
// docs/formats.md describes the file. Copies share their entries, and are safe among threads.
class Book {
 public:
  // Entries of one position are merged. Throws TableError if they contradict each other.
  explicit Book(const Rules& rules, std::vector<ProofEntry> entries = {});

  // The book that is built in for rules that play like these, or the part of one that holds for
  // them too; it may be empty.
  static const Book& builtin(const Rules& rules);
  // For another reading of the full board: the book of the usual reading, or else null. Its proofs
  // hold wherever a stone is covered, because the board cannot then fill without a capture.
  static const Book* lender(const Rules& rules);
  // These throw TableError for a book that is damaged, contradicts itself or is for other rules.
  static Book parse(const Rules& rules, std::string_view bytes, std::string_view origin);
  static Book read(const Rules& rules, const std::filesystem::path& path);
  // Quick at any size, because each page is unpacked when it is first needed. So find() and
  // entries() may be the ones to throw.
  static Book open(const Rules& rules, const std::filesystem::path& path);

  // `small` spends time on compression.
  [[nodiscard]] std::string file_bytes(bool small) const;

  [[nodiscard]] Proof find(const Position& position) const;
  // Sorted by key.
  [[nodiscard]] const std::vector<ProofEntry>& entries() const;
  // "the book FILE", for messages.
  [[nodiscard]] const Message& name() const;

 private:
  struct Contents;

  Book(const Rules& rules, std::shared_ptr<const BookFile> file, bool only_covered);

  std::uint32_t signature_;
  SymmetryGroup symmetries_;
  std::shared_ptr<Contents> contents_;
};

}  // namespace kiansom::xingshen
