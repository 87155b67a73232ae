#include "search/sanliujiu/match.h"

#include <set>

#include "engine/common/error.h"
#include "search/sanliujiu/stage_game.h"

namespace kiansom::sanliujiu {
namespace {

// Sound play that shuts a seat out makes a poor game, so then everybody hides at random.
Profile lively_profile(PlanBook& book, const Phase& phase, const Control& control) {
  const Rules& rules = book.rules();
  Profile steady = steady_profile(book, phase, control);
  const Chances chances = chances_of(book, phase, steady);
  std::set<int> movers;
  for (std::size_t i = 0; i < chances.size(); ++i) {
    if (chances[i] > 0 && rules.outcomes[i].seat >= 0) movers.insert(rules.outcomes[i].seat);
  }
  return std::ssize(movers) == rules.seat_count() ? steady
                                                  : habit_profile(book, phase, parse_habits(rules));
}

PlanId draw_plan(std::span<const Share> shares, Random& random) {
  double left = random.uniform();
  for (const Share& share : shares) {
    left -= share.weight;
    if (left < 0) return share.plan;
  }
  return shares.back().plan;
}

}  // namespace

Match::Match(const Rules& rules, const Position& start, std::optional<Habits> habits,
             std::uint64_t seed, Control control)
    : book_(rules),
      start_(start),
      habits_(std::move(habits)),
      random_(seed),
      control_(std::move(control)) {}

const PlayedThrow& Match::play_throw(Person* person, int person_seat) {
  constexpr std::size_t kLongestMatch = 100'000;
  if (throws_.size() == kLongestMatch) {
    throw bad_input("the game is not over after {count} throws: hardly anybody can move",
                    kLongestMatch);
  }
  const Rules& rules = book_.rules();
  std::array<Person*, kMaxSeats> people{};
  if (person != nullptr) people.at(person_seat) = person;
  PlayedThrow played{.showing = show_hands(people), .before = position(), .after = position()};
  played.outcome = rules.outcomes[judge_throw(rules, played.showing)];
  ChooserFrom chooser([&](const Choice& choice) {
    return person != nullptr && choice.seat == person_seat ? person->choose(choice)
                                                           : random_.below(choice.count);
  });
  apply_outcome(rules, played.after, played.outcome, chooser);
  return throws_.emplace_back(played);
}

Showing Match::show_hands(const std::array<Person*, kMaxSeats>& people) {
  const Rules& rules = book_.rules();
  const Phase phase = phase_of(rules, position());
  const Profile& profile = profile_for(phase);
  if (people == std::array<Person*, kMaxSeats>{}) check_can_move(phase);

  Showing showing;
  std::array<PlanId, kMaxSeats> plans{};
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    plans[seat] = draw_plan(shares_of(profile, seat), random_);
    Person* person = people[seat];
    const int hand = person != nullptr ? person->hide(phase.hands[seat]) : book_[plans[seat]].hand;
    showing.hands[seat] = static_cast<std::uint8_t>(hand);
  }
  std::vector<int> called;
  make_calls(rules, phase, showing, [&](int seat, int sequence) {
    Person* person = people[seat];
    const int guess =
        person != nullptr ? person->guess(called) : book_[plans[seat]].guesses[sequence];
    if (rules.throw_kind == ThrowKind::kGuessInTurn) called.push_back(guess);
    return guess;
  });
  return showing;
}

bool Match::undo() {
  if (throws_.empty()) return false;
  throws_.pop_back();
  return true;
}

const Profile& Match::profile_for(const Phase& phase) {
  const auto [entry, is_new] = profiles_.try_emplace(phase);
  if (is_new) {
    entry->second =
        habits_ ? habit_profile(book_, phase, *habits_) : lively_profile(book_, phase, control_);
  }
  return entry->second;
}

void Match::check_can_move(const Phase& phase) {
  const Rules& rules = book_.rules();
  const Chances chances = chances_of(book_, phase, profile_for(phase));
  Random spare;  // so that the match's own numbers are not spent
  ChooserFrom chooser([&](const Choice& choice) { return spare.below(choice.count); });
  for (std::size_t outcome = 1; outcome < chances.size(); ++outcome) {
    Position next = position();
    if (chances[outcome] > 0) apply_outcome(rules, next, rules.outcomes[outcome], chooser);
    if (next != position()) return;
  }
  refuse_standstill(rules, position());
}

}  // namespace kiansom::sanliujiu
