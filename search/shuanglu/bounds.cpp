#include "search/shuanglu/bounds.h"

#include <algorithm>

#include "engine/shuanglu/turn.h"

namespace kiansom::shuanglu {
namespace {

constexpr int kEndlessTurns = 1'000'000;

int divided_up(int amount, int part) { return (std::max(amount, 0) + part - 1) / part; }

}  // namespace

Margin widest_margin(const Rules& rules, const Position& position) {
  if (rules.goal == Goal::kFormation) return Margin::kSweep;
  const Margin margin = margin_of(rules, position.other);
  const bool may_be_trapped = rules.contact == Contact::kHit && rules.in_contact(position) &&
                              position.other.horses[kOff] == 0;
  return margin == Margin::kSweep && may_be_trapped ? Margin::kTrapped : margin;
}

Worth with_nested_chances(Worth worth) {
  worth.win = std::clamp(worth.win, 0.0, 1.0);
  worth.loss = std::clamp(worth.loss, 0.0, 1.0);
  worth.sweep_win = std::clamp(worth.sweep_win, 0.0, worth.win);
  worth.sweep_loss = std::clamp(worth.sweep_loss, 0.0, worth.loss);
  worth.trapped_win = std::clamp(worth.trapped_win, 0.0, worth.sweep_win);
  worth.trapped_loss = std::clamp(worth.trapped_loss, 0.0, worth.sweep_loss);
  return worth;
}

Bounds::Bounds(const Rules& rules) : rules_(&rules) {
  int least_face = kMaxFace;
  int most_face = 1;
  bool has_pairs = false;
  for (const Throw& thrown : rules.dice.outcomes()) {
    least_face = std::min<int>(least_face, thrown.dice[thrown.count - 1]);
    most_face = std::max<int>(most_face, thrown.dice[0]);
    has_pairs |= thrown.alike > 1;
  }
  most_dice_ = rules.doubles_move_four ? kMaxSteps : rules.dice.count();
  throws_again_ = has_pairs && rules.extra_throw != ExtraThrow::kNever;
  const bool bears_off = rules.goal == Goal::kBearOff;
  const bool exact = rules.bear_off == BearOff::kExact || rules.bear_off == BearOff::kSum;
  const bool any_die_serves = rules.goal == Goal::kHome || (bears_off && !exact);
  const bool gated = rules.gate > 0 || rules.end_gates;
  always_moves_ = any_die_serves && !gated;
  may_get_stuck_ = (!any_die_serves && least_face > 1) || (gated && !has_pairs);

  const int last_trap = opposite(kHomePoints);
  for (int place = 1; place <= kBar; ++place) {
    const auto dice_to = [&](int point, int face) { return divided_up(place - point, face); };
    dice_needed_[place] = {
        .fewest = {dice_to(kHomePoints, most_face) + (bears_off ? 1 : 0),
                   dice_to(kHomePoints, most_face), dice_to(last_trap - 1, most_face)},
        .most = {dice_to(bears_off ? kOff : kHomePoints, least_face), dice_to(1, least_face),
                 dice_to(last_trap - 1, least_face)}};
  }
}

// In a race, with the best dice and with the worst.
Bounds::Need Bounds::turns_needed(const Side& side) const {
  const Places occupied = side.occupied();
  Need need{.fewest = {0, 1, 0}, .most = {0, 1, 0}};  // the die that bears off the first horse
  for (Places left = occupied; left != 0; left &= left - 1) {
    const int place = lowest(left);
    for (std::size_t margin = 0; margin < need.most.size(); ++margin) {
      need.fewest[margin] += side.horses[place] * dice_needed_[place].fewest[margin];
      need.most[margin] += side.horses[place] * dice_needed_[place].most[margin];
    }
  }
  if (side.all_home() && occupied == points_up_to(side.rearmost())) need.most[1] = 1;  // no gap
  const bool bounded = always_moves_ && rules_->horses - side.horses[kOff] <= rules_->point_limit;
  for (int& count : need.fewest) count = throws_again_ ? 1 : divided_up(count, most_dice_);
  for (int& count : need.most) {
    count = bounded ? divided_up(count, rules_->dice.count()) : kEndlessTurns;
  }
  return need;
}

// For the side on roll, and for the other.
std::array<Bounds::Reach, 2> Bounds::reaches(const Position& position) const {
  const Rules& rules = *rules_;
  const auto at_best = [&](const Position& seen) {
    return Reach{0, seen.other.turned ? 0 : 1 + static_cast<int>(widest_margin(rules, seen))};
  };
  std::array reach = {at_best(position), at_best(position.swapped())};
  const bool entering = position.mover.horses[kBar] + position.other.horses[kBar] > 0;
  if (!always_moves_ || entering || rules.in_contact(position)) return reach;

  const std::array turns = {turns_needed(position.mover), turns_needed(position.other)};
  // Where stakes are won along the way, a side may have better things to do than to hurry.
  const int margins = rules.stakes.along_the_way() ? 1 : 3;
  for (const int side : {0, 1}) {
    const Need& winner = turns[side];
    const Need& loser = turns[1 - side];
    const int start = side == 0 ? 1 : 0;
    for (int margin = 0; margin < std::min(margins, reach[side].possible); ++margin) {
      if (winner.most[0] < loser.fewest[margin] + start) reach[side].sure = margin + 1;
      if (winner.fewest[0] >= loser.most[margin] + start) reach[side].possible = margin;
    }
  }
  return reach;
}

Worth Bounds::apply(const Position& position, const Worth& estimate) const {
  const Rules& rules = *rules_;
  const bool walls = rules.contact == Contact::kBlock || rules.goal == Goal::kFormation;
  const bool may_be_void = may_get_stuck_ || (walls && rules.in_contact(position));
  const bool both_wait = position.mover.horses[kBar] > 0 && position.other.horses[kBar] > 0;
  if ((may_be_void || both_wait) && is_blocked(rules, position)) return {};

  const std::array<Reach, 2> reach = reaches(position);
  const auto bounded = [&](int side, int margin, double chance) {
    constexpr double kLeast = 1e-12;  // so that the wins never add up to nothing
    if (margin >= reach[side].possible) return 0.0;
    return margin < reach[side].sure ? 1.0 : std::max(chance, margin == 0 ? kLeast : 0);
  };
  Worth worth{.win = bounded(0, 0, estimate.win),
              .loss = bounded(1, 0, estimate.loss),
              .sweep_win = bounded(0, 1, estimate.sweep_win),
              .sweep_loss = bounded(1, 1, estimate.sweep_loss),
              .trapped_win = bounded(0, 2, estimate.trapped_win),
              .trapped_loss = bounded(1, 2, estimate.trapped_loss)};
  if (const double decided = worth.win + worth.loss; decided > 1 || !may_be_void) {
    worth.win /= decided;
    worth.loss /= decided;
  }
  worth = with_nested_chances(worth);
  worth.equity = worth.final_stakes(rules.stakes);
  if (rules.stakes.along_the_way()) {
    worth.equity += estimate.equity - estimate.final_stakes(rules.stakes);
  }
  return worth;
}

}  // namespace kiansom::shuanglu
