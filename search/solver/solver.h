#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "search/solver/book.h"
#include "search/tablebase/tablebase.h"
#include "search/xingshen/analysis.h"

namespace kiansom::xingshen {

struct SolverOptions {
  std::size_t hash_bytes = std::size_t{64} << 20;
  // For checking a proof by another route: treat twin positions as different.
  bool use_symmetry = true;
  // Where costly proofs are saved as they are found, and read back from at the start.
  std::optional<std::filesystem::path> save_file;
  // Chooses which move to try first; null for the built-in weights.
  std::shared_ptr<const Network> network;
};

// The file, among a rule set's tables, in which `solve` and `book` keep their work.
std::filesystem::path saved_proofs_path(const Tablebase& tables);

// Proves positions by searching the placing phase to its end in the tables. Each answer is nothing
// if the limits are reached first; a table that is missing or damaged is a TableError.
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
  // A move that keeps `value`, the value of an unfinished `position`.
  std::optional<Move> best_move(const Position& position, Value value, const Limits& limits,
                                const Control& control);
  // What is known without searching.
  [[nodiscard]] Proof known(const Position& position) const;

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
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kiansom::xingshen
