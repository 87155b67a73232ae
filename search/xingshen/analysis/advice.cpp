#include "search/xingshen/analysis/advice.h"

#include "engine/xingshen/moves.h"

namespace kiansom::xingshen {
namespace {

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
  reasons.stops = threats_ended(rules, position, line.move(), other(position.side));
  reasons.threatens = threats_made(rules, position, line.move());
  if (line.pv.size() > 1 && next.side != position.side)
    reasons.allows = calls_of(rules, next, line.pv[1]);
  return reasons;
}

Message reasons_words(const Game& game, const Variation& line) {
  const Rules& rules = game.rules();
  std::vector<Message> parts;
  for (Idea& idea : ideas_of(rules, game.position(), line)) parts.push_back(std::move(idea.words));
  if (final_value(rules, play(rules, game.position(), line.move())))
    parts.push_back(phrase("ends the game"));
  return clauses(parts);
}

Message explanation(const Game& game, const Variation& line) {
  Message words = reasons_words(game, line);
  if (!words.empty()) return words;
  return line.proven == Value::kWin ? phrase("a quiet move that keeps the win")
                                    : phrase("a quiet move");
}

std::string explain(const Game& game, const Variation& line) {
  return explanation(game, line).english();
}

}  // namespace kiansom::xingshen
