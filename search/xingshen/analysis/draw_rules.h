// What the two draw rules do to a value that was proven without them.
#pragma once

#include <optional>
#include <unordered_map>

#include "engine/xingshen/game.h"
#include "search/xingshen/tables/tablebase.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::xingshen {

// Whether a win in the tables can still be brought to its next capture in one game, where some
// positions may not come again and the count of quiet plies has begun.
class RunToCapture {
 public:
  // The game must be as it is now whenever a move is asked about.
  RunToCapture(const Tablebase& tables, const Game& game, Side winner);

  // For a move of either side that leaves the game won in the tables. Nothing if the search for a
  // way round grew too long to tell.
  std::optional<bool> still_wins_after(Move move);
  // Whether some won position has occurred so often that its return would draw.
  [[nodiscard]] bool fears_repetition() const { return fears_repetition_; }

  // Tablebase::distance, which is slow, read once for each position.
  int distance(const Position& position);

 private:
  // `spare` is the number of quiet plies that may still be played.
  bool wins_after(const Position& position, Move move, int spare);
  bool wins_from(const Position& position, int spare);
  [[nodiscard]] bool is_won(const Position& position) const;

  const Tablebase& tables_;
  const Game& game_;
  Side winner_;
  int spare_;
  bool fears_repetition_ = false;
  int nearest_forbidden_ = 0;  // no position that may not return has a lesser distance
  std::unordered_map<PositionKey, int> distances_, wins_with_, fails_with_;
  int positions_left_ = 0;
};

// A warning for a win that is proven from `position`, if the rules' limit on quiet plies is short
// enough to end some run to a capture. `tables` may be null.
std::optional<Message> quiet_limit_remark(const Rules& rules, const Position& position,
                                          const Tablebase* tables);
// Adds that warning to an analysis that has such a win, and no better note.
void warn_of_quiet_limit(Analysis& analysis, const Game& game, const Tablebase* tables);

}  // namespace kiansom::xingshen
