// A game taken up from its record, with any number of people at one screen. What is hidden for the
// throw in hand comes from the seed and the answers, and enters the record only when it is shown.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cli/app/sanliujiu/record.h"
#include "search/sanliujiu/match.h"

namespace kiansom::cli::sanliujiu {

struct Asked {
  enum class Kind : std::uint8_t { kHide, kGuess, kTotal, kChoose };

  Kind kind = Kind::kHide;
  int seat = 0;  // nobody in particular is asked for a total
  int least = 0;
  int most = 0;
  std::vector<int> called;  // totals that may not be guessed again
  int hand = 0;             // what a seat that guesses has hidden
  Choice choice;
};

// An action that is not open is an InputError.
class Sitting {
 public:
  Sitting(Record record, std::uint64_t seed, Control control = {});
  Sitting(const Sitting&) = delete;  // its match points to its rules
  Sitting& operator=(const Sitting&) = delete;

  [[nodiscard]] const Record& record() const { return record_; }
  [[nodiscard]] const Rules& rules() const { return record_.game.rules; }
  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  // The record has one more while it waits for a choice.
  [[nodiscard]] const std::vector<PlayedThrow>& played() const { return played_; }
  [[nodiscard]] Position position() const;
  [[nodiscard]] bool over() const { return is_over(rules(), position()); }
  // Nothing when the program plays on alone, or the game is over.
  [[nodiscard]] const std::optional<Asked>& asked() const { return asked_; }
  // Those given for the throw in hand.
  [[nodiscard]] const std::vector<int>& answers() const { return answers_; }
  // The program takes over a seat that has finished, unless the stones are real.
  [[nodiscard]] bool is_person(int seat) const;
  // The throw in hand as the program would play it.
  [[nodiscard]] Match match() const;
  // Where the choice that is asked would lead, if later ones took the first way.
  [[nodiscard]] Position after_choosing(int number) const;

  void answer(int number);
  void let_program_throw();
  // Drops the throw in hand, or else goes back to the last throw that a person played.
  void undo();

 private:
  class Answerer;

  [[nodiscard]] bool has_person() const;
  void carry_out(NotedThrow& noted, bool is_last);
  void show(const NotedThrow& noted);
  void ask_next();

  Record record_;
  std::uint64_t seed_;
  Control control_;
  std::vector<PlayedThrow> played_;
  std::vector<int> answers_;
  std::optional<Asked> asked_;
};

}  // namespace kiansom::cli::sanliujiu
