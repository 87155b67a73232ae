#include "cli/terminal/xingshen/analysis_text.h"

#include "cli/app/common/table.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/board_text.h"
#include "engine/xingshen/moves.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

// The best move, and each capture that the line expects after it.
std::string story_text(const Game& game, const std::vector<Move>& line) {
  constexpr int kMostCapturesTold = 4;
  Position position = game.position();
  std::string text = fmt::format("Best: {}.\n", narrate(game.rules(), position, line.front()));
  int told = 0;
  for (std::size_t ply = 1; ply < line.size() && told < kMostCapturesTold; ++ply) {
    position = play(game.rules(), position, line[ply - 1]);
    if (line[ply].taken() == 0) continue;
    text += fmt::format("  At ply {}, {}.\n", ply + 1, narrate(game.rules(), position, line[ply]));
    ++told;
  }
  return text;
}

}  // namespace

std::string score_text(const Variation& line) {
  if (!line.proven) return fmt::format("{:+.2f}", line.score / 100.0);
  const std::optional<int> plies = plies_to_end(line.score);
  return fmt::format("{}{}", value_name(*line.proven), plies ? fmt::format(" in {}", *plies) : "");
}

std::string_view source_name(Source source) {
  constexpr std::array kNames = {"search", "tables", "solver", "book"};
  return kNames.at(static_cast<std::size_t>(source));
}

std::string verdict_text(const Game& game, const Analysis& analysis) {
  const Side mover = game.position().side;
  const Variation& best = analysis.lines.front();
  if (!analysis.proven) {
    if (best.proven)
      return fmt::format("{} has a proven draw, and may have more.", side_name(mover));
    return fmt::format("Estimate: {} stones for {}, who is to move.", score_text(best),
                       side_name(mover));
  }
  const std::string proof = fmt::format("Proven by the {}", source_name(best.source));
  if (analysis.proven == Value::kDraw) return proof + ": best play draws.";
  const std::string_view winner = side_name(analysis.proven == Value::kWin ? mover : other(mover));
  const auto counted = [](int number, std::string_view one, std::string_view many) {
    return fmt::format("{} {}", number, number == 1 ? one : many);
  };
  if (const std::optional<int> plies = plies_to_end(best.score)) {
    return fmt::format("{}: {} wins within {}.", proof, winner, counted(*plies, "ply", "plies"));
  }
  if (best.moves_to_capture.value_or(0) > 0) {
    return fmt::format("{}: {} wins, and forces the next capture in {}.", proof, winner,
                       counted(*best.moves_to_capture, "move", "moves"));
  }
  return fmt::format("{}: {} wins.", proof, winner);
}

std::string effort_text(const Analysis& analysis) {
  return fmt::format("Depth {}, {} nodes in {} ({:.1f} M a second).", analysis.depth,
                     format_count(analysis.nodes), format_duration(analysis.seconds),
                     static_cast<double>(analysis.nodes) / std::max(analysis.seconds, 1e-6) / 1e6);
}

std::string analysis_text(const Game& game, const Analysis& analysis) {
  if (analysis.lines.empty()) return game_text(game);
  Table table({{fmt::format("for {}", side_name(game.position().side)), Align::kRight}, {"line"}});
  for (const Variation& line : analysis.lines)
    table.add_row({score_text(line), moves_text(line.pv)});
  const bool searched = analysis.lines.front().source != Source::kTables;
  return fmt::format("{}\n{}\n{}\n{}{}", game_text(game), styled(verdict_text(game, analysis), "1"),
                     story_text(game, analysis.lines.front().pv), table.text(),
                     searched ? "\n" + effort_text(analysis) + "\n" : "");
}

void warn_of_notes(const Analysis& analysis) {
  for (const std::string& note : analysis.notes) warn(note);
}

}  // namespace kiansom::cli
