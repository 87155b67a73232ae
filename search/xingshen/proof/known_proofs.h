// What a solver knows from outside its own search: the books that it trusts, and its saved work.
#pragma once

#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "search/common/control.h"
#include "search/xingshen/proof/book.h"

namespace kiansom::xingshen {

// Safe among threads, except for trust(). Where its sources disagree, it throws a TableError that
// names them.
class KnownProofs {
 public:
  // All of the save file is first checked against the built-in book, unless it is `read_only` and
  // `check_saved` is not set.
  KnownProofs(const Rules& rules, std::optional<std::filesystem::path> save_file, bool read_only,
              bool check_saved);

  void trust(const Book& book) { books_.push_back(book); }
  [[nodiscard]] Proof find(const Position& position) const;
  // Checks what it knows of a position against what it knows of the positions after it.
  void check_around(const Position& position) const;
  // Throws a TableError that also names its sources.
  [[noreturn]] void fail(const Message& cause) const;

  // These do nothing without a save file to write to.
  void add(ProofEntry entry);
  void save();
  void save_now_and_then();
  // The saved proofs, with those added since.
  [[nodiscard]] Book saved_and_added() const;

 private:
  [[nodiscard]] Book saved(bool whole) const;
  [[noreturn]] void contradiction(const Position& position) const;

  const Rules& rules_;
  std::optional<std::filesystem::path> save_file_;
  bool saves_;
  std::vector<Book> books_;
  mutable std::mutex adding_;
  std::vector<ProofEntry> added_;
  Stopwatch since_save_;
};

// What the proofs that `find` gives for the positions after `position` say about whether `hero`
// wins.
std::optional<bool> children_say(const Rules& rules, const Position& position, Side hero,
                                 const std::function<Proof(const Position&)>& find);

}  // namespace kiansom::xingshen
