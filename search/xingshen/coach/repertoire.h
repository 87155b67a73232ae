// The fewest positions that one side must learn to play the placing without error.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "search/xingshen/analysis/analyser.h"

namespace kiansom::xingshen {

inline constexpr int kMaxRepertoirePlies = 9;

// A move in a lost position.
struct ToughTry {
  std::size_t ply = 0;  // in its line, from 1
  int replies = 0;
  std::optional<int> winning_replies;  // none if some are not proven, so that a search chose it
  bool is_sacrifice = false;           // it loses a stone at once, where another move would not
};

struct RepertoireLine {
  std::vector<Move> moves;     // from the repertoire's start; the last is the learner's
  Value value = Value::kDraw;  // proven, for the learner at the end
  std::vector<ToughTry> tries;
  std::optional<std::size_t> joins;  // the index of a line that has the same position, or its twin
};

// Each of the learner's moves is proven to keep the value. Every reply leads to a position of
// `lines` or to its twin, or else is among the `gaps`.
struct Repertoire {
  Game start;
  Side side = Side::kBlack;
  int plies = 0;
  std::vector<RepertoireLine> lines;
  std::vector<RepertoireLine> transpositions;  // other ways into `lines`, with nothing to learn
  std::vector<std::vector<Move>> gaps;         // after these, no move is proven
  std::size_t positions = 0;                   // in which the learner has a move to know
  bool is_smallest = false;                    // proven to have the fewest positions
  std::vector<Message> remarks;

  [[nodiscard]] Game game_of(const RepertoireLine& line) const;
  // How far no reply meets a gap.
  [[nodiscard]] int proven_plies() const;
};

// For the next `plies` plies of placing. The built-in book proves the moves, and where it has none,
// `analyser` is asked; once stopped, it is not. Throws InputError if there is nothing to learn.
Repertoire build_repertoire(const Game& start, Side side, int plies, Analyser& analyser,
                            const Control& control);

}  // namespace kiansom::xingshen
