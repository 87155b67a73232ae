#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>

#include "engine/xingshen/game.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::xingshen {

class Book;
class KnownMoves;
class MctsTree;
class MoveProofs;
class Solver;
class Tablebase;
class TranspositionTable;

inline constexpr int kDefaultHashMegabytes = 64;
inline constexpr int kMaxHashMegabytes = 1 << 16;

struct AnalyserOptions {
  std::size_t hash_bytes = std::size_t{kDefaultHashMegabytes} << 20;
  bool use_book = true;
  std::optional<std::filesystem::path> table_root;  // none for no tables
  std::shared_ptr<const Network> network;           // for requests that name none
  // Among moves of one proven value, the easiest win and the toughest defence come first. Otherwise
  // the estimate alone orders them.
  bool practical = true;
};

// The one way in to everything that can judge a position: the endgame tables, the book, the solver
// and the two engines. It remembers its searches from one call to the next, as long as the rules
// stay the same. One thread may use it at a time.
class Analyser {
 public:
  explicit Analyser(AnalyserOptions options = {});
  Analyser(const Analyser&) = delete;
  Analyser& operator=(const Analyser&) = delete;
  ~Analyser();

  // A damaged table is named in the notes, and the search goes on without tables. A request
  // to prove throws the TableError instead.
  Analysis analyse(const Game& game, const AnalysisRequest& request);

  // Readies the memory of alpha-beta now, so that the first search does not spend its time on it.
  void prepare();

  // Forgets earlier searches, so that the next is as a new Analyser's would be.
  void forget();

 private:
  void adopt(const Rules& rules);
  Analysis judge(const Game& game, const std::vector<Move>& moves, const AnalysisRequest& request);
  void require_tables(const Game& game) const;
  void prove(MoveProofs& proofs, const Game& game, const AnalysisRequest& request);
  void run_solver(MoveProofs& proofs, const Position& position, const Limits& limits,
                  const AnalysisRequest& request);
  void prove_replies(const Game& game, const Limits& limits, const AnalysisRequest& request);
  [[nodiscard]] KnownMoves known_moves(const Rules& rules) const;
  Analysis run_engine(const Game& game, const std::vector<Move>& moves, AnalysisRequest request);

  AnalyserOptions options_;
  std::optional<RuleChoices> choices_;
  std::unique_ptr<Tablebase> tables_;
  std::unique_ptr<Solver> solver_;
  bool solver_saves_ = false;
  std::unique_ptr<TranspositionTable> table_;  // only one of these two at a time
  std::unique_ptr<MctsTree> tree_;
};

// One line for each move of `analysis`, twins included, with the same order and scores.
std::vector<Variation> lines_with_twins(const Game& game, const Analysis& analysis);

}  // namespace kiansom::xingshen
