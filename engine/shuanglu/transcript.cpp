#include "engine/shuanglu/transcript.h"

#include "engine/shuanglu/mat_file.h"

namespace kiansom::shuanglu {

std::optional<MatchState> Transcript::match_at(const Game& game, std::size_t entry) const {
  if (target == 0) return std::nullopt;
  const MatchState for_white{target, game.score, game.cubes[entry]};
  return game.record.entries()[entry].colour == kWhite ? for_white : for_white.reversed();
}

Transcript read_transcript(const Rules& rules, std::string_view text, std::string_view origin) {
  if (is_mat(text)) return read_mat(rules, text, origin);
  const MatchRecord match = parse_record(rules, text, origin);
  Transcript transcript{.target = match.target};
  for (const GameRecord& game : match.games) {
    const std::size_t before = transcript.games.size();
    transcript.games.push_back({static_cast<int>(before + 1), match.score_after(before), game,
                                std::vector(game.entries().size(), 1)});
  }
  return transcript;
}

}  // namespace kiansom::shuanglu
