// The games of a record, ours or another program's, to be gone over. Unlike a MatchRecord it may
// hold games that were resigned, and a doubling cube.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/common/message.h"
#include "engine/shuanglu/record.h"

namespace kiansom::shuanglu {

struct Transcript {
  struct Game {
    int number = 1;
    std::array<int, 2> score{};  // by colour, as it began
    GameRecord record;
    std::vector<int> cubes;  // by entry
  };

  std::array<std::string, 2> players;  // by colour; empty if the record names nobody
  int target = 0;                      // 0 when the games were played for stakes
  std::vector<Game> games;
  std::vector<Message> notes;  // on what was passed over

  // As the side that made this entry saw it.
  [[nodiscard]] std::optional<MatchState> match_at(const Game& game, std::size_t entry) const;
};

// From a record of ours or a .mat file. Throws an InputError that names the line of a mistake.
Transcript read_transcript(const Rules& rules, std::string_view text, std::string_view origin);

}  // namespace kiansom::shuanglu
