#include "engine/xingshen/position_check.h"

#include "engine/common/error.h"
#include "engine/xingshen/narration.h"

namespace kiansom::xingshen {
namespace {

void check_placing(const Position& position) {
  const int placed = kPoints - count(position.empty());
  if (placed == kPoints) throw bad_input("the board is full, so the phase cannot be place");
  const Side due = placed % 2 == 0 ? Side::kBlack : Side::kWhite;
  if (position.side != due) {
    throw bad_input("{count} points are filled and Black starts, so it is {side}'s turn", placed,
                    side_words(due));
  }
  for (const Side side : {Side::kBlack, Side::kWhite}) {
    const int turns = kStonesPerSide - position.in_hand(side);
    if (count(position.stones(side)) > turns) {
      const int stones = count(position.stones(side));
      throw InputError(counted(
          stones,
          "{side} has {stones} stone, but has placed only {turns} of the {placed} on the board",
          "{side} has {stones} stones, but has placed only {turns} of the {placed} on the board",
          side_words(side), stones, turns, placed));
    }
  }
  if (placed > 0 && position.enemy == 0) {
    throw bad_input("{side} has just placed a stone, yet has none that is live",
                    side_words(other(position.side)));
  }
  if (position.covered != 0 && placed < 3) {
    throw bad_input("{points} is covered, but a capture needs three stones on the board",
                    points_words(position.covered));
  }
}

void check_removing(const Rules& rules, const Position& position) {
  if (position.side == Side::kWhite && rules.choices().full_board != FullBoard::kEachRemoves) {
    throw bad_input("under the {rules} rules nobody removes a stone from the full board",
                    rules_words(rules));
  }
  const int white_due = position.side == Side::kBlack ? kStonesPerSide : kStonesPerSide - 1;
  if (count(position.stones(Side::kBlack)) != kStonesPerSide ||
      count(position.stones(Side::kWhite)) != white_due) {
    throw bad_input("when {side} is to remove there are 12 black stones and {count} white ones",
                    side_words(position.side), white_due);
  }
}

}  // namespace

void check_possible(const Rules& rules, const Position& position) {
  for (const Side side : {Side::kBlack, Side::kWhite}) {
    if (count(position.stones(side)) > kStonesPerSide) {
      throw bad_input("{side} has {stones} stones, and a side owns only 12", side_words(side),
                      count(position.stones(side)));
    }
  }
  if (position.phase != Phase::kPlace && position.covered != 0) {
    throw bad_input("covers are lifted when placing ends, yet there is one on {points}",
                    points_words(position.covered));
  }
  if (position.phase == Phase::kPlace) check_placing(position);
  if (position.phase == Phase::kRemove) check_removing(rules, position);
  if (position.phase == Phase::kSlide && position.empty() == 0) {
    throw bad_input("nobody slides on a full board; its phase is remove");
  }
  if (position.own_material() < kFewestStones && position.enemy_material() < kFewestStones) {
    throw bad_input("both sides have fewer than three stones; the game ends when one has");
  }
}

}  // namespace kiansom::xingshen
