// A game or match being played: one action in, the next state out. It never waits.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "cli/app/shuanglu/hint_report.h"
#include "engine/shuanglu/plays.h"
#include "engine/shuanglu/record.h"

namespace kiansom::cli::shuanglu {

// A person has white.
struct PlayRequest {
  Setting setting;
  std::optional<Strategy> opponent;  // or else a second person
  std::optional<int> first_colour;   // or else by lot, or as a given position says
  bool real_dice = false;
  MatchRecord match;               // so far
  bool from_mat = false;           // which was read from a .mat file
  bool plays_all_by_hand = false;  // a throw with one play too, so that undo stops there
};
// A setting, and `opponent`, `first`, `real-dice`, `match`, and `record` if it is to `resume`.
PlayRequest play_request(const Fields& fields, FileAccess files, std::uint64_t seed);

enum class Due : std::uint8_t { kNewGame, kThrow, kRealDice, kProgramPlay, kPersonPlay, kNothing };

struct PlayState {
  MatchRecord match;
  Due due = Due::kNewGame;
  std::optional<Throw> thrown;  // and not yet played
  std::vector<Play> plays;      // its legal ones

  [[nodiscard]] const GameRecord& game() const { return match.games.back(); }
};

// An action that is illegal or not due is an InputError, and changes nothing.
class Session {
 public:
  explicit Session(PlayRequest request);

  [[nodiscard]] const Setting& setting() const { return request_.setting; }
  [[nodiscard]] const std::optional<Strategy>& opponent() const { return request_.opponent; }
  [[nodiscard]] bool is_person(int colour) const { return colour == kWhite || !program_; }
  [[nodiscard]] bool has_real_dice() const { return request_.real_dice; }
  [[nodiscard]] bool can_undo() const;
  // For the throw that is to be played, at the usual depth and the score of the match.
  [[nodiscard]] HintRequest hint_request() const;
  [[nodiscard]] const PlayState& state() const { return state_; }
  [[nodiscard]] std::string record() const { return record_text(*setting().rules, state_.match); }
  // The same for other programs of backgammon.
  [[nodiscard]] std::string mat_record() const;

  const PlayState& begin_game();
  const PlayState& throw_dice();
  const PlayState& give_dice(const Throw& thrown);
  // A throw that was made before the session began, by whichever dice.
  const PlayState& restore_dice(const Throw& thrown);
  const PlayState& play(const Play& chosen);
  // A stop leaves the play still due.
  const PlayState& let_program_play(const Control& control = {});
  // Back to a person's last choice in this game.
  const PlayState& undo();

 private:
  void expect(Due due) const;
  [[nodiscard]] bool was_choice(const GameRecord::Entry& entry) const;
  [[nodiscard]] Random random_for_throw() const;
  const PlayState& add_play(const Position& after);
  const PlayState& settle(std::optional<Throw> thrown);

  PlayRequest request_;
  PlayGenerator generator_;
  std::unique_ptr<Player> program_;  // null when two people play
  PlayState state_;
};

}  // namespace kiansom::cli::shuanglu
