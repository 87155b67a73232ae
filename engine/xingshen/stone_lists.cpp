#include "engine/xingshen/stone_lists.h"

#include <algorithm>

#include "engine/common/error.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/position_check.h"

namespace kiansom::xingshen {
namespace {

Position position_from(const StoneLists& lists, Side side, Phase phase) {
  return side == Side::kBlack ? Position{lists.black, lists.white, lists.covered, side, phase}
                              : Position{lists.white, lists.black, lists.covered, side, phase};
}

void check_lists_apart(const StoneLists& lists) {
  if (const Bitboard both = lists.black & lists.white; both != 0)
    throw bad_input("both Black and White have a stone on {points}", points_words(both));
  if (const Bitboard both = (lists.black | lists.white) & lists.covered; both != 0) {
    throw bad_input("a covered stone counts for nobody, so list {points} only as covered",
                    points_words(both));
  }
}

Position with_covers_lifted(const Rules& rules, StoneLists lists) {
  const Side first = rules.choices().first_slider;
  if (lists.side.value_or(first) != first) {
    throw bad_input("the covers are still on the full board, and {side} slides first",
                    side_words(first));
  }
  if (lists.white == 0) {
    throw bad_input("{side} has just placed a stone, yet has none that is live",
                    side_words(Side::kWhite));
  }
  lists.covered = 0;
  const Position position = position_from(lists, first, Phase::kSlide);
  check_possible(rules, position);
  return position;
}

std::vector<Phase> phases_to_try(const StoneLists& lists) {
  if (lists.phase) return {*lists.phase};
  if (lists.covered != 0) return {Phase::kPlace};
  const int black = count(lists.black);
  const int white = count(lists.white);
  if (black + white == kPoints) return {Phase::kRemove};
  if (black + white == kPoints - 1) return {Phase::kPlace, Phase::kRemove, Phase::kSlide};
  // Three stones against two are the start of a game, and not the end of one.
  if (white < kFewestStones && (black == white || black == white + 1)) return {Phase::kPlace};
  return {Phase::kPlace, Phase::kSlide};
}

std::vector<Side> sides_to_try(const StoneLists& lists, Phase phase) {
  if (lists.side) return {*lists.side};
  if (phase != Phase::kSlide)
    return {count(lists.black | lists.white | lists.covered) % 2 == 0 ? Side::kBlack
                                                                      : Side::kWhite};
  // The winner made the last move.
  if (count(lists.black) < kFewestStones) return {Side::kBlack};
  if (count(lists.white) < kFewestStones) return {Side::kWhite};
  return {Side::kBlack, Side::kWhite};
}

Message how_to_state(const std::vector<Position>& readings, const StoneLists& lists,
                     StatementLabels labels) {
  std::vector<std::string_view> phases;
  for (const Position& reading : readings) {
    if (phases.empty() || phases.back() != phase_name(reading.phase))
      phases.push_back(phase_name(reading.phase));
  }
  if (phases.size() == 1) {
    return clauses({phrase("add {side} with black or white", labels.side),
                    lists.phase || lists.side
                        ? Message()
                        : phrase("if placing is not over, list the covered stones too")});
  }
  return clauses({phrase("add {phase} with {names}", labels.phase, listed_with_or(phases)),
                  readings.size() > phases.size()
                      ? phrase("for sliding, also {side} with black or white", labels.side)
                      : Message()});
}

}  // namespace

std::vector<Position> readings_of(const Rules& rules, const StoneLists& lists) {
  check_lists_apart(lists);
  if (!lists.phase && lists.covered != 0 &&
      (lists.black | lists.white | lists.covered) == kAllPoints) {
    return {with_covers_lifted(rules, lists)};
  }
  std::vector<Position> readings;
  std::vector<Message> faults;
  for (const Phase phase : phases_to_try(lists)) {
    for (const Side side : sides_to_try(lists, phase)) {
      try {
        check_possible(rules, position_from(lists, side, phase));
        readings.push_back(position_from(lists, side, phase));
      } catch (const InputError& error) {
        faults.push_back(error.message());
      }
    }
  }
  if (!readings.empty()) return readings;
  if (faults.front() == faults.back()) throw InputError(faults.front());
  throw bad_input("it cannot be placing ({one}), nor sliding ({other})", faults.front(),
                  faults.back());
}

Message ring_words(int ring) {
  return std::array{phrase("the outer ring"), phrase("the middle ring"), phrase("the inner ring")}
      .at(ring);
}

Message reading_words(const Position& position) {
  const Message side = side_words(position.side);
  if (position.phase == Phase::kPlace) return phrase("{side} to place", side);
  return position.phase == Phase::kRemove ? phrase("{side} to remove", side)
                                          : phrase("{side} to slide", side);
}

Position only_reading(const Rules& rules, const StoneLists& lists, StatementLabels labels) {
  const std::vector<Position> readings = readings_of(rules, lists);
  if (readings.size() == 1) return readings.front();
  std::vector<Message> turns(readings.size());
  std::ranges::transform(readings, turns.begin(), reading_words);
  throw bad_input("these stones have several readings ({readings}); {remedy}", listed(turns),
                  how_to_state(readings, lists, labels));
}

}  // namespace kiansom::xingshen
