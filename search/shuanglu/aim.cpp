#include "search/shuanglu/aim.h"

#include <algorithm>
#include <cmath>

namespace kiansom::shuanglu {
namespace {

// The winner of a game tends to take the stakes along the way too: so many more, net, than if it
// had lost.
constexpr double kWinnersLead = 1;

struct Prize {
  int stakes;
  double chance;
};

// The ways in which a side wins.
std::array<Prize, 3> prizes(const Stakes& stakes, const Worth& worth) {
  return {{{stakes.win, worth.win - worth.sweep_win},
           {stakes.sweep, worth.sweep_win - worth.trapped_win},
           {stakes.trapped, worth.trapped_win}}};
}

// For either side of a game that is not void, before the lot decides who starts.
std::array<Prize, 3> prizes_of_a_new_game(const Evaluator& evaluator) {
  const Rules& rules = evaluator.rules();
  Worth both = evaluator.evaluate(rules.start());
  both.add(both.reversed(), 1);
  if (both.win == 0) both.win = 1;
  return prizes(rules.stakes, both.divided_by(2 * both.win));
}

}  // namespace

Aim::Aim(const Evaluator& evaluator, const std::optional<MatchState>& match)
    : match_(match), stakes_(evaluator.rules().stakes) {
  if (!match) return;
  trailer_ = match->score[0] <= match->score[1] ? 0 : 1;
  trailing_ = trailer_ == 0 ? *match : match->reversed();
  const int target = trailing_.target;
  const std::array<Prize, 3> ways = prizes_of_a_new_game(evaluator);
  chances_.resize(static_cast<std::size_t>(target) * target);
  for (int own = target - 1; own >= trailing_.score[0]; --own) {
    for (int other = target - 1; other >= trailing_.score[1]; --other) {
      for (const auto& [stakes, chance] : ways) {
        chances_[own * target + other] +=
            chance * (chance_at(own + stakes, other) + chance_at(own, other + stakes));
      }
    }
  }
  const double won = chance_after(stakes_.win, 0);
  const double lost = chance_after(0, stakes_.win);
  middle_ = (won + lost) / 2;
  if (won > lost) chance_per_stake_ = (won - middle_) / stakes_.win;
}

double Aim::chance_at(int trailer, int leader) const {
  const int target = trailing_.target;
  if (std::max(trailer, leader) < target) return chances_[trailer * target + leader];
  return (1 + match_result(target, trailer, leader)) / 2.0;
}

double Aim::chance_after(int won, int lost) const {
  return chance_at(trailing_.score[0] + trailing_.cube * won,
                   trailing_.score[1] + trailing_.cube * lost);
}

double Aim::equity_of(double chance, int seat) const {
  return (seat == trailer_ ? chance - middle_ : middle_ - chance) / chance_per_stake_;
}

Worth Aim::priced(const Worth& worth, const Position& position, int seat) const {
  if (!match_) return worth;
  const bool trails = seat == trailer_;
  const Worth own = trails ? worth : worth.reversed();
  const int won = (trails ? position.mover : position.other).stakes;
  const int lost = (trails ? position.other : position.mover).stakes;
  // Of the stakes still to be won along the way only the mean is known. It is shared between the
  // two nearest whole numbers.
  const bool along = stakes_.along_the_way();
  const double to_come = own.equity - own.final_stakes(stakes_) - (won - lost);
  const auto ending = [&](int more_won, int more_lost) {
    if (!along) return chance_after(more_won, more_lost);
    const double mean = to_come + kWinnersLead * (more_won > 0 ? own.loss : -own.win);
    const auto with = [&](int net) {
      return chance_after(won + more_won + std::max(net, 0), lost + more_lost + std::max(-net, 0));
    };
    const auto below = static_cast<int>(std::floor(mean));
    return std::lerp(with(below), with(below + 1), mean - below);
  };
  double chance = (1 - own.win - own.loss) * chance_after(0, 0);
  for (const Prize& prize : prizes(stakes_, own)) chance += prize.chance * ending(prize.stakes, 0);
  for (const Prize& prize : prizes(stakes_, own.reversed())) {
    chance += prize.chance * ending(0, prize.stakes);
  }
  Worth result = worth;
  result.equity = equity_of(chance, seat);
  return result;
}

Worth Aim::of(const Outcome& outcome, int seat) const {
  Worth worth = Worth::of(outcome);
  if (!match_) return worth;
  const Outcome own = seat == trailer_ ? outcome : outcome.reversed();
  worth.equity = equity_of(chance_after(own.stakes_won, own.stakes_lost), seat);
  return worth;
}

double Aim::match_chance(double equity) const {
  const double gain = equity * chance_per_stake_;
  return std::clamp(trailer_ == 0 ? middle_ + gain : 1 - middle_ + gain, 0.0, 1.0);
}

}  // namespace kiansom::shuanglu
