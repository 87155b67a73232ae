#include "cli/app/xingshen/analysis_text.h"

#include "cli/app/common/table.h"
#include "cli/app/xingshen/board_text.h"
#include "engine/xingshen/moves.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/analysis/advice.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

// The best move, and each capture that the line expects after it.
std::string story_text(const Game& game, const std::vector<Move>& line, const Voice& say) {
  constexpr int kMostCapturesTold = 4;
  Position position = game.position();
  std::string text =
      say.line(phrase("Best: {move}.", narration(game.rules(), position, line.front())));
  int told = 0;
  for (std::size_t ply = 1; ply < line.size() && told < kMostCapturesTold; ++ply) {
    position = play(game.rules(), position, line[ply - 1]);
    if (line[ply].taken() == 0) continue;
    text += "  " + say.line(phrase("At ply {ply}, {move}.", ply + 1,
                                   narration(game.rules(), position, line[ply])));
    ++told;
  }
  return text;
}

Column score_column(const Game& game, const Voice& say) {
  return {say("for {side}", side_words(game.position().side)), Align::kRight};
}

}  // namespace

Message score_words(const Variation& line) {
  if (!line.proven) return verbatim(fmt::format("{:+.2f}", line.score / 100.0));
  const std::optional<int> plies = plies_to_end(line.score);
  const Message value = value_words(*line.proven);
  return plies ? phrase("{value} in {plies}", value, *plies) : value;
}

Message source_words(Source source) {
  const std::array names = {term("source", "search"), term("source", "tables"),
                            term("source", "solver"), term("source", "book")};
  return names.at(static_cast<std::size_t>(source));
}

Message verdict_words(const Game& game, const Analysis& analysis) {
  const Side mover = game.position().side;
  const Variation& best = analysis.lines.front();
  if (!analysis.proven) {
    if (best.proven)
      return phrase("{side} has a proven draw, and may have more.", side_words(mover));
    return phrase("Estimate: {score} stones for {side}, who is to move.", score_words(best),
                  side_words(mover));
  }
  const Message source = source_words(best.source);
  if (analysis.proven == Value::kDraw)
    return phrase("Proven by the {source}: best play draws.", source);
  const Message winner = side_words(analysis.proven == Value::kWin ? mover : other(mover));
  if (const std::optional<int> plies = plies_to_end(best.score)) {
    return counted(*plies, "Proven by the {source}: {side} wins within {plies} ply.",
                   "Proven by the {source}: {side} wins within {plies} plies.", source, winner,
                   *plies);
  }
  if (const int moves = best.moves_to_capture.value_or(0); moves > 0) {
    return counted(
        moves, "Proven by the {source}: {side} wins, and forces the next capture in {moves} move.",
        "Proven by the {source}: {side} wins, and forces the next capture in {moves} moves.",
        source, winner, moves);
  }
  return phrase("Proven by the {source}: {side} wins.", source, winner);
}

Message effort_words(const Analysis& analysis) {
  const double rate = static_cast<double>(analysis.nodes) / std::max(analysis.seconds, 1e-6);
  return phrase("Depth {depth}, {nodes} nodes in {time} ({millions} M a second).", analysis.depth,
                format_count(analysis.nodes), duration_words(analysis.seconds),
                format_fixed(rate / 1e6, 1));
}

std::string analysis_text(const Game& game, const Analysis& analysis, const Voice& say) {
  if (analysis.lines.empty()) return game_text(game, say);
  Table table({score_column(game, say), {say(term("analysis", "line"))}});
  for (const Variation& line : analysis.lines)
    table.add_row({say(score_words(line)), moves_text(line.pv)});
  const bool searched = analysis.lines.front().source != Source::kTables;
  return fmt::format("{}\n{}\n{}\n{}{}", game_text(game, say),
                     say.styled(say(verdict_words(game, analysis)), "1"),
                     story_text(game, analysis.lines.front().pv, say), table.text(),
                     searched ? "\n" + say.line(effort_words(analysis)) : "");
}

std::string advice_text(const Game& game, const Analysis& analysis, const Voice& say) {
  std::string board = game_text(game, say, heat_map(game, analysis));
  if (analysis.lines.empty()) return board;
  Table table(
      {{say(term("analysis", "move"))}, score_column(game, say), {say(term("analysis", "why"))}});
  std::string note_on_estimates;
  for (const Variation& line : analysis.lines) {
    std::string score = say(score_words(line));
    if (line.estimate) {
      score += fmt::format(" ({:+.2f})", *line.estimate / 100.0);
      note_on_estimates =
          say.line(phrase("The estimate beside a proof orders moves of the same value."));
    }
    table.add_row({move_text(line.move()), score, say(explanation(game, line))});
    if (line.twins.empty()) continue;
    std::vector<Move> twins = line.twins;
    sort_by_text(twins);
    table.add_row({"", "", say("the same by symmetry: {moves}", moves_text(twins))});
  }
  return fmt::format("{}\n{}\n\n{}\n{}\n{}", board,
                     say.styled(say(verdict_words(game, analysis)), "1"), table.text(),
                     say("Numbers are estimates in stones; win, draw and loss are proven."),
                     note_on_estimates);
}

}  // namespace kiansom::cli
