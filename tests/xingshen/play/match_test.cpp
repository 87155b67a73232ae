#include "search/xingshen/match/match.h"

#include <gmock/gmock.h>

#include "engine/xingshen/record.h"
#include "engine/xingshen/rule_file.h"
#include "tests/common/program.h"

namespace kiansom::xingshen {
namespace {

MatchPlan plan_of(std::string_view first, std::string_view second, std::uint64_t pairs) {
  const PlayerSpec usual{.analyser = {.hash_bytes = std::size_t{1} << 20, .use_book = false}};
  return {.start = Game(builtin_rules("standard")),
          .players = {parse_player(first, usual), parse_player(second, usual)},
          .pairs = pairs,
          .keep_records = true};
}

TEST(Elo, AgreesWithFiguresWorkedByHand) {
  EXPECT_NEAR(elo_of(0.75).value(), 190.85, 0.01);
  EXPECT_FALSE(elo_of(1).has_value());
  const Estimate score = score_of({0, 0, 50, 0, 50});
  EXPECT_DOUBLE_EQ(score.value, 0.75);
  EXPECT_NEAR(score.standard_error, 0.025126, 1e-6);  // 0.25 / sqrt(99)
  EXPECT_LT(score_of({0, 0, 0, 0, 5}).low, 0.6);      // a short sweep is no certainty
}

TEST(Elo, TheSequentialTestIsRarelyWrong) {
  const SequentialTest test{0, 50};
  int wrong = 0;
  for (int run = 0; run < 400; ++run) {
    Random random(run);
    const bool is_stronger = run % 2 == 1;
    const auto halves = [&] { return random.uniform() < (is_stronger ? 0.5715 : 0.5) ? 2 : 0; };
    PairCounts pairs{};
    while (test.verdict(pairs) == SequentialTest::Verdict::kUndecided) ++pairs[halves() + halves()];
    wrong += (test.verdict(pairs) == SequentialTest::Verdict::kElo1) != is_stronger ? 1 : 0;
  }
  EXPECT_LT(wrong, 35);  // 20 are expected
}

TEST(Match, PlaysEachOpeningFromBothSidesWhateverTheThreads) {
  const MatchPlan plan = plan_of("casual", "beginner", 3);
  const MatchTally tally = play_match(plan, {}, nullptr);
  EXPECT_EQ(tally.games(), 6);
  EXPECT_EQ(play_match(plan, {.threads = 3}, nullptr).records, tally.records);
  const Record third = parse_record(tally.records, 3);
  const Record fourth = parse_record(tally.records, 4);
  EXPECT_EQ(third.game().position_after(4), fourth.game().position_after(4));
  EXPECT_NE(third.game().position_after(4),
            parse_record(tally.records, 1).game().position_after(4));
  EXPECT_EQ(third.tag("Black"), "casual");
  EXPECT_EQ(fourth.tag("White"), "casual");
}

TEST(Match, EachLowLevelBeatsTheOneBelow) {
  for (std::size_t level = 1; level < 4; ++level) {
    MatchPlan plan = plan_of(levels()[level].name, levels()[level - 1].name, 200);
    plan.test = SequentialTest{0, 100};
    const MatchTally tally = play_match(plan, {}, nullptr);
    EXPECT_EQ(plan.test->verdict(tally.pairs), SequentialTest::Verdict::kElo1)
        << levels()[level].name;
    EXPECT_LT(tally.games(), 400);
  }
}

TEST(Match, ABadPlayerIsExplained) {
  const auto error = [](std::string_view text) {
    return test::input_error([&] { parse_player(text, {}); });
  };
  EXPECT_THAT(error("mcts,tiem=1"), testing::HasSubstr("did you mean 'time'"));
  EXPECT_THAT(error("uci=prog,book=off"),
              testing::HasSubstr("a UCI program has no setting 'book'"));
  EXPECT_THAT(error("club,engine=mcts"), testing::HasSubstr("its own engine"));
}

}  // namespace
}  // namespace kiansom::xingshen
