#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "engine/shuanglu/rules.h"

namespace kiansom::shuanglu {

inline constexpr int kMaxSteps = 4;

// One horse moved by one die.
struct Step {
  std::uint8_t from = 0;
  std::uint8_t to = 0;
  bool hit = false;
};

// What a side does with one throw. A play without steps is a throw that could not be used.
struct alignas(16) Play {
  Position after;  // the side that played is still `mover`
  std::array<Step, kMaxSteps> step_list{};
  std::uint8_t step_count = 0;

  [[nodiscard]] std::span<const Step> steps() const { return {step_list.data(), step_count}; }
};

// The numbers that a throw gives to move by, largest first, then zeros.
inline std::array<std::uint8_t, kMaxSteps> numbers_of(const Rules& rules, const Throw& thrown) {
  const auto& dice = thrown.dice;
  if (rules.doubles_move_four && thrown.alike > 1) return {dice[0], dice[0], dice[0], dice[0]};
  return {dice[0], dice[1], dice[2], 0};
}

// Starts a side that has formed on its way back, unless that forming ends the game.
void turn_back_if_formed(const Rules& rules, Side& side, const Side& rival);

// A throw being played one die at a time. It knows every rule about a single step; the rules about
// a whole play, such as using as many dice as possible, are PlayGenerator's. Copy it to branch.
class Turn {
 public:
  Turn(const Rules& rules, const Position& position, const Throw& thrown)
      : play_{position}, rules_(&rules), own_(position.mover.occupied()) {
    const Contact contact = rules.contact_in(position);
    const Places enemy = contact == Contact::kNone ? 0 : mirrored(position.other.occupied());
    const Places blocked = contact == Contact::kHit ? mirrored(position.other.holding(2)) : enemy;
    blots_ = enemy & ~blocked;
    open_ = kAllPoints & ~blocked & ~position.mover.holding(rules.point_limit);
    gate_ = static_cast<std::uint8_t>(thrown.alike < 2 ? rules.gate : 0);
    ends_shut_ = thrown.alike < 2 && rules.end_gates;
    scoring_ = rules.stakes.by_the_step();
    if (rules.goal == Goal::kFormation) find_complete_points();
    if (scoring_) award(play_.after.mover, rules.stakes_of_throw(position.mover, thrown));
    if (rules.stakes.forfeit > 0 && thrown.dice[0] >= kHighDie && position.mover.formed == 0 &&
        !all_home()) {
      head_ = position.mover.horses[kHomePoints];
    }
  }

  [[nodiscard]] const Position& position() const { return play_.after; }
  [[nodiscard]] int steps_taken() const { return play_.step_count; }
  [[nodiscard]] Places occupied() const { return own_; }
  [[nodiscard]] Places enemy_blots() const { return blots_; }
  [[nodiscard]] bool all_home() const { return (own_ & ~kHomeBoard) == 0; }
  [[nodiscard]] bool bearing_off() const {
    return all_home() && rules_->goal == Goal::kBearOff && !ends_shut_;
  }

  // The places from which `die` can move a horse.
  [[nodiscard]] Places sources(int die) const {
    Places movable = own_;
    if ((own_ & only(kBar)) != 0) {
      if (ends_shut_) return 0;
      if (rules_->entry == Entry::kHome) {
        return position().mover.horses[die] < rules_->horses / kHomePoints ? only(kBar) : 0;
      }
      movable = only(kBar);
    }
    movable &= open_ << die;
    if (gate_ != 0) movable &= ~(points_up_to(die) << gate_);
    if (complete_ != 0) {
      for (int distance = 1; distance <= die; ++distance) movable &= ~(complete_ << distance);
    }
    if (!bearing_off()) return movable;
    if (rules_->bear_off == BearOff::kAny) return own_;
    if (rules_->bear_off == BearOff::kLarger && own_ < only(die)) return std::bit_floor(own_);
    return movable | (own_ & only(die));
  }

  // Where `die` takes a horse from one of its sources().
  [[nodiscard]] int destination(int from, int die) const {
    if (rules_->entry == Entry::kHome && from == kBar) return die;
    if (rules_->bear_off == BearOff::kAny && bearing_off()) return kOff;
    return std::max(from - die, kOff);
  }

  void move(int from, int to) {
    auto& [mover, other] = play_.after;
    const bool hit = (blots_ & only(to)) != 0;
    const bool was_home = all_home();
    play_.step_list[play_.step_count++] = {static_cast<std::uint8_t>(from),
                                           static_cast<std::uint8_t>(to), hit};
    own_ ^= static_cast<Places>(--mover.horses[from] == 0) << from;
    own_ |= only(to) & kAllPoints;
    open_ |= only(from) & kAllPoints;
    open_ &= ~(static_cast<Places>(++mover.horses[to] >= rules_->point_limit) << to);
    if (hit) {
      blots_ ^= only(to);
      other.horses[opposite(to)] = 0;
      ++other.horses[kBar];
    }
    if (rules_->goal == Goal::kFormation) find_complete_points();
    if (scoring_ && all_home()) score_home_step(was_home, to);
  }

  // The steps so far as a finished play.
  void finish(Play& play) const {
    play = play_;
    if (rules_->goal == Goal::kFormation) {
      turn_back_if_formed(*rules_, play.after.mover, play.after.other);
    }
    if (rules_->shape != Shape::kNone) score_shape(play.after);
  }

 private:
  static constexpr int kHighDie = 5;  // 大彩

  void find_complete_points();
  void score_home_step(bool was_home, int to);
  void score_shape(Position& after) const;
  static void award(Side& side, int stakes);

  Play play_;
  const Rules* rules_;
  Places own_;
  Places open_ = 0;   // points that one more horse may land on
  Places blots_ = 0;  // lone enemy horses that can be hit
  // Points that, with those below, hold all that the formation wants there. Horses never move
  // backwards, so one more would make the formation impossible.
  Places complete_ = 0;
  std::uint8_t gate_ = 0;  // 0 when this throw opens it
  bool ends_shut_ = false;
  bool scoring_ = false;
  // 揭头: a side that is neither formed nor home, and throws high, forfeits if its play leaves
  // fewer horses than these on its 6-point.
  std::uint8_t head_ = 0;
};

}  // namespace kiansom::shuanglu
