#include "cli/app/sanliujiu/sitting.h"

#include <algorithm>
#include <deque>
#include <numeric>
#include <set>

#include "engine/common/error.h"

namespace kiansom::cli::sanliujiu {
namespace {

constexpr std::size_t kLongestRecord = 5'000;

int most_stones(const Phase& phase) {
  return std::accumulate(phase.hands.begin(), phase.hands.end(), 0);
}

void check_showing(const Rules& rules, const Position& position, const NotedThrow& noted) {
  if (is_over(rules, position)) throw bad_input("the game is over");
  const Phase phase = phase_of(rules, position);
  const auto& [hands, guesses] = noted.showing;
  if (noted.total_only ? hands[0] > most_stones(phase)
                       : !std::ranges::equal(hands, phase.hands, std::less_equal())) {
    throw bad_input("more stones are shown than are left in hand");
  }
  std::set<int> called;
  for (int seat = 0; rules.throw_kind == ThrowKind::kGuessInTurn && seat < rules.seat_count();
       ++seat) {
    if (!called.insert(guesses[seat]).second) {
      throw bad_input("{total} has been called already", guesses[seat]);
    }
  }
}

}  // namespace

// Gives a match the answers so far. When they run out it notes the first question left.
class Sitting::Answerer final : public Person {
 public:
  Answerer(Sitting& sitting, std::size_t& used, int seat)
      : sitting_(sitting), used_(used), seat_(seat) {}

  int hide(int most) override { return hand_ = reply({Asked::Kind::kHide, seat_, 0, most}); }
  int guess(std::span<const int> called) override {
    const int most = sitting_.rules().highest_total();
    return reply({Asked::Kind::kGuess, seat_, 0, most, {called.begin(), called.end()}, hand_});
  }
  int choose(const Choice& /*choice*/) override { return 0; }  // hands are shown before any choice

 private:
  int reply(const Asked& asked) {
    if (used_ < sitting_.answers_.size()) return sitting_.answers_[used_++];
    if (!sitting_.asked_) sitting_.asked_ = asked;
    return asked.least;
  }

  Sitting& sitting_;
  std::size_t& used_;
  int seat_;
  int hand_ = 0;
};

Sitting::Sitting(Record record, std::uint64_t seed, Control control)
    : record_(std::move(record)), seed_(seed), control_(std::move(control)) {
  for (NotedThrow& noted : record_.throws) {
    try {
      carry_out(noted, &noted == &record_.throws.back());
    } catch (const InputError& error) {
      throw bad_input("throw {number}: {cause}", played_.size() + 1, error.message());
    }
  }
  ask_next();
}

Position Sitting::position() const {
  return played_.empty() ? start_position(rules()) : played_.back().after;
}

bool Sitting::is_person(int seat) const {
  return record_.real || (record_.people[seat] && position().places[seat] == 0);
}

bool Sitting::has_person() const {
  for (int seat = 0; seat < rules().seat_count(); ++seat) {
    if (is_person(seat)) return true;
  }
  return false;
}

Match Sitting::match() const {
  return {rules(), position(), std::nullopt, Random(seed_, 2 * played_.size())(), control_};
}

Position Sitting::after_choosing(int number) const {
  const NotedThrow& noted = record_.throws.back();
  std::vector<int> choices = noted.choices;
  choices.push_back(number);
  std::size_t used = 0;
  ChooserFrom chooser(
      [&](const Choice&) { return used < choices.size() ? choices[used++] - 1 : 0; });
  Position after = position();
  apply_outcome(rules(), after, rules().outcomes[judge_throw(rules(), noted.showing)], chooser);
  return after;
}

// Only the last throw may lack choices. The program makes its own, and a person is asked.
void Sitting::carry_out(NotedThrow& noted, bool is_last) {
  if (played_.size() == kLongestRecord) {
    throw bad_input("a saved game has at most {limit} throws", kLongestRecord);
  }
  check_showing(rules(), position(), noted);
  PlayedThrow played{noted.showing, rules().outcomes[judge_throw(rules(), noted.showing)],
                     position(), position()};
  Random random(seed_, 2 * played_.size() + 1);
  std::size_t used = 0;
  ChooserFrom chooser([&](const Choice& choice) {
    if (!asked_ && used == noted.choices.size()) {
      if (!is_last) throw bad_input("a choice is missing");
      if (choice.seat != Choice::kChance && is_person(choice.seat)) {
        asked_ = {.kind = Asked::Kind::kChoose,
                  .seat = choice.seat,
                  .least = 1,
                  .most = choice.count,
                  .choice = choice};
      } else {
        noted.choices.push_back(1 + random.below(choice.count));
      }
    }
    if (asked_) return 0;
    if (noted.choices[used] > choice.count) throw bad_input("there is no such choice");
    return noted.choices[used++] - 1;
  });
  apply_outcome(rules(), played.after, played.outcome, chooser);
  if (used < noted.choices.size()) throw bad_input("there is no such choice");
  if (!asked_) played_.push_back(played);
}

void Sitting::show(const NotedThrow& noted) {
  answers_.clear();
  carry_out(record_.throws.emplace_back(noted), true);
  ask_next();
}

void Sitting::ask_next() {
  if (asked_ || over() || !has_person()) return;
  if (record_.real && rules().throw_kind == ThrowKind::kGroups) {
    asked_ = {.kind = Asked::Kind::kTotal, .most = most_stones(phase_of(rules(), position()))};
    return;
  }
  std::size_t used = 0;
  std::deque<Answerer> answerers;
  std::array<Person*, kMaxSeats> people{};
  for (int seat = 0; seat < rules().seat_count(); ++seat) {
    if (is_person(seat)) people[seat] = &answerers.emplace_back(*this, used, seat);
  }
  const Showing showing = match().show_hands(people);
  if (!asked_) show({showing});
}

void Sitting::answer(int number) {
  if (!asked_) throw bad_input("that is not what is asked");
  if (number < asked_->least || number > asked_->most) {
    throw bad_input("{what} must be a whole number from {min} to {max}, not {value}",
                    phrase("the answer"), asked_->least, asked_->most, number);
  }
  if (std::ranges::count(asked_->called, number) > 0) {
    throw bad_input("{total} has been called already", number);
  }
  const Asked::Kind kind = asked_->kind;
  asked_.reset();
  if (kind == Asked::Kind::kTotal) {
    return show({.showing = {.hands = {static_cast<std::uint8_t>(number)}}, .total_only = true});
  }
  if (kind == Asked::Kind::kChoose) {
    record_.throws.back().choices.push_back(number);
    carry_out(record_.throws.back(), true);
  } else {
    answers_.push_back(number);
  }
  ask_next();
}

void Sitting::let_program_throw() {
  if (over()) throw bad_input("the game is over");
  if (asked_) throw bad_input("that is not what is asked");
  show({match().show_hands({})});
}

void Sitting::undo() {
  const bool in_hand = !answers_.empty() || record_.throws.size() > played_.size();
  if (!in_hand && played_.empty()) throw bad_input("there is nothing to undo");
  if (!in_hand) played_.pop_back();
  while (record_.people_count() > 0 && !has_person()) played_.pop_back();
  record_.throws.resize(played_.size());
  answers_.clear();
  asked_.reset();
  ask_next();
}

}  // namespace kiansom::cli::sanliujiu
