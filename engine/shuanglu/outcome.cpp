#include "engine/shuanglu/outcome.h"

#include <algorithm>

#include "engine/shuanglu/turn.h"

namespace kiansom::shuanglu {
namespace {

// The result for `finisher`, which has reached its goal.
Outcome outcome_for(const Rules& rules, const Side& finisher, const Side& rival) {
  if (rules.goal == Goal::kFormation) {
    // A first forming turns a side back at once, so this is the game's second.
    if (finisher.turned) return {1, Margin::kSweep, rules.stakes.sweep, 0};
    return {-1, Margin::kPlain, 0, rules.stakes.win};
  }
  const Margin margin = margin_of(rules, rival);
  return {1, margin, finisher.stakes + stakes_for(rules.stakes, margin), rival.stakes};
}

bool can_ever_move(const Rules& rules, const Position& position) {
  return std::ranges::any_of(rules.dice.chances(), [&](const Chance& chance) {
    const Turn turn(rules, position, chance.thrown);
    return std::ranges::any_of(chance.thrown.dice,
                               [&](int die) { return die != 0 && turn.sources(die) != 0; });
  });
}

}  // namespace

Margin margin_of(const Rules& rules, const Side& loser) {
  if (rules.goal != Goal::kBearOff) return Margin::kPlain;
  if (loser.horses[kOff] > 0) {
    return rules.stakes.sweep_unformed && loser.formed == 0 ? Margin::kSweep : Margin::kPlain;
  }
  return loser.rearmost() >= opposite(kHomePoints) ? Margin::kTrapped : Margin::kSweep;
}

int stakes_for(const Stakes& stakes, Margin margin) {
  if (margin == Margin::kPlain) return stakes.win;
  return margin == Margin::kSweep ? stakes.sweep : stakes.trapped;
}

std::optional<Outcome> outcome_of(const Rules& rules, const Position& position) {
  if (reached_goal(rules, position.mover)) {
    return outcome_for(rules, position.mover, position.other);
  }
  if (reached_goal(rules, position.other)) {
    return outcome_for(rules, position.other, position.mover).reversed();
  }
  return std::nullopt;
}

bool is_blocked(const Rules& rules, const Position& position) {
  return !can_ever_move(rules, position.swapped()) && !can_ever_move(rules, position);
}

}  // namespace kiansom::shuanglu
