// What a game remembers for the repetition rule, against a count of all its positions.
#include <gtest/gtest.h>

#include <algorithm>

#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"
#include "search/common/random.h"
#include "search/xingshen/tree/draw_tracker.h"

namespace kiansom::xingshen {
namespace {

int times_seen(const Game& game, const Position& position) {
  int times = 0;
  for (std::size_t ply = 0; ply <= game.moves().size(); ++ply)
    times += game.position_after(ply) == position ? 1 : 0;
  return times;
}

// Gives the quiet moves that do not end the game.
std::vector<Move> check_every_quiet_move(const Game& game) {
  std::vector<Move> open;
  DrawTracker tracker(game);
  Game branch = game.branch();
  for (const Move move : game.legal_moves()) {
    if (move.taken() != 0) continue;
    const Position next = play(game.rules(), game.position(), move);
    const bool draws = times_seen(game, next) + 1 == game.rules().choices().repetitions;
    EXPECT_EQ(game.draws_on_return(next), draws);
    EXPECT_EQ(tracker.draws(game.position(), move, next, 1), draws);
    branch.play(move);
    EXPECT_EQ(branch.result() && branch.result()->ending == Ending::kRepetition, draws);
    if (!branch.result()) open.push_back(move);
    branch.undo();
  }
  EXPECT_EQ(branch.drawn_on_return(100), game.drawn_on_return(100));
  return open;
}

TEST(LongGame, RepetitionsAreCountedThroughPlayUndoAndBranches) {
  for (const int repetitions : {0, 2, 3}) {
    const Rules rules({.repetitions = repetitions, .quiet_plies = 0});
    Game game(rules, parse_position(rules, "...W...B/..B...B./W..W.... b slide"));
    Random random(repetitions);
    for (int step = 0; step < 700; ++step) {
      std::vector<Move> moves = check_every_quiet_move(game);
      const auto is_not_back = [&](Move move) {
        return game.moves().size() < 2 || move.to() != game.moves().end()[-2].from();
      };
      if (random.below(3) != 0 && !std::ranges::all_of(moves, is_not_back))
        std::erase_if(moves, is_not_back);
      if (moves.empty() || (!game.moves().empty() && random.below(6) == 0)) {
        game.undo();
      } else {
        game.play(moves[random.below(static_cast<int>(moves.size()))]);
      }
    }
    EXPECT_EQ(game.drawn_on_return(65).size(), repetitions == 0 ? 0 : 65);
  }
}

}  // namespace
}  // namespace kiansom::xingshen
