#include "cli/app/xingshen/heat_map.h"

#include <fmt/core.h>

#include <map>

#include "cli/app/xingshen/analysis_text.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

Grade grade_by_shortfall(Score shortfall) {
  if (shortfall <= 0) return Grade::kBest;
  return shortfall <= 15 ? Grade::kGood : shortfall <= 50 ? Grade::kDoubtful : Grade::kBad;
}

// `rank` counts from 1 among the moves of one proven value. No loss looks like a good move.
Grade grade_of(const Variation& line, const Variation& best, int rank) {
  if (line.proven == Value::kLoss)
    return best.proven == Value::kLoss && rank == 1 ? Grade::kDoubtful : Grade::kBad;
  if (line.proven) {
    return line.proven != best.proven ? Grade::kDoubtful : rank == 1 ? Grade::kBest : Grade::kGood;
  }
  // An unproven move never shares a proven one's place.
  const Score shortfall = best.estimate.value_or(best.score) - line.score;
  const Grade grade = grade_by_shortfall(best.proven ? std::max(shortfall, 1) : shortfall);
  constexpr double kAlmostSure = 0.95;
  return line.chance >= kAlmostSure ? std::min(grade, Grade::kGood) : grade;
}

Message label_of(const Variation& line) {
  if (line.proven) return value_words(*line.proven);
  const double stones = line.score / 100.0;
  const std::string text = fmt::format("{:+.{}f}", stones, std::abs(stones) < 9.95 ? 1 : 0);
  return verbatim(text == "-0.0" ? "+0.0" : text);
}

const char* proof_mark(Value value) {
  return std::array{"✗", "=", "✓"}.at(static_cast<int>(value) + 1);
}

const char* heat_grade_name(Grade grade) {
  return std::array{"best", "good", "doubtful", "bad"}.at(static_cast<std::size_t>(grade));
}

}  // namespace

std::array<Message, 4> heat_key() {
  return {term("heat", "best"), term("heat", "good"), term("heat", "doubtful"),
          term("heat", "bad")};
}

Message heat_legend() {
  return phrase(
      "Proven and ranked: ✓ wins, = draws, ✗ loses. Numbers alone are estimates in stones.");
}

HeatMap heat_map(const Analysis& analysis) {
  HeatMap map;
  std::map<std::optional<Value>, int> ranks;
  for (const Variation& line : analysis.lines) {
    std::vector<Move> moves = line.twins;
    moves.push_back(line.move());
    Bitboard points = 0;
    // A removal has no destination, and is shown on its victim.
    for (const Move move : moves) points |= move.to() == kNoPoint ? move.victims() : bit(move.to());
    if (points == 0 || map[first_point(points)]) continue;
    const int rank = ++ranks[line.proven];
    const Message label = label_of(line);
    const std::string mark =
        line.proven ? fmt::format("{}{}", proof_mark(*line.proven), rank) : label.english();
    for (const Point point : PointsOf(points))
      map[point] = {grade_of(line, analysis.lines.front(), rank), label, mark, basis_words(line)};
  }
  return map;
}

bool is_blank(const HeatMap& heat) {
  return std::ranges::none_of(heat, [](const auto& cell) { return cell.has_value(); });
}

Json heat_json(const HeatMap& heat) {
  Json json = Json::object();
  for (Point point = 0; point < kPoints; ++point) {
    const std::optional<Heat>& cell = heat[point];
    if (!cell) continue;
    json[std::string(kPointNames[point])] = {{"grade", heat_grade_name(cell->grade)},
                                             {"label", cell->label.english()},
                                             {"mark", cell->mark},
                                             {"basis", cell->basis.english()}};
  }
  return json;
}

Json heat_by_move_json(const Analysis& analysis) {
  Json json = Json::object();
  std::map<std::optional<Value>, int> ranks;
  for (const Variation& line : analysis.lines) {
    const int rank = ++ranks[line.proven];
    const Json cell = {{"grade", heat_grade_name(grade_of(line, analysis.lines.front(), rank))},
                       {"mark", line.proven ? proof_mark(*line.proven) : label_of(line).english()},
                       {"rank", rank}};
    json[move_text(line.move())] = cell;
    for (const Move twin : line.twins) json[move_text(twin)] = cell;
  }
  return json;
}

}  // namespace kiansom::cli
