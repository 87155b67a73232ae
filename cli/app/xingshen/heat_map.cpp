#include "cli/app/xingshen/heat_map.h"

#include <fmt/core.h>

#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/analysis/analyser.h"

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

Message label_of(const Variation& line) {
  if (line.proven) return value_words(*line.proven);
  const double stones = line.score / 100.0;
  return verbatim(fmt::format("{:+.{}f}", stones, std::abs(stones) < 9.95 ? 1 : 0));
}

}  // namespace

std::array<Message, 4> heat_key() {
  return {term("heat", "best"), phrase("within 0.15 stones"), phrase("within half a stone"),
          term("heat", "worse")};
}

HeatMap heat_map(const Game& game, const Analysis& analysis) {
  const std::vector<Variation> lines = lines_with_twins(game, analysis);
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

bool is_blank(const HeatMap& heat) {
  return std::ranges::none_of(heat, [](const auto& cell) { return cell.has_value(); });
}

Json heat_json(const HeatMap& heat) {
  constexpr std::array kGrades = {"best", "good", "doubtful", "bad"};
  Json json = Json::object();
  for (Point point = 0; point < kPoints; ++point) {
    const std::optional<Heat>& cell = heat[point];
    if (!cell) continue;
    json[std::string(kPointNames[point])] = {
        {"grade", kGrades.at(static_cast<std::size_t>(cell->grade))},
        {"label", cell->label.english()}};
  }
  return json;
}

}  // namespace kiansom::cli
