// One test for each rule, on a built-in game that has it. Positions are in the engine's notation.
#include <gmock/gmock.h>

#include <deque>

#include "engine/sanliujiu/catalogue.h"
#include "engine/sanliujiu/moves.h"
#include "engine/sanliujiu/notation.h"
#include "search/common/statistics.h"
#include "search/sanliujiu/forfeit.h"

namespace kiansom::sanliujiu {
namespace {

class Game : public Chooser {
 public:
  Game(std::string_view id, std::string_view position, const std::vector<std::string>& options = {})
      : rules_(builtin_game(id, options)), position_(parse_position(rules_, position)) {}

  // Seats are counted from 1.
  Game& wins(std::initializer_list<int> seats) {
    for (const int seat : seats) apply_outcome(rules_, position_, {seat - 1}, *this);
    return *this;
  }
  Game& shows(const Showing& showing) {
    apply_outcome(rules_, position_, rules_.outcomes[judge_throw(rules_, showing)], *this);
    return *this;
  }
  Game& picking(std::deque<int> picks) {
    picks_ = std::move(picks);
    return *this;
  }
  int choose(const Choice& /*choice*/) override {
    if (picks_.empty()) throw std::logic_error("a choice was not expected");
    const int pick = picks_.front();
    picks_.pop_front();
    return pick;
  }

  [[nodiscard]] std::string text() const { return position_text(rules_, position_); }
  [[nodiscard]] std::string cell(int seat) const {
    return rules_.cells[step_of(rules_, position_, seat - 1).cell].name;
  }
  [[nodiscard]] std::string title(int seat) const {
    return rules_.titles.at(standings_of(rules_, position_).titles[seat - 1]);
  }
  [[nodiscard]] int hand(int seat) const { return phase_of(rules_, position_).hands[seat - 1]; }
  [[nodiscard]] bool over() const { return is_over(rules_, position_); }

