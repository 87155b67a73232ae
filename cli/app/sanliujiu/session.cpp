#include "cli/app/sanliujiu/session.h"

#include <algorithm>

#include "engine/common/error.h"

namespace kiansom::cli::sanliujiu {

// A match asks a person and waits. So a throw is tried on a copy, with the answers given so far; if
// they run out, the first question left is noted, and the copy is thrown away.
class Session::Replay final : public Person {
 public:
  Replay(const Rules& rules, const Match& trial, std::span<const int> answers)
      : rules_(rules), trial_(trial), answers_(answers) {}

  int hide(int most) override { return reply({Action::Kind::kHide, 0, most}); }
  int guess(std::span<const int> called) override {
    return reply({Action::Kind::kGuess, 0, rules_.highest_total(), {called.begin(), called.end()}});
  }
  int choose(const Choice& choice) override {
    return reply({Action::Kind::kChoose, 1, choice.count, {}, choice}) - 1;
  }

  std::optional<Pause> take_pause() { return std::move(pause_); }

 private:
  int reply(const Question& question) {
    if (asked_ < answers_.size()) return answers_[asked_++];
    if (!pause_) pause_ = Pause{question, trial_};
    return question.least;
  }

  const Rules& rules_;
  const Match& trial_;
  std::span<const int> answers_;
  std::size_t asked_ = 0;
  std::optional<Pause> pause_;
};

PlayRequest play_request(const Rules& rules, const Fields& fields, bool has_person) {
  PlayRequest request{
      .rules = rules, .seed = fields.seed(), .conditions = conditions_from(rules, fields)};
  request.start = chosen_start(fields, rules);
  if (fields.has("hold")) request.habits = parse_habits(rules, fields.texts("hold"));
  if (has_person) request.seat = fields.integer("seat", 1, rules.seat_count()).value_or(1) - 1;
  return request;
}

Session::Session(PlayRequest request)
    : request_(std::make_shared<const PlayRequest>(std::move(request))),
      seat_(request_->seat),
      match_(request_->rules, request_->start, request_->habits, request_->seed,
             request_->control) {
  play_to_next_question();
}

SessionState Session::state() const {
  return {match_.position(), match_.throws(),
          pause_ ? std::optional(pause_->question) : std::nullopt, match_.over()};
}

SessionState Session::act(const Action& action) {
  switch (action.kind) {
    case Action::Kind::kUndo:
      drop_throw_in_hand();
      match_.undo();
      break;
    case Action::Kind::kLeaveSeat:
      drop_throw_in_hand();
      seat_.reset();
      break;
    case Action::Kind::kProgramThrow:
      if (match_.over()) throw bad_input("the game is over");
      match_.play_throw();
      answers_.clear();
      break;
    default: check(action); answers_.push_back(action.number);
  }
  play_to_next_question();
  return state();
}

void Session::check(const Action& answer) const {
  if (!pause_ || pause_->question.kind != answer.kind) throw bad_input("that is not what is asked");
  const Question& question = pause_->question;
  if (answer.number < question.least || answer.number > question.most) {
    throw bad_input("{what} must be a whole number from {min} to {max}, not {value}",
                    phrase("the answer"), question.least, question.most, answer.number);
  }
  if (std::ranges::count(question.called, answer.number) > 0) {
    throw bad_input("{total} has been called already", answer.number);
  }
}

// The program hides afresh afterwards, since its calls may have given its hands away.
void Session::drop_throw_in_hand() {
  if (pause_) match_ = std::move(pause_->match);
  answers_.clear();
}

void Session::play_to_next_question() {
  pause_.reset();
  while (seat_ && !match_.over() && match_.position().places[*seat_] == 0) {
    Match trial = match_;
    Replay person(rules(), trial, answers_);
    trial.play_throw(&person, *seat_);
    pause_ = person.take_pause();
    if (pause_) return;
    match_ = std::move(trial);
    answers_.clear();
  }
}

}  // namespace kiansom::cli::sanliujiu
