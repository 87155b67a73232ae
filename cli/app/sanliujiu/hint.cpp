#include "cli/app/sanliujiu/hint.h"

#include <algorithm>
#include <cmath>

#include "cli/app/common/numbers.h"
#include "cli/app/sanliujiu/odds_report.h"
#include "cli/app/sanliujiu/sitting_json.h"
#include "engine/common/error.h"
#include "search/sanliujiu/replies.h"
#include "search/sanliujiu/simulator.h"

namespace kiansom::cli::sanliujiu {
namespace {

struct Hint {
  Message words;
  std::vector<int> best;
  std::vector<double> chances;  // from the least answer on
};

// The next throw as a seat may expect it: the program plays as it does, and people at random.
class ExpectedThrow {
 public:
  ExpectedThrow(const Sitting& sitting, int seat)
      : rules_(sitting.rules()),
        seat_(seat),
        phase_(phase_of(rules_, sitting.position())),
        match_(sitting.match()),
        programs_(match_.profile()),
        book_(match_.book()) {
    const Profile people = habit_profile(book_, phase_, parse_habits(rules_));
    for (int each = 0; each < rules_.seat_count(); ++each) {
      std::ranges::copy(shares_of(sitting.is_person(each) ? people : programs_, each),
                        std::back_inserter(profile_));
    }
    for (const Outcome& outcome : rules_.outcomes) {
      moves_.emplace_back(outcome.seat == seat || outcome.seat == Outcome::kEverybody ? 1 : 0);
    }
  }

  // With the guesses that win the throw most often.
  [[nodiscard]] Plan plan_for(int hand) const {
    return Replies(book_, phase_, profile_, seat_).best_plan(moves_, -1, hand).value();
  }

  double chance_of_moving(int hand) {
    Profile profile = profile_;
    const PlanId plan = book_.add(plan_for(hand));
    for (Share& share : profile) share.plan = share.seat == seat_ ? plan : share.plan;
    return mean_worth(chances_of(book_, phase_, profile), moves_).value_or(0);
  }

  [[nodiscard]] Hold programs_hold() const { return hold_in(book_, programs_, seat_); }

 private:
  const Rules& rules_;
  int seat_;
  Phase phase_;
  Match match_;
  Profile programs_;
  PlanBook book_;
  Profile profile_;
  Worths moves_;
};

Message programs_way(const Hold& hold, int most) {
  const double even = 1.0 / (most + 1);
  const auto seems_even = [&](double share) { return std::abs(share - even) < 5e-4; };
  return std::ranges::count_if(hold, seems_even) > most
             ? phrase("In your seat the program would hide at random.")
             : phrase("In your seat the program would hide {hold}.", hold_words(hold));
}

Hint hand_hint(const Sitting& sitting, const Asked& asked) {
  ExpectedThrow expected(sitting, asked.seat);
  Hint hint;
  for (int hand = 0; hand <= asked.most; ++hand) {
    hint.chances.push_back(expected.chance_of_moving(hand));
  }
  const double most = std::ranges::max(hint.chances);
  for (int hand = 0; hand <= asked.most; ++hand) {
    if (hint.chances[hand] > most - 1e-4) hint.best.push_back(hand);
  }
  const std::string share = format_percent(most, 1);
  const bool all_alike = hint.best.size() == hint.chances.size();
  const auto people = sitting.record().people_count();
  hint.words =
      sentences({all_alike ? phrase("Every hand wins this throw equally often: {share}.", share)
                           : phrase("Hiding {hands} wins this throw most often: {share}.",
                                    listed_with_or(hint.best), share),
                 people > 1 ? phrase("That is if the other people hide at random.") : Message(),
                 programs_way(expected.programs_hold(), asked.most)});
  if (all_alike) hint.best.clear();
  return hint;
}

Hint guess_hint(const Sitting& sitting, const Asked& asked) {
  int sequence = 0;
  for (const int call : asked.called) sequence = sequence * (asked.most + 1) + call;
  const int total = ExpectedThrow(sitting, asked.seat).plan_for(asked.hand).guesses.at(sequence);
  return {phrase("Guess {total}: with your hand, no guess wins this throw more often.", total),
          {total}};
}

// Each seat's chance of the best place that is open at `now`, if all hide at random from `from`.
std::vector<Estimate> chances_from(const Rules& rules, const Position& now, const Position& from,
                                   const Control& control) {
  constexpr Sample kSample{.games = 10'000};
  const bool is_taken = from.finished > now.finished;
  const Odds odds = is_taken ? Odds()
                             : simulate_odds(rules, from, habit_law(rules, parse_habits(rules)),
                                             kSample, control);
  std::vector<Estimate> chances;
  chances.reserve(rules.seats.size());
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    chances.push_back(is_taken ? Estimate::exact(from.places[seat] == now.finished + 1 ? 1 : 0)
                               : odds.seats[seat].places[now.finished]);
  }
  return chances;
}

Hint choice_hint(const Sitting& sitting, const Asked& asked, const Control& control) {
  std::vector<Estimate> chances;
  std::vector<Message> told;
  Hint hint;
  for (int number = 1; number <= asked.most; ++number) {
    chances.push_back(chances_from(sitting.rules(), sitting.position(),
                                   sitting.after_choosing(number), control)[asked.seat]);
    told.push_back(within(choice_letter(number), verbatim(format_percent(chances.back(), 1))));
    hint.chances.push_back(chances.back().value);
  }
  const double sure = std::ranges::max(chances, {}, &Estimate::low).low;
  for (int number = 1; number <= asked.most; ++number) {
    if (chances[number - 1].high >= sure) hint.best.push_back(number);
  }
  if (hint.best.size() == chances.size()) hint.best.clear();
  hint.words = sentences(
      {phrase("Your chance of finishing next, if all hide at random: {chances}.", clauses(told)),
       hint.best.empty() ? phrase("There is little to choose between them.") : Message()});
  return hint;
}

// Real stones are hidden away from the screen, so all that can be told is who leads.
Hint total_hint(const Sitting& sitting, const Control& control) {
  const Position now = sitting.position();
  const std::vector<Estimate> chances = chances_from(sitting.rules(), now, now, control);
  std::vector<Message> told;
  for (int seat = 0; seat < std::ssize(chances); ++seat) {
    if (now.places[seat] != 0) continue;
    told.push_back(phrase("seat {seat} has {share}", seat + 1, format_percent(chances[seat], 1)));
  }
  return {
      phrase("The chances of finishing next, if all hide at random: {chances}.", clauses(told))};
}

Hint hint_for(const Sitting& sitting, const Asked& asked, const Control& control) {
  if (asked.kind == Asked::Kind::kChoose) return choice_hint(sitting, asked, control);
  if (sitting.record().real) return total_hint(sitting, control);
  return asked.kind == Asked::Kind::kHide ? hand_hint(sitting, asked) : guess_hint(sitting, asked);
}

}  // namespace

Json hint_json(const Sitting& sitting, const Control& control, const Voice& say) {
  const std::optional<Asked>& asked = sitting.asked();
  if (!asked) throw bad_input("nobody is asked anything, so there is no hint");
  const Hint hint = hint_for(sitting, *asked, control);
  return {{"text", say(hint.words)}, {"best", hint.best}, {"chances", hint.chances}};
}

}  // namespace kiansom::cli::sanliujiu
