// What is asked of an engine, and what it answers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/xingshen/move.h"
#include "search/common/control.h"
#include "search/xingshen/eval/score.h"

namespace kiansom::xingshen {

class Network;

enum class Engine : std::uint8_t { kAlphaBeta, kMcts };

inline constexpr std::uint64_t kPlayoutsPerPly = 20'000;

// A search ends at the first limit that it reaches, when stopped, or when its answer is proven.
// However small the limits, it answers with a legal move.
struct Limits {
  std::optional<double> seconds;
  std::optional<int> depth;  // MCTS has no depth, and takes kPlayoutsPerPly for each ply
  std::optional<std::uint64_t> nodes;

  // The same, with the depth turned into a number of nodes.
  [[nodiscard]] Limits in_playouts() const {
    constexpr std::uint64_t kMostPlayouts = 4'000'000'000;  // a node counts its visits in 32 bits
    return {.seconds = seconds,
            .nodes = std::min({nodes.value_or(kMostPlayouts), kMostPlayouts,
                               depth ? *depth * kPlayoutsPerPly : kMostPlayouts})};
  }
};

enum class Source : std::uint8_t { kSearch, kTables, kSolver, kBook };

// Scores and values are for the side to move at the root.
struct Variation {
  std::vector<Move> pv;  // never empty
  Score score = 0;
  std::optional<Value> proven;
  Source source = Source::kSearch;  // of `proven`
  std::optional<Score> estimate;    // the engine's score, where a proof has taken its place
  // From the tables: the winner's moves to force the next capture, this one included.
  std::optional<int> moves_to_capture;
  std::vector<Move> twins;  // other moves that are the same by symmetry

  // The rest is filled in by an Analyser.
  int proven_plies = 0;       // the leading moves of `pv` that are known to keep `proven`
  double chance = 0;          // that the move wins with best play; 1 or 0 once it is proven
  bool is_only_move = false;  // with its twins; every other move is proven to be worse
  // For a proven loss, once every reply is proven: how many of them win, and which.
  std::optional<int> winning_replies;
  std::vector<Move> refutations;
  // For a proven win, once the next two plies are proven: the share of the winner's next moves
  // that still win, as a mean over the replies.
  std::optional<double> ease;

  [[nodiscard]] Move move() const { return pv.front(); }
};

struct Analysis {
  std::vector<Variation> lines;  // best first; none when the game is over
  Score score = 0;
  std::optional<Value> proven;
  int depth = 0;
  std::uint64_t nodes = 0;
  double seconds = 0;
  std::vector<std::string> notes;  // `remarks`, in English
  std::vector<Message> remarks;    // for the user: a damaged table, a win that a draw rule spoils

  void add_remark(Message remark) {
    notes.push_back(remark.english());
    remarks.push_back(std::move(remark));
  }
};

inline constexpr int kAllMoves = static_cast<int>(MoveList::kCapacity);

struct AnalysisRequest {
  Limits limits;
  Engine engine = Engine::kAlphaBeta;
  int lines = 1;            // moves that are the same by symmetry share a line
  bool exhaustive = false;  // alpha-beta reduces and skips no move
  Control control;
  std::function<void(const Analysis&)> on_update;  // from one thread at a time
  const Network* network = nullptr;                // null for the built-in weights
  // An Analyser first proves every move, however long that takes, and saves the proofs beside the
  // tables. The limits are then the engine's alone.
  bool prove = false;
  // An Analyser judges just these legal moves, as if there were no others; empty for all.
  std::vector<Move> only_moves;
};

}  // namespace kiansom::xingshen
