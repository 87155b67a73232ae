// One game, an action at a time, with at most one person in it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "cli/app/sanliujiu/request.h"
#include "search/sanliujiu/match.h"

namespace kiansom::cli::sanliujiu {

struct PlayRequest {
  Rules rules;
  Position start;
  // Without any, the program hides as soundly as it can without looking at the board.
  std::optional<Habits> habits;
  std::optional<int> seat;  // the person's
  std::uint64_t seed = 1;
  Control control;  // for the search of how to hide
  std::vector<Condition> conditions;
};

PlayRequest play_request(const Rules& rules, const Fields& fields, bool has_person);

struct Action {
  enum class Kind : std::uint8_t {
    kHide,
    kGuess,
    kChoose,
    kUndo,          // drops the throw in hand, and takes back the one before it
    kLeaveSeat,     // to the program, for good
    kProgramThrow,  // the program plays one throw for every seat
  };

  Kind kind;
  int number = 0;  // the stones, the total, or the alternative from 1
};

// What the person is asked. It is answered by an action of its kind.
struct Question {
  Action::Kind kind;
  int least = 0;
  int most = 0;
  std::vector<int> called;  // totals that may not be guessed again
  Choice choice;
};

// All that the players can see. What is hidden for the throw in hand is no part of it.
struct SessionState {
  Position position;
  std::span<const PlayedThrow> throws;  // until the next action
  std::optional<Question> question;     // none when the program plays on alone, or the game is over
  bool over = false;
};

class Session {
 public:
  explicit Session(PlayRequest request);

  [[nodiscard]] const PlayRequest& request() const { return *request_; }
  [[nodiscard]] const Rules& rules() const { return request_->rules; }
  [[nodiscard]] std::uint64_t seed() const { return request_->seed; }
  [[nodiscard]] SessionState state() const;

  // An action that is not open is an InputError, and changes nothing.
  SessionState act(const Action& action);

 private:
  struct Pause {
    Question question;
    Match match;  // as it is at that question, having spent the random numbers for its hands
  };
  class Replay;

  void check(const Action& answer) const;
  void drop_throw_in_hand();
  void play_to_next_question();

  std::shared_ptr<const PlayRequest> request_;  // a match points to its rules
  std::optional<int> seat_;
  Match match_;               // before the throw in hand
  std::vector<int> answers_;  // in that throw
  std::optional<Pause> pause_;
};

}  // namespace kiansom::cli::sanliujiu
