// A position together with what other programs' IDs say about the moment at which it stands.
#pragma once

#include <array>
#include <optional>

#include "engine/shuanglu/dice.h"
#include "engine/shuanglu/position.h"

namespace kiansom::shuanglu {

// Colours index arrays.
inline constexpr int kWhite = 0;
inline constexpr int kBlack = 1;

inline constexpr int kMaxCube = 1 << 15;

struct MatchState {
  int target = 5;
  std::array<int, 2> score{};  // of the side on roll, and of the other
  int cube = 1;                // multiplies the stakes of the game in progress

  bool operator==(const MatchState&) const = default;
  [[nodiscard]] MatchState reversed() const { return {target, {score[1], score[0]}, cube}; }
};

struct Situation {
  Position position;
  std::optional<Throw> thrown;      // and not yet played
  std::optional<MatchState> match;  // none in play for stakes
  int colour = kWhite;              // on roll; white is the player at the foot of the board
};

}  // namespace kiansom::shuanglu
