#pragma once

#include "engine/xingshen/moves.h"
#include "search/xingshen/tables/tablebase.h"

namespace kiansom::test {

inline xingshen::Value plain_minimax(const xingshen::Tablebase& tables,
                                     const xingshen::Position& position) {
  using xingshen::Value;
  if (const std::optional<Value> value = tables.value(position)) return *value;
  Value best = Value::kLoss;
  for (const xingshen::Move move : legal_moves(tables.rules(), position)) {
    const xingshen::Position next = play(tables.rules(), position, move);
    best = std::max(best, seen_from(position, next, plain_minimax(tables, next)));
    if (best == Value::kWin) break;
  }
  return best;
}

}  // namespace kiansom::test
