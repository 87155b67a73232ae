// A session that is played a step at a time, by requests that each bring all of its state.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/app/shuanglu/session.h"
#include "engine/shuanglu/partial_play.h"

namespace kiansom::cli::shuanglu {

// What the program throws is thrown at once, so the dice of a play that is due are always known.
// An action that is illegal or not due is an InputError.
class StepwiseGame {
 public:
  // From a `record`, or else a new game of `variant`, `options`, `rules_toml`, `position`, `first`,
  // `match` and `seed`. Either may come with `opponent` and `real_dice`. A record from the terminal
  // takes `rules_toml` if it is of that file's game.
  explicit StepwiseGame(const Fields& fields);

  [[nodiscard]] const Session& session() const { return session_; }
  // `variant`, `options` and any `rules_toml`.
  [[nodiscard]] Json choice() const;
  [[nodiscard]] const std::string& opponent() const { return opponent_; }
  // Of the play that is due.
  [[nodiscard]] std::span<const Step> steps_made() const { return made_; }
  [[nodiscard]] std::vector<Way> ways_on() const;
  // For each place that one horse can now reach, its fewest steps there. A way that hits before its
  // end is left out, since nobody should hit without having asked to.
  [[nodiscard]] std::vector<std::vector<Step>> paths() const;
  [[nodiscard]] bool can_undo() const { return !made_.empty() || session_.can_undo(); }
  // The session's record, with a last comment for all that the format has no key for.
  [[nodiscard]] std::string record() const;

  void give_dice(const std::string& text);
  // Each such as "13/8". The last step of a play ends the turn, so none may follow it.
  std::vector<Step> make_steps(const std::vector<std::string>& texts);
  // A whole play, in place of any steps so far.
  void make_play(const std::string& text);
  // The program's play, or the pass of a person who cannot move.
  void reply(const Control& control);
  void begin_next_game();
  // The last step, or else as Session::undo.
  void undo();

 private:
  StepwiseGame(const Fields& fields, Json notes);
  Step make_step(const std::string& text);
  void expect_person() const;
  void begin_turn();

  Json notes_;
  Session session_;
  std::string opponent_;
  std::vector<Step> made_;
};

// Refuses a strategy whose games are too long for some to be finished in a route's time.
void check_served(const std::optional<std::string>& strategy);
inline constexpr std::array<std::string_view, 6> kServedStrategies = {
    "random", "runner", "hitter", "builder", "learned", "expectimax"};

}  // namespace kiansom::cli::shuanglu
