#include "search/shuanglu/evaluator.h"

#include <algorithm>
#include <cmath>

namespace kiansom::shuanglu {
namespace {

// In pips: what the shape of `side` is worth while enemy horses are still behind it.
double shape_bonus(const Side& side, const Side& enemy) {
  constexpr double kPerBeam = 3;
  constexpr double kShareLostPerBlot = 0.3;
  const Places exposed = kAllPoints & ~points_up_to(opposite(enemy.rearmost()));
  const Places beams = side.holding(2);
  double bonus = kPerBeam * std::popcount(beams & exposed & points_up_to(9));
  for (Places blots = side.occupied() & ~beams & exposed; blots != 0; blots &= blots - 1) {
    bonus -= kShareLostPerBlot * opposite(lowest(blots));
  }
  return bonus - kPerBeam * side.horses[kBar];
}

}  // namespace

void Evaluator::evaluate_plays(const Position& position, const Throw& thrown,
                               std::span<const Play> plays, std::vector<Worth>& worths) const {
  const bool again = rules().throws_again(position.mover, thrown);
  worths.clear();
  for (const Play& play : plays) {
    worths.push_back(again ? evaluate(play.after) : evaluate(play.after.swapped()).reversed());
  }
}

std::size_t best_index(std::span<const Worth> worths) {
  return std::ranges::max_element(worths, {}, &Worth::equity) - worths.begin();
}

PlainEvaluator::PlainEvaluator(const Rules& rules) : Evaluator(rules) {
  for (const auto& [thrown, probability] : rules.dice.chances()) {
    for (const int number : numbers_of(rules, thrown)) pips_per_throw_ += probability * number;
  }
}

// In pips, with an allowance for those that each horse not yet in place will waste.
double PlainEvaluator::distance_left(const Side& side) const {
  constexpr double kWastePerHorse = 3;
  const Rules& game = rules();
  double distance = 0;
  for (int place = 1; place <= kBar; ++place) {
    const int horses = side.horses[place];
    const int wanted = game.formation.horses[place];
    if (game.goal == Goal::kFormation) {
      distance += place * (horses - wanted) + kWastePerHorse * std::max(horses - wanted, 0);
    } else if (place > kHomePoints) {
      distance += horses * (place - kHomePoints + kWastePerHorse);
    } else if (game.goal == Goal::kBearOff) {
      distance -= horses * (kHomePoints - place) / 4.0;
    }
  }
  if (game.goal != Goal::kBearOff) return distance;
  return distance + (game.horses - side.horses[kOff]) * (kWastePerHorse + 2);
}

Worth PlainEvaluator::evaluate(const Position& position) const {
  if (const auto outcome = outcome_of(rules(), position)) return Worth::of(*outcome);
  const auto& [mover, other] = position;
  const double own = distance_left(mover);
  const double theirs = distance_left(other);
  double lead = theirs - own + pips_per_throw_ / 2;
  if (rules().contact == Contact::kHit && rules().in_contact(position)) {
    // The side on roll can tidy up before it is shot at.
    lead += shape_bonus(mover, other) / 2 - shape_bonus(other, mover);
  }
  const double ahead = 1 / (1 + std::exp(-0.7 * lead / std::sqrt(own + theirs + 1)));
  const Stakes& stakes = rules().stakes;
  Worth worth{ahead, 1 - ahead};
  if (mover.turned) worth = {.win = 1, .sweep_win = ahead};
  if (other.turned) worth = {.loss = 1, .sweep_loss = 1 - ahead};
  worth.equity = worth.final_stakes(stakes) + mover.stakes - other.stakes;
  return bounds().apply(position, worth);
}

}  // namespace kiansom::shuanglu