 private:
  Rules rules_;
  Position position_;
  std::deque<int> picks_;
};

TEST(Throw, TheOwnerOfTheTotalSteps) {
  EXPECT_EQ(Game("dengshan", "0 0 0").shows({{3, 0, 2}}).text(), "0 1 0");
}

TEST(Throw, AnUnclaimedTotalIsThrownAgain) {
  EXPECT_EQ(Game("dengshan", "1 2 3").shows({}).text(), "1 2 3");
}

TEST(Throw, OnZeroAllStepInTheOrderDrawn) {
  EXPECT_EQ(Game("chuchuzhan", "0 1 2").picking({0, 0}).shows({}).text(), "1 2 3");
  EXPECT_EQ(Game("chuchuzhan", "13 1 13").picking({2}).shows({}).text(), "13 1 14:place=1");
}

TEST(Throw, OverNineIsThrownAgain) {
  EXPECT_EQ(Game("chuchuzhan", "0 0 0", {"fingers"}).shows({{5, 5, 0}}).shows({{5, 4, 0}}).text(),
            "0 0 1");
}

TEST(Throw, TwoTujiaPlayersHoldSixAndRethrowOverTen) {
  EXPECT_EQ(Game("huangdi-tujia", "0 0", {"2-players"}).shows({{6, 5}}).shows({{6, 4}}).text(),
            "0 1");
}

TEST(Throw, TwoPlayersTakeOddAndEven) {
  EXPECT_EQ(Game("wangqi", "3 0", {"2-players"}).shows({{5, 2}}).shows({{4, 4}}).text(), "4 1");
}

TEST(Throw, ZeroBelongsToThreeSixNine) {
  EXPECT_EQ(Game("denggao-chaosheng", "0 0 0").shows({}).text(), "0 0 1");
}

TEST(Throw, OnlyTheLastDigitCounts) {
  EXPECT_EQ(Game("shangmiao-miyun", "0 0 0").shows({{6, 6, 2}}).shows({{6, 4, 0}}).text(), "1 0 0");
}

TEST(Throw, LargerHandsExtendTheGroups) {
  EXPECT_EQ(Game("laoniu-ganshan", "0 0 0", {"four-stones"}).shows({{4, 4, 3}}).text(), "0 1 0");
  EXPECT_EQ(Game("genji", "0 0 0").shows({{5, 5, 5}}).text(), "0 0 1");
  EXPECT_EQ(Game("zuochao", "0 0 0 0").shows({{6, 6, 6, 4}}).shows({{6, 5}}).text(), "1 1 0 0");
}

TEST(Throw, APieceStepsAsManyAsTheTotal) {
  EXPECT_EQ(Game("tianqi-yongtai", "0 0 0").shows({{3, 3, 1}}).text(), "7 0 0");
  EXPECT_TRUE(Game("tianqi-yongtai", "30 0 0").shows({{3, 3, 1}}).over());
}

TEST(Throw, TheRemainderByFourGivesTheMoverAndTheSteps) {
  EXPECT_EQ(Game("wugong", "0 0").shows({{3, 0}}).shows({{3, 3}}).shows({{2, 2}}).text(), "3 2");
}

TEST(Throw, TheOddPalmOutSteps) {
  EXPECT_EQ(
      Game("jipo-kejia", "0 0 0").shows({{1, 0, 1}}).shows({{0, 0, 1}}).shows({{1, 1, 1}}).text(),
      "0 1 1");
}

TEST(Throw, ARightGuessSteps) {
  EXPECT_EQ(Game("shangtian", "0 0 0").shows({{1, 1, 2}, {3, 4, 5}}).text(), "0 1 0");
}

TEST(Throw, EqualGuessesVoidTheThrow) {
  EXPECT_EQ(Game("shangtian", "0 0 0").shows({{1, 1, 2}, {3, 4, 3}}).text(), "0 0 0");
}

TEST(Throw, TheFirstCallPassesOnWhenSomebodySteps) {
  Game game("shicheng", "0 0 0");
  EXPECT_EQ(game.shows({{0, 0, 0}, {1, 2, 3}}).text(), "0 0 0");
  EXPECT_EQ(game.shows({{1, 1, 1}, {1, 2, 3}}).text(), "0 0 1 caller=2");
}

TEST(Throw, TenPlayersCountOffTheTotal) {
  EXPECT_EQ(Game("zaiyang", "0 0 0 0 0 0 0 0 0 0", {"10-players"}).shows({{10, 7}}).text(),
            "0 0 0 0 0 0 1 0 0 0");
}

TEST(Meeting, PiecesShareACell) {
  EXPECT_EQ(Game("qigai", "well 3 0").wins({2, 1}).text(), "5 4 0");
}

TEST(Meeting, ACaughtPieceIsSentHome) {
  EXPECT_EQ(Game("huiwen", "4 3 1").wins({2}).text(), "0 4 1");
}

TEST(Meeting, APinnedPiecePaysThreeThrows) {
  Game game("chuchuzhan", "centre 3 0");
  EXPECT_EQ(game.wins({2}).text(), "4:owes=3 4 0");
  EXPECT_EQ(game.wins({1, 1, 1}).text(), "4 4 0");
  EXPECT_EQ(game.wins({1}).text(), "5 4 0");
}

TEST(Meeting, APinEndsWhenThePinnerLeaves) {
  EXPECT_EQ(Game("chuchuzhan", "4:owes=3 4 0").wins({2}).text(), "4 5 0");
}

TEST(Meeting, AThirdPieceRenewsThePinAndBothHoldIt) {
  Game game("laopozi-gan-nanshan", "gate:owes=1 gate well");
  EXPECT_EQ(game.wins({3}).text(), "6:owes=3:by=2:by=3 6:owes=3 6");
  EXPECT_EQ(game.wins({3}).text(), "6:owes=3 6 7");
}

TEST(Meeting, UnderOtherReadingsASecondPinKeepsOrAddsToTheDebt) {
  EXPECT_EQ(Game("chuchuzhan", "4:owes=1 4 3", {"second-pin-keeps"}).wins({3}).text(),
            "4:owes=1:by=2:by=3 4:owes=3 4");
  EXPECT_EQ(Game("chuchuzhan", "4:owes=1 4 3", {"second-pin-adds"}).wins({3}).text(),
            "4:owes=4:by=2:by=3 4:owes=3 4");
}

TEST(Meeting, APinThatWasPaidOffHoldsNoLaterDebt) {
  EXPECT_EQ(Game("chuchuzhan", "4:owes=1 4 3").wins({1, 3, 3}).text(), "4 4 5");
}

TEST(Meeting, TheWellSendsHomeAndOtherCellsAreShared) {
  EXPECT_EQ(Game("laopozi-gan-nanshan", "well 4 0").wins({2}).text(), "0 5 0");
  EXPECT_EQ(Game("laopozi-gan-nanshan", "8 7 0").wins({2}).text(), "8 8 0");
}

TEST(Meeting, PinsDifferByCell) {
  const auto debts = [](std::string_view id, std::initializer_list<int> steps) {
    std::string owed;
    for (const int step : steps) {
      const std::string position = std::to_string(step) + " 0 " + std::to_string(step - 1);
      const std::string after = Game(id, position).wins({3}).text();
      owed += after.find('=') == std::string::npos ? '-' : after[after.find('=') + 1];
    }
    return owed;
  };
  EXPECT_EQ(debts("shangmiao-miyun", {4, 5, 6, 7, 8}), "31115");
  EXPECT_EQ(debts("zou-beijing-heze", {20, 30, 37}), "346");
  EXPECT_EQ(debts("sanliujiu-neixiang", {4}), "3");
}

TEST(Meeting, PinsGrowRingByRing) {
  EXPECT_EQ(Game("ganji", "outer-w#1 0 4").wins({3}).text(), "3:owes=1 0 5");
  EXPECT_EQ(Game("ganji", "middle-w#1 0 9").wins({3}).text(), "8:owes=2 0 10");
  EXPECT_EQ(Game("ganji", "inner-w#1 0 14").wins({3}).text(), "13:owes=3 0 15");
}

TEST(Meeting, OnlyTheCentreOfZuochaoPins) {
  EXPECT_EQ(Game("zuochao", "centre 28 0 0").wins({2}).text(), "29:owes=3 29 0 0");
  EXPECT_EQ(Game("zuochao", "outer-w 1 0 0").wins({2}).text(), "4 2 0 0");
}

TEST(Meeting, AHaltOutlastsItsCaptor) {
  EXPECT_EQ(Game("zhengwang", "centre 22 0").wins({2, 2, 1}).text(), "23:waits=2 24 0");
}

TEST(Meeting, TheFourthTurnUnderAPinSendsHome) {
  Game game("tuoyan", "centre 3 0");
  EXPECT_EQ(game.wins({2, 1, 1, 1}).cell(1), "centre");
  EXPECT_EQ(game.wins({1}).text(), "0 4 0");
}

TEST(Meeting, ACoveredPieceNeverMoves) {
  Game game("sheng-daguan", "outer-s 0 0");
  EXPECT_EQ(game.wins({2, 1, 1, 1, 1, 1, 1}).text(), "3 1:level=1 0");
  EXPECT_EQ(game.wins({2}).text(), "3 2 0");
}

TEST(Meeting, ACoveredTurtleClimbsOnTop) {
  Game game("bieqi", "well 26 0");
  EXPECT_EQ(game.wins({2}).text(), "27 27:level=1 0");
  EXPECT_EQ(game.wins({1}).text(), "27:level=1 27 0");
  EXPECT_EQ(game.wins({1}).text(), "28 27 0");
}

TEST(Meeting, ARiderIsCarriedUntilItMovesOff) {
  Game game("sanseng-fuzang", "35 34 33");
  EXPECT_EQ(game.wins({2, 3, 3, 1}).text(), "36 36:level=1 36:level=2");
  EXPECT_EQ(game.wins({2}).text(), "36 37 37:level=1");
}

TEST(Meeting, AMonkGoingHomeCarriesARiderBackwards) {
  Game game("sanseng-fuzang", "n5#2 n4#1 0");
  EXPECT_EQ(game.wins({2, 1}).cell(1), "n4");
  EXPECT_EQ(game.cell(2), "n4");
}

TEST(Meeting, ARiderIsSetDownWhereTheCarrierLeavesItsRoute) {
  EXPECT_EQ(Game("sanseng-fuzang", "outer-s:level=1 outer-s#2 0").wins({2}).text(), "5 12 0");
}

TEST(Meeting, ALiftedPieceReturnsWithItsNextThrow) {
  Game game("shang-daoshan", "square 12 0");
  EXPECT_EQ(game.wins({2}).text(), "13:off 13 0");
  EXPECT_EQ(game.wins({1}).text(), "13 13:off 0");
}

TEST(Meeting, APieceJumpsOverRivalsButNotItsPartner) {
  EXPECT_EQ(Game("zaiyang", "2+2 0+3 0+4").wins({1}).text(), "2+5 0+3 0+4");
  EXPECT_EQ(Game("zaiyang", "2+3 0+0 0+0").picking({0}).wins({1}).text(), "3+3 0+0 0+0");
}

TEST(Route, LandingOnThePrisonStopsThreeThrows) {
  Game game("tianqi-yongtai", "0 0 0");
  EXPECT_EQ(game.shows({{3, 1}}).text(), "4:waits=3 0 0");
  EXPECT_EQ(game.wins({1, 1, 1, 1}).text(), "5 0 0");
}

TEST(Route, APieceRestsAtTheTopAndThenReturns) {
  Game game("sanliujiu-neixiang", "7 0 0");
  EXPECT_EQ(game.wins({1, 1, 1, 1}).text(), "8 0 0");
  EXPECT_TRUE(game.wins({1, 1, 1, 1, 1, 1, 1, 1}).over());
  EXPECT_EQ(game.cell(1), "left0");
}

TEST(Route, TheCannonFiresThreeCellsAndHasNoPins) {
  Game game("zou-beijing-luxi", "cannon4 cannon1 0");
  EXPECT_EQ(game.wins({2}).cell(2), "cannon4");
  EXPECT_EQ(game.wins({1}).cell(1), "cannon7");
}

TEST(Route, TheMiddleSeatChoosesASide) {
  EXPECT_EQ(Game("wangqi", "0 bar3#1 0").picking({0}).wins({2}).cell(2), "bar3-w");
  EXPECT_EQ(Game("wangqi", "0 bar3#1 0").picking({1}).wins({2}).cell(2), "bar3-e");
  EXPECT_EQ(Game("wangqi", "0 bar3#1 0").picking({1}).wins({2, 2}).cell(2), "bar3");
}

TEST(Route, APieceGoesRoundOnlyWhenTheWayIsOccupied) {
  EXPECT_EQ(Game("jin-huangcheng", "water-s 0 0").wins({1}).cell(1), "bridge");
  EXPECT_EQ(Game("jin-huangcheng", "water-s bridge 0").picking({1}).wins({1}).cell(1), "water-e");
}

TEST(Route, ARivalInAGateIsPassedAndNotPinned) {
  Game game("jin-huangcheng", "inn6 jinan-s 0");
  EXPECT_EQ(game.wins({1}).cell(1), "jinan");
  EXPECT_EQ(game.picking({0}).wins({2}).cell(2), "jinan-sw");
}

TEST(Route, TheZhuangSideSeatsGoToMarketByItsMarkAndTakeNoOtherDetour) {
  Game game("sanliujiu-zhuang", "yard-s#1 0 0");
  std::string visited;
  for (int i = 0; i < 5; ++i) visited += game.wins({1}).cell(1) + ' ';
  EXPECT_EQ(visited, "mark-w market-w yard-s yard yard-n ");
}

TEST(Route, TheHenVisitsBothPonds) {
  Game game("jima-shangdou", "waist#1 0 0");
  std::string visited;
  for (int i = 0; i < 4; ++i) visited += game.wins({1}).cell(1) + ' ';
  EXPECT_EQ(visited, "pond-w waist pond-e waist ");
}

TEST(Route, SixTipsAreVisited) {
  const Rules rules = builtin_game("zou-tianti");
  std::vector<std::string> cells;
  for (const Step& step : rules.seats[1].route) cells.push_back(rules.cells[step.cell].name);
  EXPECT_THAT(cells,
              testing::IsSupersetOf({"wing-w", "wing-e", "bar-w", "bar-e", "horn-w", "horn-e"}));
}

TEST(Ending, LaidStonesLeaveTheHandAndTheLastWins) {
  Game game("jipo-dong", "field#1 0 0");
  EXPECT_EQ(game.wins({1}).hand(1), 3);
  EXPECT_EQ(game.wins({1, 1}).hand(1), 1);
  EXPECT_FALSE(game.over());
  EXPECT_TRUE(game.wins({1}).over());
}

TEST(Ending, ALayingHenIsNotSentHome) {
  EXPECT_EQ(Game("jipo-dong", "17 15 0").wins({2}).text(), "17 16 0");
}

TEST(Ending, UnderOtherReadingsALayingHenKeepsHerHandOrIsSentHome) {
  EXPECT_EQ(Game("jipo-dong", "18 0 0", {"hand-stays-full"}).hand(1), 3);
  EXPECT_EQ(Game("jipo-dong", "17 15 0", {"caught-while-laying"}).wins({2}).text(), "0 16 0");
}

TEST(Ending, TheLadderIsWonOnTheReturnToTheZenith) {
  EXPECT_TRUE(Game("zou-tianti", "20 0 0").wins({1}).over());
  EXPECT_FALSE(Game("zou-tianti", "20 0 0", {"stones"}).wins({1}).over());
}

TEST(Ending, PlayGoesOnForRanks) {
  Game game("tuoyan", "13 12 0");
  EXPECT_EQ(game.wins({1, 1}).text(), "14:place=1 12 0");
  EXPECT_FALSE(game.over());
  EXPECT_TRUE(game.wins({2, 2}).over());
}

TEST(Ending, LosersGetTitlesByWhereTheyStand) {
  Game game("tianwang", "right terrace4 centre");
  EXPECT_EQ(game.wins({1}).title(1), "大天王");
  EXPECT_EQ(game.title(2), "部將");
  EXPECT_EQ(game.title(3), "守城部卒");
}

TEST(Ending, BothPiecesMustArrive) {
  Game game("zaiyang", "13+13 0+0 0+0");
  EXPECT_FALSE(game.wins({1}).over());
  EXPECT_TRUE(game.wins({1}).over());
}

TEST(Ending, TheOtherEndingGoesBackHome) {
  EXPECT_TRUE(Game("laopozi-gan-nanshan", "temple-sw 0 0").wins({1}).over());
  EXPECT_EQ(Game("laopozi-gan-nanshan", "temple-sw 0 0", {"return"}).wins({1, 1}).cell(1),
            "hall-se");
}

TEST(Ending, TheLosersGuessingGameCostsWhatItsFormulaSays) {
  EXPECT_DOUBLE_EQ(expected_forfeit(2).slaps, 1);  // a wrong guess is as likely as a right one
  MeanTally slaps;
  for (int game = 0; game < 20'000; ++game) {
    Random random(1, game);
    slaps.add(play_forfeit(21, random).slaps);
  }
  EXPECT_NEAR(slaps.mean(), expected_forfeit(21).slaps, 4 * slaps.estimate().standard_error);
}

}  // namespace
}  // namespace kiansom::sanliujiu
