// Each idea has a position where it holds, and a near one where it does not.
#include <gmock/gmock.h>

#include <algorithm>

#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/analysis/advice.h"
#include "search/xingshen/analysis/analyser.h"
#include "tests/xingshen/samples.h"

namespace kiansom::xingshen {
namespace {

using testing::HasSubstr;
using testing::Not;

struct Stones {
  std::string_view own;
  std::string_view enemy;
  std::string_view covered;
  Phase phase = Phase::kPlace;
};

Bitboard points_in(std::string_view names) {
  Bitboard points = 0;
  for (Point point = 0; point < kPoints; ++point) {
    if (names.find(kPointNames[point]) != names.npos) points |= bit(point);
  }
  return points;
}

// Empty if the move has no such idea.
std::string told(IdeaKind kind, const std::vector<Idea>& ideas) {
  const auto idea = std::ranges::find(ideas, kind, &Idea::kind);
  return idea != ideas.end() ? idea->words.english() : "";
}

std::string told(IdeaKind kind, const Stones& stones, std::string_view move) {
  const Rules rules;
  const Position position{points_in(stones.own), points_in(stones.enemy), points_in(stones.covered),
                          Side::kBlack, stones.phase};
  return told(kind, ideas_of(rules, position, parse_move(rules, position, move)));
}

std::string advised(IdeaKind kind, std::string_view moves, std::string_view move) {
  const Game game = test::game_after(moves);
  const Analysis analysis =
      Analyser({.hash_bytes = 1 << 20}).analyse(game, {.limits = {.depth = 4}, .lines = kAllMoves});
  const std::vector<Variation> lines = lines_with_twins(game, analysis);
  return told(kind, ideas_of(game.rules(), game.position(),
                             *std::ranges::find(lines, game.parse_move(move), &Variation::move)));
}

TEST(Ideas, Capture) {
  EXPECT_EQ(told(IdeaKind::kCapture, {"d2 b4", "a7 g7"}, "d7"), "taⁿ takes a7 and g7");
  EXPECT_EQ(told(IdeaKind::kCapture, {"d2 b4", "a7 g1"}, "d7"), "");
}

TEST(Ideas, ThePointThatATanNeeds) {
  EXPECT_EQ(told(IdeaKind::kTanPoint, {"a7 g7", "d2 b4"}, "d7xd2"),
            "fills the point that White's taⁿ needs");
  // There is no taⁿ on a spoke.
  EXPECT_EQ(told(IdeaKind::kTanPoint, {"d7 d5", "d2 b4"}, "d6xd2"), "");
}

TEST(Ideas, Block) {
  EXPECT_EQ(told(IdeaKind::kBlock, {"d2 b4", "d7 d6"}, "d5"), "stops som at d5");
  EXPECT_EQ(told(IdeaKind::kBlock, {"d2 b4", "d7 d6"}, "c5"), "");
}

TEST(Ideas, OnlyDefence) {
  EXPECT_NE(told(IdeaKind::kOnlyDefence, {"d2 b4", "d7 d6"}, "d5"), "");
  // A som at d3 would do as well.
  EXPECT_EQ(told(IdeaKind::kOnlyDefence, {"d2 d1", "d7 d6"}, "d5"), "");
}

TEST(Ideas, DoubleThreat) {
  EXPECT_EQ(told(IdeaKind::kDoubleThreat, {"d2 b4", "d7 g4"}, "b2"),
            "a double threat: som at b6 and som at f2");
  // White's som takes b2, and both threats with it.
  EXPECT_EQ(told(IdeaKind::kDoubleThreat, {"d2 b4", "d7 d6"}, "b2"), "");
}

TEST(Ideas, ForcedReply) {
  EXPECT_EQ(told(IdeaKind::kForcedReply, {"d7 b2", "g1 e4"}, "d6"),
            "threatens som at d5, which forces White to d5");
  // White may take first, at g7.
  EXPECT_EQ(told(IdeaKind::kForcedReply, {"d7 b2", "g1 g4"}, "d6"), "");
}

TEST(Ideas, Threat) {
  EXPECT_EQ(told(IdeaKind::kThreat, {"d7 b2", "g1 g4"}, "d6"), "threatens som at d5");
  EXPECT_EQ(told(IdeaKind::kThreat, {"d7 b2", "g1 d5"}, "d6"), "");
}

TEST(Ideas, Combination) {
  EXPECT_THAT(told(IdeaKind::kCombination, {"d7 b4", "f2 d1"}, "d6"),
              HasSubstr("wins a stone by force: d6 d5 b6 f6 f4 (taⁿ takes f2 and f6)"));
  EXPECT_EQ(told(IdeaKind::kCombination, {"d7", "d1"}, "d6"), "");
}

TEST(Ideas, InOainSom) {
  EXPECT_THAT(told(IdeaKind::kSwing, {"a7 b6 d6 f6", "d1 d2 c4 e4 g4", "d7"}, "g7"),
              HasSubstr("once the covers lift: d6-d7 and back"));
  // An empty point will be filled before sliding begins.
  EXPECT_EQ(told(IdeaKind::kSwing, {"a7 b6 d6 f6", "d1 d2 c4 e4 g4", "d3"}, "g7"), "");
  EXPECT_THAT(told(IdeaKind::kSwing, {"a7 b6 d6 f6 g4", "d1 d2 c4", "", Phase::kSlide}, "g4-g7"),
              HasSubstr("d6-d7 and back"));
  EXPECT_EQ(told(IdeaKind::kSwing, {"a7 b6 d6 f6 g4", "d7 d2 c4", "", Phase::kSlide}, "g4-g7"), "");
}

TEST(Ideas, InOainSomInTheMaking) {
  EXPECT_THAT(told(IdeaKind::kSwingInTheMaking, {"b6 d6 f6", "d1 d2 c4 e4", "d7"}, "a7"),
              HasSubstr("with a stone on g7, d6-d7 and back"));
  EXPECT_EQ(told(IdeaKind::kSwingInTheMaking, {"b6 d6 f6", "d1 d2 c4 g7", "d7"}, "a7"), "");
}

TEST(Ideas, RoomToSlide) {
  EXPECT_EQ(told(IdeaKind::kRoomToSlide, {"b4 f2", "g1 c3 e5", "d7"}, "d6"),
            "makes room to slide, to d7, once the covers lift");
  EXPECT_EQ(told(IdeaKind::kRoomToSlide, {"b4 a7", "g1 c3 e5", "d7"}, "d6"), "");
}

TEST(Ideas, ShuttingIn) {
  EXPECT_THAT(told(IdeaKind::kShutsIn, {"a7 g7", "d1 c3 e5", "d7"}, "d6"),
              HasSubstr("leaves White no slide"));
  EXPECT_EQ(told(IdeaKind::kShutsIn, {"a7 b4", "d1 c3 e5", "d7"}, "d6"), "");
}

TEST(Ideas, OnlyMove) {
  EXPECT_EQ(advised(IdeaKind::kOnlyMove, "a7 d7 a1", "a4"), "the only move that wins");
  EXPECT_EQ(advised(IdeaKind::kOnlyMove, "a7 d7", "g7"), "");
}

TEST(Ideas, Refutation) {
  EXPECT_EQ(advised(IdeaKind::kRefutation, "d7 a1 g7", "g1"), "allows d1 (taⁿ takes a1 and g1)");
  EXPECT_EQ(advised(IdeaKind::kRefutation, "a7 d7", "g7"), "");
}

TEST(Ideas, AreSilentOnAQuietMoveAndOnTheTailOfALine) {
  const Game game = test::game_after("d6 b4");
  Game played = game;
  played.play_moves("g1 a7 f4 g7 d7");
  const Variation line{.pv = {played.moves().begin() + 2, played.moves().end()}};
  EXPECT_TRUE(reasons_words(game, line).empty());
  EXPECT_THAT(explain(game, line), Not(HasSubstr("plies")));
}

// Every move of both sides. The attacker may stop counting at any of its turns.
bool gains(const Rules& rules, const Position& position, Side attacker, int ahead, int plies) {
  const bool attacks = position.side == attacker;
  const std::vector<Move> moves = legal_moves(rules, position);
  if (plies == 0 || moves.empty() || (attacks && ahead > 0)) return ahead > 0;
  const auto gains_after = [&](Move move) {
    return gains(rules, play(rules, position, move), attacker,
                 ahead + (attacks ? 1 : -1) * count(move.taken()), plies - 1);
  };
  return attacks ? std::ranges::any_of(moves, gains_after)
                 : std::ranges::all_of(moves, gains_after);
}

TEST(Tactics, AForcingLineWinsAStoneAgainstEveryDefence) {
  const Rules rules;
  Random random(14);
  int long_lines = 0;
  for (int sample = 0; sample < 900; ++sample) {
    Position position;
    for (int ply = 0; ply < 14 + sample % 4 && !final_value(rules, position); ++ply) {
      const std::vector<Move> moves = legal_moves(rules, position);
      position = play(rules, position, moves[random.below(static_cast<int>(moves.size()))]);
    }
    const std::vector<Move> line = forcing_line(rules, position, legal_moves(rules, position));
    if (line.empty()) continue;
    long_lines += line.size() > 1 ? 1 : 0;
    EXPECT_TRUE(gains(rules, play(rules, position, line.front()), position.side,
                      count(line.front().taken()), 5))
        << position_text(position) << ": " << moves_text(line);
    Game game(rules, position);
    EXPECT_NO_THROW(game.play_moves(moves_text(line)));
  }
  EXPECT_GT(long_lines, 10);
}

}  // namespace
}  // namespace kiansom::xingshen
