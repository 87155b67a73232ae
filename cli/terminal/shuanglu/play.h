// A game or match at the terminal.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/terminal/shuanglu/setting.h"

namespace kiansom::cli::shuanglu {

struct PlayRequest {
  GameRequest game;
  std::optional<std::string> opponent;  // a strategy, or "human"; default: the strongest
  std::optional<int> first_colour;      // default: by lot, or white from a given position
  bool real_dice = false;
  bool match = false;
  std::optional<std::string> record;  // saved after every throw
  bool resume = false;
  std::uint64_t seed = 0;
};

// The person has white. Reads standard input until the end of the game or of the input.
void play_at_terminal(const PlayRequest& request);

}  // namespace kiansom::cli::shuanglu
