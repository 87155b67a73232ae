// A move as a person gives it at the board: perhaps with its calls, perhaps without its victim.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/app/common/voice.h"
#include "engine/xingshen/game.h"

namespace kiansom::cli {

class MoveEntry {
 public:
  // With `must_call`, a move whose captures are not all called takes nothing.
  explicit MoveEntry(bool must_call = false) : must_call_(must_call) {}

  // Reads "d6", "a1 a4", "d6xa1 som" or "d7 擔". Nothing for a som that names no victim: the next
  // line then does. InputError for an illegal move.
  std::optional<xingshen::Move> read(const xingshen::Game& game, const std::string& line);
  // Forgets such a som, and says whether there was one.
  bool abandon();

  [[nodiscard]] Message prompt(const xingshen::Game& game) const;
  [[nodiscard]] Message call_for_victims() const;

 private:
  bool must_call_;
  std::string step_;                     // of the som that awaits its victims
  std::vector<xingshen::Move> choices_;  // the ways to finish it
};

// The line "Black places d7: taⁿ takes a7 and g7.", after a shout of "taⁿ 擔!".
std::string announcement(const xingshen::Game& game, xingshen::Move move, const Voice& say);

}  // namespace kiansom::cli
