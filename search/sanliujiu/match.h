// One game played throw by throw, with real hands and guesses, by the program and perhaps a person.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "engine/sanliujiu/moves.h"
#include "search/common/control.h"
#include "search/common/random.h"
#include "search/sanliujiu/habits.h"

namespace kiansom::sanliujiu {

// Whoever plays a seat in place of the program. An exception from here leaves the match unchanged.
class Person : public Chooser {
 public:
  virtual int hide(int most) = 0;
  // `called` are the totals that were called before, in order, which may not be repeated.
  virtual int guess(std::span<const int> called) = 0;
};

struct PlayedThrow {
  Showing showing;
  Outcome outcome;
  Position before;
  Position after;
};

class Match {
 public:
  // Without habits the program plays steady_profile. It makes its choices at random.
  // `control` cuts short the search for that profile. Keeps a reference to `rules`.
  Match(const Rules& rules, const Position& start, std::optional<Habits> habits, std::uint64_t seed,
        Control control = {});

  [[nodiscard]] const Position& position() const {
    return throws_.empty() ? start_ : throws_.back().after;
  }
  [[nodiscard]] const std::vector<PlayedThrow>& throws() const { return throws_; }
  [[nodiscard]] bool over() const { return is_over(book_.rules(), position()); }

  // Without a person, throws InputError if nobody can move.
  const PlayedThrow& play_throw(Person* person = nullptr, int person_seat = 0);
  // The program hides afresh in a throw that is played again. False at the start.
  bool undo();

  // The first half of a throw, for a caller that moves the pieces itself. `people` is by seat, with
  // null for the program.
  Showing show_hands(const std::array<Person*, kMaxSeats>& people);
  // How the program would play the next throw in each seat.
  const Profile& profile() { return profile_for(phase_of(book_.rules(), position())); }
  [[nodiscard]] const PlanBook& book() const { return book_; }

 private:
  const Profile& profile_for(const Phase& phase);
  void check_can_move(const Phase& phase);

  PlanBook book_;
  Position start_;
  std::optional<Habits> habits_;
  Random random_;
  Control control_;
  std::map<Phase, Profile> profiles_;
  std::vector<PlayedThrow> throws_;
};

}  // namespace kiansom::sanliujiu
