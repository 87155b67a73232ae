// A game or match as it is played, and as it is saved.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/shuanglu/outcome.h"
#include "engine/shuanglu/situation.h"
#include "engine/shuanglu/turn.h"

namespace kiansom::shuanglu {

inline constexpr std::array<std::string_view, 2> kColourNames = {"white", "black"};

class GameRecord {
 public:
  struct Entry {
    Position before;
    int colour = kWhite;
    Throw thrown;
    Play play;
  };

  // From the layout when there is no `start`.
  GameRecord(const Rules& rules, int first_colour, const std::optional<Position>& start = {});

  [[nodiscard]] int first_colour() const { return first_colour_; }
  [[nodiscard]] const std::optional<Position>& start() const { return start_; }
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

  [[nodiscard]] Position position() const;
  [[nodiscard]] int colour_on_roll() const;
  [[nodiscard]] const Dice& next_dice() const { return dice_of(entries_.size()); }
  [[nodiscard]] const Dice& dice_of(std::size_t entry) const;
  // For white, once the game is won, blocked or past kMaxThrows.
  [[nodiscard]] std::optional<Outcome> outcome() const;

  // `play` must be legal.
  void add(const Throw& thrown, const Play& play);
  // Takes back the last throw.
  Entry undo();

 private:
  [[nodiscard]] bool same_side_again() const;

  const Rules* rules_;
  int first_colour_;
  std::optional<Position> start_;
  std::vector<Entry> entries_;
};

struct MatchRecord {
  int target = 0;  // stakes that win the match; 0 for a single game
  std::uint64_t seed = 0;
  std::vector<GameRecord> games;
  std::array<int, 2> first_score{};  // by colour, in a match that was taken up part way through

  // By colour, from the games that are over.
  [[nodiscard]] std::array<int, 2> score() const { return score_after(games.size()); }
  [[nodiscard]] std::array<int, 2> score_after(std::size_t count) const;
  // Nothing for a single game.
  [[nodiscard]] std::optional<MatchState> state_for(int colour) const;
  [[nodiscard]] bool finished() const;
};

// TOML, in the earliest version from 2 on that holds it.
std::string record_text(const Rules& rules, const MatchRecord& match);
// Replays every turn, and throws an InputError that names the line of an illegal one. It also reads
// what mat_text wrote.
MatchRecord parse_record(const Rules& rules, std::string_view text, std::string_view origin);
// The id or name of the game in a record or a .mat file.
std::string recorded_game(std::string_view text, std::string_view origin);
// The options that the record's games were played with.
std::vector<std::string> recorded_options(std::string_view text, std::string_view origin);
// How its games bear off, for set_bear_off. Version 1 and .mat files do not say.
std::optional<std::string> recorded_bear_off(std::string_view text, std::string_view origin);

}  // namespace kiansom::shuanglu
