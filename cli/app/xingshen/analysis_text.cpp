#include "cli/app/xingshen/analysis_text.h"

#include <algorithm>
#include <cmath>

#include "cli/app/common/table.h"
#include "cli/app/xingshen/board_text.h"
#include "engine/xingshen/moves.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/analysis/advice.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

// The best move, why, and the captures that follow it as far as the line can be trusted.
std::string story_text(const Game& game, const Variation& line, const Voice& say) {
  constexpr int kMostCapturesTold = 4;
  constexpr int kTrustedPliesOfAnEstimate = 6;
  Position position = game.position();
  std::string text =
      say.line(phrase("Best: {move}.", narration(game.rules(), position, line.move())));
  std::vector<Message> reasons;
  for (const Idea& idea : ideas_of(game.rules(), position, line)) {
    if (idea.kind != IdeaKind::kCapture) reasons.push_back(idea.words);
  }
  if (!reasons.empty()) text += "  " + say.line(phrase("Why: {reasons}.", clauses(reasons)));
  const std::size_t trusted = std::min<std::size_t>(
      line.pv.size(), line.proven ? line.proven_plies : kTrustedPliesOfAnEstimate);
  int told = 0;
  for (std::size_t ply = 1; ply < trusted && told < kMostCapturesTold; ++ply) {
    position = play(game.rules(), position, line.pv[ply - 1]);
    if (line.pv[ply].taken() == 0) continue;
    text += "  " + say.line(phrase("At ply {ply}, {move}.", ply + 1,
                                   narration(game.rules(), position, line.pv[ply])));
    ++told;
  }
  return text;
}

bool outruns_its_proof(const Variation& line) {
  return line.proven && line.proven_plies < std::ssize(line.pv);
}

std::string line_text(const Variation& line) {
  if (!outruns_its_proof(line)) return moves_text(line.pv);
  const std::span<const Move> moves = line.pv;
  return moves_text(moves.first(line.proven_plies)) + " | " +
         moves_text(moves.subspan(line.proven_plies));
}

// An estimate is never shown as a certainty.
std::string percent_text(double chance) {
  return fmt::format("{:.0f}%", 100 * std::clamp(chance, 0.01, 0.99));
}

// What ranks a move among those of its kind.
Message practice_words(const Variation& line) {
  if (!line.proven) return phrase("{chance} to win", percent_text(line.chance));
  if (const std::optional<int> replies = line.winning_replies)
    return counted(*replies, "{replies} reply wins", "{replies} replies win", *replies);
  return line.ease ? phrase("{share}% of next moves win", std::floor(100 * *line.ease)) : Message();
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

Message basis_words(const Variation& line) {
  if (!line.proven) return term("source", "estimate");
  const bool is_looked_up = line.source == Source::kBook || line.source == Source::kTables;
  return is_looked_up ? source_words(line.source) : term("source", "proof");
}

Message standing_words(const Variation& line) {
  return clauses(
      {phrase("{value} ({source})", score_words(line), basis_words(line)), practice_words(line)});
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
  Table table({score_column(game, say),
               {say(term("analysis", "from"))},
               {say(term("analysis", "in practice"))},
               {say(term("analysis", "line"))}});
  for (const Variation& line : analysis.lines) {
    table.add_row({say(score_words(line)), say(basis_words(line)), say(practice_words(line)),
                   line_text(line)});
  }
  std::string notes;
  if (std::ranges::any_of(analysis.lines, outruns_its_proof))
    notes = say.line(phrase("The proof ends at |, and the moves after it are the search's guess."));
  if (analysis.lines.front().source != Source::kTables) notes += say.line(effort_words(analysis));
  return fmt::format("{}\n{}\n{}\n{}{}", game_text(game, say),
                     say.styled(say(verdict_words(game, analysis)), "1"),
                     story_text(game, analysis.lines.front(), say), table.text(),
                     notes.empty() ? "" : "\n" + notes);
}

std::string advice_text(const Game& game, const Analysis& analysis, const Voice& say) {
  std::string board = game_text(game, say, heat_map(analysis));
  if (analysis.lines.empty()) return board;
  Table table({{say(term("analysis", "move"))},
               score_column(game, say),
               {say(term("analysis", "from"))},
               {say(term("analysis", "in practice"))},
               {say(term("analysis", "why"))}});
  std::string note_on_estimates;
  for (const Variation& line : analysis.lines) {
    std::string score = say(score_words(line));
    if (line.estimate) {
      score += fmt::format(" ({:+.2f})", *line.estimate / 100.0);
      note_on_estimates =
          say.line(phrase("Of moves with about the best estimate, the easiest win or the toughest "
                          "defence comes first."));
    }
    std::vector<Move> twins = line.twins;
    sort_by_text(twins);
    table.add_row({move_text(line.move()), score, say(basis_words(line)), say(practice_words(line)),
                   say(clauses({reasons_words(game, line),
                                twins.empty() ? Message()
                                              : phrase("the same by symmetry: {moves}",
                                                       moves_text(twins))}))});
  }
  return fmt::format("{}{}\n{}\n\n{}\n{}\n{}", board, say.line(heat_legend()),
                     say.styled(say(verdict_words(game, analysis)), "1"), table.text(),
                     say("Numbers are estimates in stones; win, draw and loss are proven."),
                     note_on_estimates);
}

}  // namespace kiansom::cli
