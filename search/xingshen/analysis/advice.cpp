#include "search/xingshen/analysis/advice.h"

#include <algorithm>
#include <utility>

#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"

namespace kiansom::xingshen {
namespace {

// What `side` could capture if it were its turn.
std::vector<Threat> threats_of(const Rules& rules, Position position, Side side) {
  if (position.side != side) {
    if (position.phase == Phase::kPlace && position.in_hand(side) == 0) return {};
    std::swap(position.own, position.enemy);
  }
  std::vector<Threat> threats;
  Bitboard seen = 0;
  MoveGenerator(rules, position).for_each_capturing_step([&](Move step) {
    if (contains(std::exchange(seen, seen | bit(step.to())), step.to())) return;
    threats.push_back({calls_of(rules, position, step).front().kind, step.to()});
  });
  return threats;
}

std::vector<Threat> without(std::vector<Threat> threats, const std::vector<Threat>& others) {
  std::erase_if(threats, [&](const Threat& threat) {
    return std::ranges::find(others, threat.point, &Threat::point) != others.end();
  });
  return threats;
}

Message threats_words(const std::vector<Threat>& threats) {
  std::vector<Message> parts;
  parts.reserve(threats.size());
  for (const auto& [kind, point] : threats) {
    parts.push_back(phrase("{call} at {point}", call_words(kind), kPointNames[point]));
  }
  return listed_with_and(parts);
}

Message balance_words(int gained, std::size_t plies) {
  return gained > 0 ? counted(gained, "{stones} stone gained after {plies} plies",
                              "{stones} stones gained after {plies} plies", gained, plies)
                    : counted(-gained, "{stones} stone lost after {plies} plies",
                              "{stones} stones lost after {plies} plies", -gained, plies);
}

int stones_gained(const Rules& rules, Position position, const std::vector<Move>& line) {
  const Side mover = position.side;
  int gained = 0;
  for (const Move move : line) {
    gained += (position.side == mover ? 1 : -1) * count(move.taken());
    position = play(rules, position, move);
  }
  return gained;
}

}  // namespace

Reasons reasons_for(const Game& game, const Variation& line) {
  const Rules& rules = game.rules();
  const Position& position = game.position();
  const Position next = play(rules, position, line.move());
  Reasons reasons{.takes = calls_of(rules, position, line.move()),
                  .stones_gained = stones_gained(rules, position, line.pv)};
  if (final_value(rules, next)) return reasons;
  const Side mover = position.side;
  reasons.stops =
      without(threats_of(rules, position, other(mover)), threats_of(rules, next, other(mover)));
  reasons.threatens = without(threats_of(rules, next, mover), threats_of(rules, position, mover));
  if (line.pv.size() > 1 && next.side != mover) reasons.allows = calls_of(rules, next, line.pv[1]);
  return reasons;
}

Message explanation(const Game& game, const Variation& line) {
  const Rules& rules = game.rules();
  const Position next = play(rules, game.position(), line.move());
  const Reasons reasons = reasons_for(game, line);
  std::vector<Message> parts;
  if (line.move().taken() != 0)
    parts.push_back(captures_words(rules, game.position(), line.move()));
  if (!reasons.stops.empty())
    parts.push_back(phrase("stops {threats}", threats_words(reasons.stops)));
  if (!reasons.threatens.empty())
    parts.push_back(phrase("threatens {threats}", threats_words(reasons.threatens)));
  if (!reasons.allows.empty()) {
    parts.push_back(phrase("allows {move} ({captures})", move_text(line.pv[1]),
                           captures_words(rules, next, line.pv[1])));
  } else if (parts.empty() && line.pv.size() > 1) {
    parts.push_back(next.side == game.position().side
                        ? phrase("followed by {move}", move_text(line.pv[1]))
                        : phrase("best met by {move}", move_text(line.pv[1])));
  }

  const std::vector<Move> told(line.pv.begin(), line.pv.begin() + (reasons.allows.empty() ? 1 : 2));
  if (final_value(rules, next)) {
    parts.push_back(phrase("ends the game"));
  } else if (const int gained = reasons.stones_gained;
             gained != 0 && gained != stones_gained(rules, game.position(), told)) {
    parts.push_back(balance_words(gained, line.pv.size()));
  }
  return parts.empty() ? phrase("takes and threatens nothing") : clauses(parts);
}

std::string explain(const Game& game, const Variation& line) {
  return explanation(game, line).english();
}

}  // namespace kiansom::xingshen
