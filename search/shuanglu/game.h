// Playing one game to its end.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/shuanglu/outcome.h"
#include "search/shuanglu/player.h"

namespace kiansom::shuanglu {

// Looking for a deadlock costs more than a throw, so it waits for this many that move nothing.
inline constexpr int kIdleThrowsBeforeCheck = 6;

struct Start {
  Position position;
  bool opening = false;        // the first throw is a game's first, which some games restrict
  std::optional<Dice> thrown;  // the first throw has been made: these dice show nothing else

  static Start of_game(const Rules& rules) { return {rules.start(), true}; }
  static Start after(const Position& position, const std::optional<Throw>& first) {
    return first ? Start{position, false, Dice(std::vector{*first})} : Start{position};
  }
  [[nodiscard]] std::optional<Throw> first_throw() const {
    return thrown ? std::optional(thrown->outcomes().front()) : std::nullopt;
  }
  [[nodiscard]] const Dice& first_dice(const Rules& rules) const {
    if (thrown) return *thrown;
    return opening ? rules.opening_dice : rules.dice;
  }
};

// A game's chance. Each seat has its own dice, so when two games are played with the same Luck a
// seat gets the same throws in both, whatever extra throws the other earns.
struct Luck {
  std::array<Random, 2> dice;
  Random choices;

  Luck(std::uint64_t seed, std::uint64_t game)
      : dice{Random(seed, 3 * game), Random(seed, 3 * game + 1)}, choices(seed, 3 * game + 2) {}
};

inline const Throw& draw(const Dice& dice, Random& random) {
  return dice.outcomes()[random.below(static_cast<int>(dice.outcomes().size()))];
}

// A throw about to be played. Seat 0 is the side on roll at the start.
struct Moment {
  const Position& position;
  const Dice& dice;
  const Throw& thrown;
  int seat;
};

struct GameEnd {
  Outcome outcome;  // for seat 0; void when the game was blocked or cut short
  int throws = 0;
  bool cut_short = false;  // it reached the limit on throws
  Position position;       // the last one
  int seat = 0;            // on roll in it
};

// `choose(const Moment&)` returns the play.
template <typename Choose>
GameEnd play_game(const Rules& rules, const Start& start, Luck& luck, Choose&& choose,
                  int max_throws = kMaxThrows) {
  GameEnd end{.position = start.position};
  Position& position = end.position;
  const Dice* dice = &start.first_dice(rules);
  bool over = outcome_of(rules, position).has_value();
  int idle_throws = 0;
  while (!over && end.throws < max_throws) {
    const Throw& thrown = draw(*dice, luck.dice[end.seat]);
    const Play play = choose(Moment{position, *dice, thrown, end.seat});
    ++end.throws;
    dice = &rules.dice;
    over = reached_goal(rules, play.after.mover);
    if (rules.throws_again(position.mover, thrown)) {
      position = play.after;
    } else {
      position = play.after.swapped();
      end.seat ^= 1;
    }
    idle_throws = play.step_count == 0 ? idle_throws + 1 : 0;
    if (idle_throws == kIdleThrowsBeforeCheck && is_blocked(rules, position)) {
      end.throws -= idle_throws;
      return end;
    }
  }
  end.cut_short = !over;
  const Outcome outcome = outcome_of(rules, position).value_or(Outcome{});
  end.outcome = end.seat == 0 ? outcome : outcome.reversed();
  return end;
}

inline GameEnd play_game(const Rules& rules, const Start& start, Luck& luck, Player& first,
                         Player& second) {
  return play_game(rules, start, luck, [&](const Moment& moment) {
    return (moment.seat == 0 ? first : second).choose(moment.position, moment.thrown, luck.choices);
  });
}

}  // namespace kiansom::shuanglu
