#include "search/sanliujiu/habits.h"

#include <algorithm>
#include <numeric>

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/sanliujiu/notation.h"

namespace kiansom::sanliujiu {
namespace {

Hold parse_hold(const Rules& rules, std::string_view text) {
  constexpr double kLargestWeight = 1e12;
  if (text.starts_with(',') || text.find(",,") != std::string_view::npos) {
    throw bad_input("a weight is missing in {text}; write 0 for a hand never held", excerpt(text));
  }
  Hold hold;
  for (const std::string& word : split(text, ",: ")) {
    hold.push_back(parse_number(word, phrase("a weight"), 0, kLargestWeight));
  }
  if (std::ssize(hold) > rules.hand + 1) {
    throw bad_input("{text} has {count} weights, but a hand here holds only 0 to {hand} stones",
                    excerpt(text), hold.size(), rules.hand);
  }
  if (std::reduce(hold.begin(), hold.end()) == 0) {
    throw bad_input("the weights {text} need one above zero", excerpt(text));
  }
  hold.resize(rules.hand + 1);
  return within_hand(hold, rules.hand);
}

}  // namespace

Habits parse_habits(const Rules& rules, std::span<const std::string> texts) {
  const int seats = rules.seat_count();
  Habits habits(seats + 1);  // the last is for "all"
  for (const std::string& typed : texts) {
    const std::string text = folded_text(typed);
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) {
      throw bad_input("a hold is written SEAT=W0,W1,..., such as 1=0,1,1,1, not {text}",
                      excerpt(typed));
    }
    const std::string who(trim(text.substr(0, equals)));
    Hold& hold =
        habits[who == "all" ? seats : parse_integer(who, phrase("a hold's seat"), 1, seats) - 1];
    if (!hold.empty()) throw bad_input("the hold for {seat} is given twice", excerpt(who));
    hold = parse_hold(rules, text.substr(equals + 1));
  }
  const Hold usual =
      habits.back().empty() ? Hold(rules.hand + 1, 1.0 / (rules.hand + 1)) : habits.back();
  habits.pop_back();
  std::ranges::replace(habits, Hold(), usual);
  return habits;
}

Hold within_hand(Hold hold, int hand) {
  hold.resize(hand + 1);
  const double sum = std::reduce(hold.begin(), hold.end());
  for (double& weight : hold) weight = sum > 0 ? weight / sum : 0;
  if (sum == 0) hold.back() = 1;
  return hold;
}

Plan natural_plan(const Rules& rules, const Phase& phase, int seat, int hand, bool lean_high) {
  Plan plan{hand};
  if (!rules.has_guesses()) return plan;
  std::vector<int> ways(rules.highest_total() + 1);
  ways[hand] = 1;
  for (int other = 0; other < rules.seat_count(); ++other) {
    for (int total = rules.highest_total(); total > 0 && other != seat; --total) {
      const auto end = ways.begin() + total;
      ways[total] += std::reduce(end - std::min<int>(total, phase.hands[other]), end);
    }
  }
  const int calls = calls_heard(rules, phase, seat);
  for (int sequence = 0; sequence < call_sequences(rules, calls); ++sequence) {
    int best = -1;
    for (int total = 0; total <= rules.highest_total(); ++total) {
      if (was_called(rules, sequence, calls, total)) continue;
      if (best < 0 || ways[total] + (lean_high ? 1 : 0) > ways[best]) best = total;
    }
    plan.guesses.push_back(static_cast<std::uint8_t>(best));
  }
  return plan;
}

Profile habit_profile(PlanBook& book, const Phase& phase, const Habits& habits) {
  const Rules& rules = book.rules();
  Profile profile;
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    const Hold hold = within_hand(habits[seat], phase.hands[seat]);
    for (int hand = 0; hand < std::ssize(hold); ++hand) {
      if (hold[hand] == 0) continue;
      const PlanId low = book.add(natural_plan(rules, phase, seat, hand, false));
      const PlanId high = book.add(natural_plan(rules, phase, seat, hand, true));
      profile.push_back({seat, low, low == high ? hold[hand] : hold[hand] / 2});
      if (low != high) profile.push_back({seat, high, hold[hand] / 2});
    }
  }
  return profile;
}

ThrowLaw habit_law(const Rules& rules, Habits habits) {
  return [&rules, habits = std::move(habits)](const Phase& phase) {
    PlanBook book(rules);
    return chances_of(book, phase, habit_profile(book, phase, habits));
  };
}

ThrowLaw evened_law(const Rules& rules, ThrowLaw law) {
  return [&rules, law = std::move(law)](const Phase& phase) {
    Chances chances = law(phase);
    const int seats = rules.seat_count();
    for (auto first = chances.begin() + 1; chances.end() - first >= seats; first += seats) {
      std::fill_n(first, seats, std::reduce(first, first + seats) / seats);
    }
    return chances;
  };
}

void refuse_standstill(const Rules& rules, const Position& position) {
  throw bad_input(
      "the game cannot end: with these holds and groups nobody can ever move from the position "
      "\"{position}\"",
      position_text(rules, position));
}

}  // namespace kiansom::sanliujiu
