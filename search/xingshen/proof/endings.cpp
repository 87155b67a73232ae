#include "search/xingshen/proof/endings.h"

namespace kiansom::xingshen {
namespace {

Value value_after_placing(const Tablebase& tables, const Position& position) {
  if (position.phase == Phase::kSlide || final_value(tables.rules(), position))
    return tables.required_value(position);
  Value best = Value::kLoss;
  for (const Point victim : PointsOf(tables.rules().exposed(position.enemy))) {
    const Position next = play(tables.rules(), position, Move::pass().choosing(victim));
    best = std::max(best, seen_from(position, next, value_after_placing(tables, next)));
    if (best == Value::kWin) break;
  }
  return best;
}

}  // namespace

Value ending_value(const Tablebase& tables, Bitboard black, Bitboard white) {
  if ((black | white) == kAllPoints)
    return value_after_placing(tables, {black, white, 0, Side::kBlack, Phase::kRemove});
  if (tables.rules().choices().first_slider == Side::kBlack)
    return tables.required_value({black, white, 0, Side::kBlack, Phase::kSlide});
  return -tables.required_value({white, black, 0, Side::kWhite, Phase::kSlide});
}

std::uint64_t stones_that_always_win(const Tablebase& tables, Side side) {
  const auto always_wins = [&](int stones, int enemies) {
    if (enemies < kFewestStones) return true;
    if (!tables.has_layer(stones + enemies) || stones + enemies == kPoints) return false;
    const bool slides_first = side == tables.rules().choices().first_slider;
    // The map answers without opening every table.
    if (const ValueMap* map = tables.value_map()) {
      return slides_first ? map->uniform_value(stones, enemies) == Value::kWin
                          : map->uniform_value(enemies, stones) == Value::kLoss;
    }
    const LayerSummary& summary = tables.summary(stones + enemies);
    return (slides_first ? summary[stones].wins : summary[enemies].losses) ==
           slice_size(stones, enemies);
  };
  std::uint64_t digits = 0;
  for (int enemies = kStonesPerSide; enemies >= 0; --enemies) {
    int enough = kStonesPerSide + 1;
    while (enough > kFewestStones && always_wins(enough - 1, enemies)) --enough;
    digits = digits << 4 | enough;
  }
  return digits;
}

}  // namespace kiansom::xingshen
