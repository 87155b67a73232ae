#include "engine/shuanglu/rules.h"

#include <xxhash.h>

namespace kiansom::shuanglu {

std::uint64_t Rules::fingerprint() const {
  std::vector<std::uint8_t> bytes(layout.horses.begin(), layout.horses.end());
  const auto add = [&](auto... values) {
    (bytes.push_back(static_cast<std::uint8_t>(values)), ...);
  };
  add(point_limit, contact, entry, gate, doubles_move_four, extra_throw, goal, bear_off);
  add(stakes.win, stakes.sweep, stakes.trapped);
  add(stakes.first_home, stakes.even_home, stakes.first_off, stakes.triple);
  for (const Throw& thrown : dice.outcomes()) add(thrown.dice[0], thrown.dice[1], thrown.dice[2]);
  // Only where they are used, since weights files hold the fingerprints of games without them.
  if (shape != Shape::kNone || end_gates || stakes.triple_always) {
    add(shape, end_gates, stakes.triple_always, stakes.forming, stakes.forfeit);
    add(stakes.sweep_unformed);
  }
  return XXH64(bytes.data(), bytes.size(), 0);
}

std::uint64_t Rules::full_fingerprint(int match_length) const {
  const std::array<std::uint64_t, 4> parts = {fingerprint(), opening_dice.outcomes().size(),
                                              larger_first ? 1U : 0U,
                                              static_cast<std::uint64_t>(match_length)};
  return XXH64(parts.data(), sizeof parts, 0);
}

}  // namespace kiansom::shuanglu
