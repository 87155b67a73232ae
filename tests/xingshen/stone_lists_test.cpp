// A real board, typed in as lists of points.
#include "engine/xingshen/stone_lists.h"

#include <gmock/gmock.h>

#include "engine/xingshen/notation.h"
#include "tests/common/program.h"
#include "tests/xingshen/samples.h"

namespace kiansom::test {
namespace {

using namespace xingshen;

TEST(StoneLists, EveryPlayedPositionIsAmongTheReadingsOfItsStones) {
  for (int trial = 0; trial < 20; ++trial) {
    Random random(14, trial);
    Game game = game_after("", random_house_rules(random).toml());
    while (!game.result() && game.moves().size() < 40) {
      const Position now = game.position();
      StoneLists lists{parse_points(points_text(now.stones(Side::kBlack))),
                       parse_points(points_text(now.stones(Side::kWhite))),
                       parse_points(points_text(now.covered))};
      const std::vector<Position> readings = readings_of(game.rules(), lists);
      ASSERT_THAT(readings, testing::Contains(now)) << position_text(now);
      if (now.covered != 0 || game.moves().size() < 6) {
        ASSERT_EQ(readings.size(), 1) << position_text(now);
      }
      lists.phase = now.phase;
      if (now.phase == Phase::kSlide) lists.side = now.side;
      ASSERT_EQ(only_reading(game.rules(), lists), now);
      const std::vector<Move> moves = game.legal_moves();
      game.play(moves[random.below(static_cast<int>(moves.size()))]);
    }
  }
}

TEST(StoneLists, AreReadAsPeopleTypeThem) {
  for (const char* typed :
       {"black a7 g7 white b4 covered d7", "Covered: D7; White: B4; Black: A7 and G7.",
        "烏子：ａ７、ｇ７；白子：ｂ４；硩住：ｄ７；輪到烏子下子", "黑a7g7白b4压住d7",
        "B=a7,g7 / W=b4 / x=d7 / b place", "Black to move: black a7 g7, white b4, covered d7",
        "It is Black's turn. White stones: b4. Black's stones: a7 g7. Covered: d7",
        "黑先，白 b4，黑 a7 g7，压 d7", "黑 a7 g7，白 b4，压 d7，黑方走"}) {
    EXPECT_EQ(game_at(typed).position(), game_after("a7 d7 g7 b4").position()) << typed;
  }
}

TEST(StoneLists, WhatDoesNotNeedStatingIsWorkedOut) {
  const std::string full =
      "black a7 d7 g7 g4 g1 d1 a1 a4 b6 d6 f6, white f4 f2 d2 b2 b4 c5 d5 e5 e4 e3 d3 c3, ";
  for (const auto& [typed, meant] : std::vector<std::pair<std::string, std::string>>{
           {"black a7 d7 g4, white a1 a4 g1, side white", "BB.BW.WW/......../........ w slide"},
           {"White's turn: black a7 d7 g4, white a1 a4 g1, covered -",
            "BB.BW.WW/......../........ w slide"},
           {"black a7 d7 g4, white a1 a4 g1, placing", "BB.BW.WW/......../........ b place"},
           {"black a7 d7 g4 g1, white a1 a4", "BB.BB.WW/......../........ w slide"},
           {full + "black c4", "BBBBBBBB/BBBWWWWW/WWWWWWWB b remove"},
           {full + "covered c4", "BBBBBBBB/BBBWWWWW/WWWWWWW. b slide"}}) {
    EXPECT_EQ(position_text(game_at(typed).position()), meant);
  }
  EXPECT_EQ(game_at(full + "covered c4", "first_slider = 'white'").position().side, Side::kWhite);
}

TEST(StoneLists, AnAmbiguousOrImpossibleBoardGetsItsCause) {
  for (const auto& [typed, cause] : std::vector<std::pair<std::string, std::string>>{
           {"black a7 d7 g4, white a1 a4 g1",
            "(Black to place, Black to slide, White to slide); add phase with place or slide"},
           {"black a7 d7 g4, white a1 a4 g1 d1", "add side with black or white; if placing is not"},
           {"black a7 d7 g4, white a1 a4, Black to move", "so it is White's turn"},
           {"black a7 d7", "cannot be placing (Black has 2 stones, but has placed only 1"},
           {"white a7", "White has 1 stone, but"},
           {"black a7-g7, white d7", "'-g7' is not a point"},
           {"black a7, white a7", "both Black and White have a stone on a7"},
           {"black a7 g7, white d7, covered d7", "list d7 only as covered"},
           {"black a7 g7 a7", "a7 is listed twice"},
           {"black a7, white d4", "'d4' is not a point"},
           {"a7 d7", "'a7' must come after black, white or covered"},
           {"black a7, white to move, black to move", "'black' contradicts"},
           {"B......./......../........ w place d6", "three rings"}}) {
    EXPECT_THAT(input_error([text = typed] { game_at(text); }), testing::HasSubstr(cause));
  }
}

}  // namespace
}  // namespace kiansom::test
