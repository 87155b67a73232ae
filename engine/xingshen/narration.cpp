#include "engine/xingshen/narration.h"

#include <algorithm>

#include "engine/xingshen/notation.h"
#include "engine/xingshen/record.h"
#include "engine/xingshen/stone_lists.h"

namespace kiansom::xingshen {

std::string_view call_name(CallKind kind) {
  constexpr std::array kNames = {"som", "taⁿ", "thoa", "kòng"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string_view call_character(CallKind kind) {
  constexpr std::array kCharacters = {translatable("參"), translatable("擔"), translatable("拖"),
                                      translatable("摃")};
  return kCharacters.at(static_cast<std::size_t>(kind));
}

std::vector<Call> calls_of(const Rules& rules, const Position& position, Move move) {
  if (move.to() == kNoPoint || move.is_uncalled()) return {};
  const Bitboard own = position.own & ~bit(move.from());
  std::vector<Call> calls;
  Bitboard som_lines = 0;
  for (const Line& line : kLines) {
    const Bitboard points = points_of(line);
    if (!contains(points, move.to())) continue;
    const auto [taken, soms] = rules.captures(own & points, position.enemy & points, move.to());
    if (soms > 0) som_lines |= points;
    if (taken == 0) continue;
    const CallKind pair_kind = line[1] == move.to() ? CallKind::kTan : CallKind::kThoa;
    calls.push_back({count(taken) == 1 ? CallKind::kKong : pair_kind, points, taken});
  }
  if (som_lines != 0) calls.push_back({CallKind::kSom, som_lines, move.victims()});
  return calls;
}

Message side_words(Side side) {
  return side == Side::kBlack ? term("xingshen", "Black") : term("xingshen", "White");
}

Message value_words(Value value) {
  if (value == Value::kDraw) return term("value", "draw");
  return value == Value::kWin ? term("value", "win") : term("value", "loss");
}

Message call_words(CallKind kind) {
  const std::array words = {term("call", "som"), term("call", "taⁿ"), term("call", "thoa"),
                            term("call", "kòng")};
  return words.at(static_cast<std::size_t>(kind));
}

Message points_words(Bitboard points) {
  std::vector<std::string_view> names = point_names(points);
  if (names.empty()) return {};
  const Message last = verbatim(names.back());
  names.pop_back();
  return listed_with_and({listed(names), last});
}

Message rules_words(const Rules& rules) {
  if (!is_builtin(rules)) return verbatim(rules.name());
  return words_for(rules.name(), {term("rules", "standard"), term("rules", "advanced"),
                                  term("rules", "expert"), term("rules", "kiansam"),
                                  term("rules", "literal"), term("rules", "da-san-qi")});
}

Message captures_words(const Rules& rules, const Position& position, Move move) {
  std::vector<Message> parts;
  const Bitboard removed = move.to() == kNoPoint ? move.victims() : bit(move.cleared());
  if (removed != 0) parts.push_back(phrase("removes {points}", points_words(removed)));
  for (const auto& [kind, line, taken] : calls_of(rules, position, move)) {
    parts.push_back(taken == 0
                        ? phrase("{call} takes nothing", call_words(kind))
                        : phrase("{call} takes {points}", call_words(kind), points_words(taken)));
  }
  if (move.is_uncalled()) parts.push_back(phrase("not called, so it takes nothing"));
  return linked_by("{clauses}, {clause}", parts);
}

Message narration(const Rules& rules, const Position& position, Move move) {
  const Message side = side_words(position.side);
  if (move.to() == kNoPoint) {
    return move.victims() == 0
               ? phrase("{side} passes", side)
               : phrase("{side} removes {points}", side, points_words(move.victims()));
  }
  const std::string_view to = kPointNames[move.to()];
  const Message step = move.from() == kNoPoint ? phrase("{side} places {point}", side, to)
                                               : phrase("{side} slides {from}-{to}", side,
                                                        kPointNames[move.from()], to);
  const Message captures = captures_words(rules, position, move);
  return captures.empty() ? step : phrase("{move}: {captures}", step, captures);
}

Message result_words(const Result& result) {
  const Message verdict = result.winner
                              ? term("xingshen", "{side} wins", side_words(*result.winner))
                              : term("xingshen", "Drawn");
  const Message loser = side_words(other(result.winner.value_or(Side::kBlack)));
  switch (result.ending) {
    case Ending::kTooFewStones:
      return phrase("{result}: {loser} has fewer than three stones", verdict, loser);
    case Ending::kBlocked: return phrase("{result}: {loser} cannot move", verdict, loser);
    case Ending::kFullBoard: return phrase("{result}: the board filled with no capture", verdict);
    case Ending::kRepetition: return phrase("{result} by repetition", verdict);
    case Ending::kQuietPlies: return phrase("{result}: too many slides with no capture", verdict);
  }
  return {};
}

Message turn_words(const Game& game) {
  if (const std::optional<Result> result = game.result()) return result_words(*result);
  return reading_words(game.position());
}

Message words_for(std::string_view name, std::initializer_list<Message> known) {
  const auto* found = std::ranges::find(known, name, &Message::english);
  return found == known.end() ? verbatim(name) : *found;
}

std::string captures_text(const Rules& rules, const Position& position, Move move) {
  return captures_words(rules, position, move).english();
}

std::string narrate(const Rules& rules, const Position& position, Move move) {
  return narration(rules, position, move).english();
}

}  // namespace kiansom::xingshen
