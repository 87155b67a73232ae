#include "search/xingshen/analysis/table_play.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "engine/xingshen/moves.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/analysis/draw_rules.h"

namespace kiansom::xingshen {
namespace {

struct TableMove {
  Move move;
  Value value;
  int moves_to_capture = 0;               // the winner's
  std::optional<bool> win_stands = true;  // under the draw rules; nothing if that is not known
  bool fears_repetition = false;
  // Greater is better, among moves of one value.
  std::tuple<int, bool, int, int, int> merit;
};

int losing_replies(const Tablebase& tables, const Position& position) {
  const std::vector<Move> replies = legal_moves(tables.rules(), position);
  return static_cast<int>(std::ranges::count_if(replies, [&](Move reply) {
    const Position next = play(tables.rules(), position, reply);
    const std::optional<Value> value = tables.value(next);
    return value && seen_from(position, next, *value) == Value::kLoss;
  }));
}

// `game` is left as it was. The moves of one position share `runs`, which is by the winner.
TableMove judge(const Tablebase& tables, Game& game, Move move,
                std::map<Side, RunToCapture>& runs) {
  const Position position = game.position();
  game.play(move);
  const Position next = game.position();
  const std::optional<Result> result = game.result();
  game.undo();

  TableMove judged{move, seen_from(position, next, tables.required_value(next))};
  const int stones = count(move.taken());
  if (judged.value == Value::kDraw) {
    judged.merit = {0, !result, losing_replies(tables, next), stones, 0};
    return judged;
  }
  const Side winner = judged.value == Value::kWin ? position.side : other(position.side);
  RunToCapture& run = runs.try_emplace(winner, tables, game, winner).first->second;
  judged.win_stands = run.still_wins_after(move);
  judged.fears_repetition = run.fears_repetition();
  const int onward = run.distance(next);
  const int standing = !judged.win_stands ? 0 : *judged.win_stands ? 1 : -1;
  if (judged.value == Value::kWin) {
    judged.moves_to_capture = stones > 0 ? 1 : 1 + onward;
    // A draw rule that ends the game at once spoils even a won position.
    const int ending = !result ? 0 : result->winner ? 1 : -1;
    judged.merit = {standing, ending >= 0, ending > 0 ? 0 : -judged.moves_to_capture, stones,
                    -onward};
  } else {
    judged.moves_to_capture = stones > 0 ? 0 : onward;
    judged.merit = {-standing, result && !result->winner, judged.moves_to_capture, stones, onward};
  }
  return judged;
}

// Distances are slow to read, so moves of a worse value than the `wanted` best are left out.
std::vector<TableMove> best_moves(const Tablebase& tables, Game game, std::vector<Move> moves,
                                  std::size_t wanted) {
  const auto value_of = [&](Move move) {
    const Position next = play(game.rules(), game.position(), move);
    return seen_from(game.position(), next, tables.required_value(next));
  };
  std::ranges::stable_sort(moves, std::greater(), value_of);
  wanted = std::min(wanted, moves.size());
  std::vector<TableMove> judged;
  std::map<Side, RunToCapture> runs;
  for (const Move move : moves) {
    if (value_of(move) >= value_of(moves[wanted - 1]))
      judged.push_back(judge(tables, game, move, runs));
  }
  std::ranges::stable_sort(judged, std::greater(),
                           [](const TableMove& it) { return std::tuple(it.value, it.merit); });
  judged.resize(wanted);
  return judged;
}

bool covers(const Tablebase& tables, const Position& position, const std::vector<Move>& moves) {
  return std::ranges::all_of(moves, [&](Move move) {
    return tables.value(play(tables.rules(), position, move)).has_value();
  });
}

// Best play for both sides as far as the next capture, or for a few plies of a draw.
Variation line_from(const Tablebase& tables, Game game, const TableMove& first) {
  constexpr std::size_t kPliesOfADraw = 4;
  Variation line{.pv = {first.move}, .proven = first.value, .source = Source::kTables};
  for (game.play(first.move); !game.result(); game.play(line.pv.back())) {
    const bool enough = first.value == Value::kDraw
                            ? line.pv.size() >= kPliesOfADraw
                            : line.pv.size() > 1 && line.pv.back().taken() != 0;
    if (enough || !covers(tables, game.position(), game.legal_moves())) break;
    line.pv.push_back(perfect_move(tables, game));
  }
  if (first.value == Value::kDraw) return line;
  line.moves_to_capture = first.moves_to_capture;
  line.score = proven_score(first.value, 1 + first.moves_to_capture);
  // Only an ending on this very move is certain; a longer line may not be the quickest win.
  if (line.pv.size() == 1 && game.result() && game.result()->winner)
    line.score = final_score(first.value, 1);
  return line;
}

std::optional<Message> draw_rule_warning(const Game& game, const TableMove& best) {
  if (best.win_stands == true) return std::nullopt;
  const bool mover_wins = best.value == Value::kWin;
  const Side winner = mover_wins ? game.position().side : other(game.position().side);
  const int limit = game.rules().choices().quiet_plies;
  const bool is_certain = best.win_stands.has_value();
  const Message side = side_words(winner);
  const bool is_near_limit = limit > 0 && game.quiet_plies() + 2 * best.moves_to_capture >= limit;
  if (is_near_limit || !best.fears_repetition) {
    return phrase(
        "{side} needs {moves} moves to force a capture, and {plies} plies have passed without one, "
        "so {consequence}",
        side, best.moves_to_capture, game.quiet_plies(),
        is_certain ? phrase("the {limit}-ply rule spoils this win", limit)
                   : phrase("the {limit}-ply rule may spoil this win", limit));
  }
  if (!mover_wins) {
    const std::string move = move_text(best.move);
    return is_certain
               ? phrase("after {move}, the repetition rule spoils {side}'s win in this game", move,
                        side)
               : phrase("after {move}, the repetition rule may spoil {side}'s win in this game",
                        move, side);
  }
  return is_certain
             ? phrase("no move still wins in this game: the repetition rule spoils {side}'s win",
                      side)
             : phrase(
                   "no move is known to win in this game: the repetition rule may spoil {side}'s "
                   "win",
                   side);
}

}  // namespace

std::optional<Analysis> analyse_with_tables(const Tablebase& tables, const Game& game,
                                            const std::vector<Move>& moves, int lines) {
  if (!covers(tables, game.position(), moves)) return std::nullopt;
  const Stopwatch stopwatch;
  const std::vector<TableMove> best = best_moves(tables, game.branch(), moves, lines);
  Analysis analysis{.proven = best.front().value, .depth = 1, .nodes = moves.size()};
  for (const TableMove& move : best)
    analysis.lines.push_back(line_from(tables, game.branch(), move));
  // A move that a draw rule spoils ranks below longer wins, and its score must not say otherwise.
  for (std::size_t i = 1; i < best.size(); ++i) {
    analysis.lines[i].score = std::min(analysis.lines[i].score, analysis.lines[i - 1].score);
  }
  analysis.score = analysis.lines.front().score;
  if (auto warning = draw_rule_warning(game, best.front()))
    analysis.add_remark(std::move(*warning));
  analysis.seconds = stopwatch.seconds();
  return analysis;
}

Move perfect_move(const Tablebase& tables, const Game& game) {
  return best_moves(tables, game.branch(), game.legal_moves(), 1).front().move;
}

}  // namespace kiansom::xingshen
