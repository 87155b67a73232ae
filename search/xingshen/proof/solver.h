#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "search/xingshen/proof/book.h"
#include "search/xingshen/tables/tablebase.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::xingshen {

struct SolverOptions {
  std::size_t hash_bytes = std::size_t{64} << 20;
  // For checking a proof by another route: treat twin positions as different.
  bool use_symmetry = true;
  // Where costly proofs are saved as they are found, and read back from at the start.
  std::optional<std::filesystem::path> save_file;
  // Chooses which move to try first; null for the built-in weights.
  std::shared_ptr<const Network> network;
  // The save file is never written.
  bool read_only = false;
  // For checking a proof by another route: search by PlainProof, on one thread.
  bool plain = false;
  // Even a save file that is only read is first checked against the built-in book, all of it. That
  // is too slow for advice, which reads just the pages that it needs.
  bool check_saved = false;
};

// The file, among a rule set's tables, in which `solve` and `book` keep their work.
std::filesystem::path saved_proofs_path(const Tablebase& tables);
// Tables may be shared from a folder that is read-only.
bool can_save_proofs(const Tablebase& tables);

// The largest table that a proof from `position` may need.
int most_sliding_stones(const Position& position);

// Proves positions by searching the placing phase to its end in the tables. Each answer is nothing
// if the limits are reached first. A table that is missing or damaged is a TableError, and so are
// books that contradict each other.
class Solver {
 public:
  Solver(const Tablebase& tables, SolverOptions options);
  ~Solver();

  // Takes a book's proofs as given.
  void trust(const Book& book);

  std::optional<bool> wins(const Position& position, Side hero, const Limits& limits,
                           const Control& control);
  std::optional<Value> value(const Position& position, const Limits& limits,
                             const Control& control);
  // Many at once, in their order. Each thread takes its own, and then helps the others. What is
  // found is kept, as by keep().
  std::vector<std::optional<Value>> values(std::span<const Position> positions,
                                           const Limits& limits, const Control& control);
  // A move that keeps `value`, the value of an unfinished `position`.
  std::optional<Move> best_move(const Position& position, Value value, const Limits& limits,
                                const Control& control);
  // What is known without searching.
  [[nodiscard]] Proof known(const Position& position) const;
  // Throws TableError if the books' word on `position` contradicts their word on its moves.
  void check_around(const Position& position) const;

  // Since the solver was made. Limits apply to these totals, less those at the last
  // restart_clock().
  [[nodiscard]] std::uint64_t nodes() const;
  void restart_clock();

  // Counts what is known of `position` among the notable proofs, however cheap it was.
  void keep(const Position& position);
  // Every proof so far that was costly to find, or is early in the game.
  [[nodiscard]] Book notable_proofs() const;
  // Writes them to the save file, if there is one. A long search does this by itself now and then.
  void save();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace kiansom::xingshen
