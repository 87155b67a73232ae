#include "cli/terminal/xingshen/heat_map.h"

#include <fmt/core.h>

#include "engine/xingshen/notation.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

Grade grade_by_shortfall(Score shortfall) {
  if (shortfall <= 0) return Grade::kBest;
  return shortfall <= 15 ? Grade::kGood : shortfall <= 50 ? Grade::kDoubtful : Grade::kBad;
}

Grade grade_of(const Variation& line, const Variation& best) {
  if (line.proven == Value::kWin) return Grade::kBest;
  if (line.proven && line.proven != best.proven) {
    return line.proven == Value::kDraw ? Grade::kDoubtful : Grade::kBad;
  }
  // Otherwise the estimates decide, but an unproven move never shares a proven one's place.
  const Score shortfall = best.estimate.value_or(best.score) - line.estimate.value_or(line.score);
  return grade_by_shortfall(line.proven == best.proven ? shortfall : std::max(shortfall, 1));
}

std::string label_of(const Variation& line) {
  if (line.proven) return std::string(value_name(*line.proven));
  const double stones = line.score / 100.0;
  return fmt::format("{:+.{}f}", stones, std::abs(stones) < 9.95 ? 1 : 0);
}

}  // namespace

HeatMap heat_map(const std::vector<Variation>& lines) {
  HeatMap map;
  for (const Variation& line : lines) {
    // A removal has no destination, and is shown on its victim.
    const Bitboard where =
        line.move().to() == kNoPoint ? line.move().victims() : bit(line.move().to());
    if (where == 0 || map[first_point(where)]) continue;
    map[first_point(where)] = {grade_of(line, lines.front()), label_of(line)};
  }
  return map;
}

}  // namespace kiansom::cli
