// One 三六九 game as a constant object: who a throw moves, where each seat walks, and what happens
// on each cell.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/common/message.h"
#include "engine/sanliujiu/drawing.h"

namespace kiansom::sanliujiu {

inline constexpr int kMaxSeats = 10;
inline constexpr int kMaxPieces = 10;  // of all seats together
inline constexpr int kMaxHand = 20;
inline constexpr int kMaxRouteSteps = 1000;
inline constexpr int kMaxCells = 2000;
inline constexpr int kMaxTurns = 50;  // of a pin or a stop
inline constexpr int kMaxWays = 4;    // out of one fork

using CellId = std::int16_t;
inline constexpr CellId kOffBoard = -1;

// What a piece does to the rivals on the cell that it reaches.
enum class Meeting : std::uint8_t {
  kShare,
  kSendHome,
  kPin,          // they owe throws, until they have paid or all who pinned them have left
  kPinThenHome,  // as kPin, but one more throw won under the pin sends them home
  kHalt,         // they owe throws, covered or not
  kCover,        // they cannot move while covered
  kClimb,        // as kCover, but a throw won puts them on top
  kRide,         // they carry it along
  kLift,         // they leave the board until they next win a throw
  kJump,         // it goes on to the next free cell
};

// Whether it matters who lies on whom.
constexpr bool makes_piles(Meeting meeting) {
  return meeting == Meeting::kCover || meeting == Meeting::kClimb || meeting == Meeting::kRide;
}

constexpr bool counts_turns(Meeting meeting) {
  return meeting == Meeting::kPin || meeting == Meeting::kPinThenHome || meeting == Meeting::kHalt;
}

// What becomes of the debt of a piece that is caught while it still owes.
enum class SecondPin : std::uint8_t { kRenews, kKeeps, kAdds };

struct CellRule {
  Meeting meeting = Meeting::kShare;
  int pin_turns = 0;
  int stop = 0;    // throws that a piece sits out after landing here
  int stride = 1;  // cells covered by a step that begins here
  SecondPin second_pin = SecondPin::kRenews;

  // What a piece that owed `debt` owes once it is caught.
  [[nodiscard]] int debt_after_catch(int debt) const {
    const int fresh = pin_turns + (meeting == Meeting::kPinThenHome ? 1 : 0);
    if (debt == 0 || second_pin == SecondPin::kRenews) return fresh;
    return std::min(second_pin == SecondPin::kKeeps ? debt : debt + fresh, most_debt());
  }
  [[nodiscard]] int most_debt() const {
    return debt_after_catch(0) * (second_pin == SecondPin::kAdds ? 2 : 1);
  }
  [[nodiscard]] int most_owed() const {
    return meeting == Meeting::kPin || meeting == Meeting::kPinThenHome ? most_debt() : 0;
  }
  [[nodiscard]] int most_waited() const {
    return std::max(stop, meeting == Meeting::kHalt ? most_debt() : 0);
  }
  bool operator==(const CellRule&) const = default;
};

struct Cell {
  std::string name;
  CellRule rule;
  std::optional<int> title;  // of a piece that stands here when the game ends
};

enum class Fork : std::uint8_t {
  kNone,
  kEither,  // the player picks a way
  kAround,  // the first way, unless a rival stands on it: then the player picks another
};

// One place on a route. Laying a stone is a step too. Steps only lead to later steps.
struct Step {
  CellId cell = 0;
  bool on_board = true;  // false once the piece has arrived: it then meets nobody
  Fork fork = Fork::kNone;
  std::uint8_t ways = 0;
  std::uint8_t laid = 0;  // stones that have left the hand
  std::array<std::uint16_t, kMaxWays> next{};
  std::uint16_t previous = 0;
  std::uint16_t to_go = 0;  // by the shortest way

  [[nodiscard]] std::span<const std::uint16_t> onward() const { return {next.data(), ways}; }
  bool operator==(const Step&) const = default;
};

struct Seat {
  std::string name;
  std::vector<int> totals;
  std::vector<Step> route;
  int start = 0;  // the step where its pieces begin, and to which they are sent home

  [[nodiscard]] int last_step() const { return static_cast<int>(route.size()) - 1; }
};

// How a throw names the seat that moves.
enum class ThrowKind : std::uint8_t { kGroups, kOddOneOut, kGuess, kGuessInTurn };

// What a throw comes to.
struct Outcome {
  static constexpr int kNobody = -1;
  static constexpr int kEverybody = -2;

  int seat = kNobody;
  int steps = 1;

  bool operator==(const Outcome&) const = default;
};

struct GameOption {
  std::string name;
  std::string about;
};

// Another way to settle what the record leaves open. It is chosen as an option is.
struct Reading {
  std::string name;
  Message about;
  Message assumption;  // the one that it replaces
};

// What is told about a game, and has no part in play.
struct Description {
  std::string id;
  std::string name;
  std::vector<std::string> other_names;
  std::string english;
  std::string family;
  std::string region;
  std::string summary;
  std::vector<std::string> assumptions;
  std::vector<GameOption> options;
  std::vector<std::string> chosen_options;
  std::vector<Message> assumption_words;  // `assumptions`, for any language
  std::string source;
  std::string earlier;  // the option that gives the board as it was before a correction
  std::vector<Reading> readings;
  bool built_in = false;
};

struct Rules {
  Description about;
  Drawing drawing;

  ThrowKind throw_kind = ThrowKind::kGroups;
  int hand = 3;
  int modulus = 0;  // when not 0, only the total's remainder counts
  std::optional<int> rethrow_above;
  bool unclaimed_moves_all = false;
  bool steps_by_total = false;

  CellRule usual;  // on the cells of no zone
  std::vector<Cell> cells;
  std::vector<Seat> seats;
  int pieces = 1;  // for each seat
  int lay = 0;

  std::vector<std::string> ranks;  // when named, play goes on until one seat is left
  std::vector<std::string> titles;
  int forfeit_stones = 0;

  // Derived by index_outcomes. Outcome 0 moves nobody, and outcome 1 + s is the shortest move of
  // seat s. Every seat has an outcome for every length of move.
  std::vector<Outcome> outcomes;
  std::vector<int> outcome_of_total;

  bool lays_spare_stones = false;  // so laying leaves the hand full

  [[nodiscard]] int seat_count() const { return static_cast<int>(seats.size()); }
  [[nodiscard]] int piece_count() const { return seat_count() * pieces; }
  [[nodiscard]] int highest_total() const { return seat_count() * hand; }
  [[nodiscard]] int counted(int total) const { return modulus == 0 ? total : total % modulus; }
  [[nodiscard]] bool has_guesses() const {
    return throw_kind == ThrowKind::kGuess || throw_kind == ThrowKind::kGuessInTurn;
  }
  [[nodiscard]] bool has_meeting(Meeting meeting) const;
  [[nodiscard]] bool has_fork(Fork fork) const;
  [[nodiscard]] bool has_choices() const {
    return pieces > 1 || has_fork(Fork::kEither) || has_fork(Fork::kAround);
  }
  [[nodiscard]] std::optional<int> owner_of(int counted_total) const;
};

// Call this after any change to the seats' totals.
void index_outcomes(Rules& rules);

// What the seats show in one throw. An odd-one-out hand is 0 or 1.
struct Showing {
  std::array<std::uint8_t, kMaxSeats> hands{};
  std::array<std::uint8_t, kMaxSeats> guesses{};
};

// An index into `rules.outcomes`.
int judge_throw(const Rules& rules, const Showing& showing);

}  // namespace kiansom::sanliujiu
