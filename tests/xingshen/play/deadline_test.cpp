// None of these would end soon, or at all, if it did not heed a deadline that has passed.
#include <gmock/gmock.h>

#include "search/xingshen/coach/fair_openings.h"
#include "search/xingshen/coach/puzzle.h"
#include "search/xingshen/coach/review.h"
#include "search/xingshen/match/match.h"

namespace kiansom::xingshen {
namespace {

const AnalyserOptions kNoProofs{.hash_bytes = std::size_t{1} << 20, .use_book = false};

Control too_late(int threads = 1) { return Control{.threads = threads}.for_at_most(-1); }

TEST(Deadline, EndsEitherEngineWithALegalMove) {
  const Game game{Rules()};
  for (const Engine engine : {Engine::kAlphaBeta, Engine::kMcts}) {
    for (const int threads : {1, 2}) {
      const Analysis analysis =
          Analyser(kNoProofs).analyse(game, {.engine = engine, .control = too_late(threads)});
      EXPECT_THAT(game.legal_moves(), testing::Contains(analysis.lines.at(0).move()));
      EXPECT_LT(analysis.nodes, 10'000);
    }
  }
}

TEST(Deadline, EndsTheSearchOfALevel) {
  Analyser analyser(kNoProofs);
  Random random(1);
  const Game game{Rules()};
  EXPECT_THAT(game.legal_moves(), testing::Contains(choose_move(analyser, game, {.name = "endless"},
                                                                random, too_late())));
}

TEST(Deadline, InterruptsAReview) {
  Analyser analyser(kNoProofs);
  const Review review = review_game(analyser, parse_record("a1 d7 a4 g7"), {.control = too_late()});
  EXPECT_TRUE(review.interrupted);
  EXPECT_EQ(review.moves.size(), 4);
}

TEST(Deadline, EndsTheLookForAPuzzle) {
  PuzzleSetter setter(kNoProofs);
  Random random(1);
  EXPECT_FALSE(setter.find(Rules(), kMaxPuzzleDepth, random, too_late()));
  EXPECT_FALSE(setter.forced_line(Game(Rules()), 40, too_late()));
}

TEST(Deadline, EndsTheRankingOfOpeningsWithOneToPlay) {
  const std::vector<FairOpening> openings = fair_openings(Game(Rules()), 6, {}, too_late());
  ASSERT_EQ(openings.size(), 1);
  EXPECT_EQ(openings.front().moves.size(), 6);
}

TEST(Deadline, EndsAMatch) {
  const PlayerSpec player = parse_player("beginner", {});
  EXPECT_EQ(play_match({Game(Rules()), {player, player}, 100'000}, too_late(), {}).games(), 0);
}

}  // namespace
}  // namespace kiansom::xingshen
