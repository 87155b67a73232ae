// What other programs of backgammon write: plays, IDs and .mat files.
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include "engine/common/file.h"
#include "engine/common/text.h"
#include "engine/shuanglu/mat_file.h"
#include "engine/shuanglu/play_text.h"
#include "engine/shuanglu/plays.h"
#include "search/shuanglu/game.h"
#include "search/shuanglu/strategies.h"
#include "tests/shuanglu/support.h"

namespace kiansom::shuanglu {
namespace {

const Rules& backgammon() { return game_named("backgammon"); }

std::string after_turn(const std::string& text, const std::string& written) {
  const Position position = parse_position(backgammon(), text);
  const WrittenTurn turn = split_turn(written);
  PlayGenerator generator(backgammon());
  const auto legal =
      generator.generate(position, parse_throw(backgammon().dice, turn.dice.value_or("")));
  return position_text(parse_play(position, legal, turn.play).after);
}

std::string sample_mat() {
  return read_text_file(test::source_path("tests/formats/shuanglu-match.mat"));
}

// Each game's turns, with their colours and cubes.
std::string turns_in(const std::string& mat) {
  std::string text;
  for (const Transcript::Game& game : read_mat(backgammon(), mat, "file").games) {
    text += fmt::format("[{}-{}]", game.score[kWhite], game.score[kBlack]);
    for (std::size_t index = 0; index < game.cubes.size(); ++index) {
      const GameRecord::Entry& entry = game.record.entries()[index];
      text +=
          fmt::format(" {}{} {};", "wb"[entry.colour], game.cubes[index], play_text(entry.play));
    }
  }
  return text;
}

TEST(ShuangluSpellings, TheBarIs25AndOffIs0) {
  for (const char* turn : {"31: 25/22 6/5", "1-3:Bar/22, 6/5", "31: b-22 6-5", "31: 25 22 6 5",
                           "31: bar / 22 6 -> 5!", "３１：２５／２２　６／５"}) {
    EXPECT_EQ(after_turn("bar:1,6:5 / 6:5", turn), "22:1,6:4,5:1 / 6:5") << turn;
  }
  for (const char* turn : {"65: 6/0 5/0", "56: 5/Off 6/o"}) {
    EXPECT_EQ(after_turn("6:2,5:3 / 6:5", turn), "6:1,5:2 / 6:5") << turn;
  }
}

TEST(ShuangluSpellings, ARepeatMayStandApartAndOnEitherSideOfAStar) {
  for (const char* turn : {"33: 8/5*(2) 6/3(2)", "33: 8/5(2)* 6/3 (2)", "33: 8/5(2)6/3(2)"}) {
    EXPECT_EQ(after_turn("8:2,6:2 / 20:1", turn), "5:2,3:2 / bar:1") << turn;
  }
}

TEST(ShuangluSpellings, DiceThatCannotBeUsedNeedNoWordsAndMayHaveAny) {
  const std::string shut = "bar:2,6:5 / 6:2,5:2";
  for (const char* turn : {"65:", "65: Cannot Move", "65: can't move.", "65: Pass Pass", "65: -",
                           "65: (no move)", "65: 0/0"}) {
    EXPECT_EQ(after_turn(shut, turn), shut) << turn;
  }
  EXPECT_EQ(after_turn(shut, "6-1: Bar/24 Pass"), "bar:1,24:1,6:5 / 6:2,5:2");
  for (const char* turn : {"61:", "61: pass", "21: 25/24 pass"}) {
    EXPECT_THAT(input_error([&] { after_turn(shut, turn); }), HasSubstr("not legal")) << turn;
  }
}

// GNU Backgammon gives these IDs to one another.
TEST(ShuangluIds, GiveTheSideOnRollItsDiceAndItsScore) {
  for (const char* id : {"XGID=b---a-bAB-----A--A-b-----B:2:1:-1:31:5:2:0:7:10",
                         "b---a-bAB-----A--A-b-----B:2:1:-1:13:5:2:0:7",
                         "xgid: b---a-bAB-----A--A-b-----B:2:1:-1:31:5:2:0:7:10\n\nX:Ann   O:Bo",
                         "QAMRYGAAMGEAAA:AoHlACAAKAAE", "AoHlACAAKAAE QAMRYGAAMGEAAA",
                         "GNUbg ID: QAMRYGAAMGEAAA:AoHlACAAKAAE",
                         (" GNU Backgammon  Position ID: QAMRYGAAMGEAAA\n   Match ID   : "
                          "AoHlACAAKAAE\n +13-14-15-+ O: Bo")}) {
    SCOPED_TRACE(id);
    const Situation read = parse_situation(backgammon(), id);
    EXPECT_EQ(position_text(read.position), "bar:2,21:1,19:2,6:2 / bar:2,17:1,14:1,8:2,7:1");
    EXPECT_EQ(read.thrown, Throw::of(std::array{3, 1}));
    EXPECT_EQ(read.match, (MatchState{7, {2, 5}, 4}));
    EXPECT_EQ(read.colour, kBlack);
  }
}

TEST(ShuangluIds, MayHoldNoDiceAndNoMatch) {
  for (const char* id : {"XGID=-b----E-C---eE---c-e----B-:0:0:1:00:3:9:3:0:10",
                         "XGID=-b----E-C---eE---c-e----B-:0:0:1:D:0:0:0:0:10",
                         "XGID=-b----E-C---eE---c-e----B-", "position id：4HPwATDgc/ABMA"}) {
    const Situation read = parse_situation(backgammon(), id);
    EXPECT_EQ(read.position, backgammon().start()) << id;
    EXPECT_FALSE(read.thrown || read.match) << id;
  }
}

TEST(ShuangluIds, ThatAreDamagedAreRefused) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"XGID=-b----E-C---eE---c-e----B:0:0:1:31:0:0:0:0:10", "26 letters"},
           {"XGID=Ab----E-C---eE---c-e----B-", "26 letters"},
           {"XGID=-b----E-C---eE---c-e----B-:0:0:1", "nine numbers"},
           {"XGID=-b----E-C---eE---c-e----B-:0:0:1:30:0:0:0:0:10", "impossible dice"},
           {"XGID=-b----E-C---eE---c-e----C-", "too many horses"},
           {"XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:101:10", "100 at most"},
           {"4HPwATDgc/ABMA:cIkFAAAA", "not a match ID"},
           {"Position ID: 4HPwATDgc/ABMA:cIkFAAAA", "not a match ID"},
           {"Match ID: cIkFAAAAAAAE", "no position ID"}}) {
    const std::string& id = text;
    EXPECT_THAT(input_error([&] { parse_position(backgammon(), id); }), HasSubstr(cause)) << id;
  }
}

TEST(ShuangluMat, KeepsTurnsCubesAndScoresAndPassesOverTheRest) {
  EXPECT_EQ(turns_in(sample_mat()),
            "[0-0] b1 8/5 6/5; w1 24/18 18/13; b1 8/4 6/4; w1 8/2 8/7; b1 24/18* 24/18 13/7 13/7; "
            "w1 pass; b2 13/11 6/5; w2 bar/23 6/5;[2-0] w1 13/7 8/7;");
  const Transcript transcript = read_mat(backgammon(), sample_mat(), "file");
  EXPECT_THAT(transcript.players, testing::ElementsAre("Ann Lee", "Bo"));
  EXPECT_EQ(transcript.match_at(transcript.games[1], 0), (MatchState{5, {2, 0}}));
  ASSERT_EQ(transcript.notes.size(), 1);
  EXPECT_THAT(transcript.notes[0].english(), HasSubstr("2 doubles"));
}

TEST(ShuangluMat, ReadsAlikeInEachProgramsLayout) {
  const std::string mat = sample_mat();
  std::string squeezed;
  for (const std::string& line : split(mat, "\n")) {
    for (const std::string& word : split(line)) squeezed += word + " ";
    squeezed += "\n";
  }
  for (const std::string& text :
       {squeezed, absl::StrReplaceAll(mat, {{"        ", "\t"}}),
        absl::StrReplaceAll(mat, {{"65:      ", "65: Cannot Move"}, {"25/", "Bar/"}, {"????", ""}}),
        absl::StrReplaceAll(mat, {{"24/18 18/13", "24/13"}, {"13/7 13/7", "13/7(2)"}}),
        absl::StrReplaceAll(
            mat, {{"Wins 1 point", "Wins 1 point and the match"}, {"Drops", "Losses 1 point"}})}) {
    EXPECT_EQ(turns_in(text), turns_in(mat)) << text;
  }
}

TEST(ShuangluMat, NamesTheLineOfWhatItCannotRead) {
  const auto error = [](const char* from, const char* to) {
    return input_error([&] { turns_in(absl::StrReplaceAll(sample_mat(), {{from, to}})); });
  };
  EXPECT_THAT(error("8/4 6/4", "8/4 6/3"), HasSubstr("line 9: '8/4 6/3' is not legal"));
  EXPECT_THAT(error("42: 8/4 6/4", "42:"), HasSubstr("line 9"));
  EXPECT_THAT(error("42: 8/4 6/4", ""), HasSubstr("line 10: the other side's turn is missing"));
  EXPECT_THAT(error("Takes", "Drops"), HasSubstr("line 12: the game is over"));
  EXPECT_THAT(error("Ann Lee : 2", "Ann Lee : 5"), HasSubstr("line 16: the match is over"));
  EXPECT_THAT(error("Ann Lee : 2", "Ann Lee"), HasSubstr("line 17"));
  EXPECT_THAT(error("\"Backgammon", "\"NackGammon"), HasSubstr("a record of 'NackGammon'"));
  EXPECT_THAT(error(" Game 2", " 3 point match"), HasSubstr("a second match"));
  EXPECT_THAT(input_error([] { parse_record(backgammon(), sample_mat(), "file"); }),
              HasSubstr("another program"));
}

TEST(ShuangluMat, AMarkedIllegalPlayEndsOnlyItsOwnGame) {
  const std::string mat = absl::StrReplaceAll(sample_mat(), {{"8/4 6/4", "Illegal play (5;0;0)"}});
  EXPECT_EQ(turns_in(mat), "[0-0] b1 8/5 6/5; w1 24/18 18/13;[2-0] w1 13/7 8/7;");
  EXPECT_THAT(read_mat(backgammon(), mat, "file").notes[0].english(), HasSubstr("from line 9"));
}

TEST(ShuangluMat, APlayerKeepsItsColourInTheOtherColumn) {
  const std::string mat = sample_mat() + "Game 3\nBo : 1  Ann Lee : 2\n1) 31: 8/5 6/5\n";
  EXPECT_THAT(turns_in(mat), testing::EndsWith("[2-1] b1 8/5 6/5;"));
}

TEST(ShuangluMat, ASideThatIsShutOutNeedNotThrow) {
  const Judge judge = make_judge(backgammon());
  const std::array players = {make_strategy(judge, "learned").make_player(),
                              make_strategy(judge, "random").make_player()};
  int left_out = 0;
  for (int seed = 0; seed < 20; ++seed) {
    GameRecord game(backgammon(), kWhite);
    Luck luck(seed, 0);
    play_game(backgammon(), Start::of_game(backgammon()), luck, [&](const Moment& moment) {
      game.add(moment.thrown,
               players[moment.seat]->choose(moment.position, moment.thrown, luck.choices));
      return game.entries().back().play;
    });
    const std::string whole = mat_text(backgammon(), {.games = {game}});
    std::vector<std::string> lines = split(whole, "\n");
    constexpr std::size_t kHeadings = 4;
    for (std::size_t black = 1; black < game.entries().size(); black += 2) {
      const auto& [mover, other] = game.entries()[black].before;
      if (mover.horses[kBar] == 0 || (other.holding(2) & kHomeBoard) != kHomeBoard) continue;
      std::string& line = lines[kHeadings + black / 2];
      line.erase(line.rfind(' '));
      ++left_out;
    }
    EXPECT_EQ(turns_in(absl::StrJoin(lines, "\n")), turns_in(whole));
  }
  EXPECT_GT(left_out, 0);
}

TEST(ShuangluMat, AMatchSurvivesItsFile) {
  MatchRecord match{.target = 7, .seed = 12};
  PlayGenerator generator(backgammon());
  Random random(3);
  while (!match.finished()) {
    if (match.games.empty() || match.games.back().outcome()) {
      match.games.emplace_back(backgammon(), random.below(2));
    }
    GameRecord& game = match.games.back();
    const Throw thrown = draw(game.next_dice(), random);
    const auto plays = generator.generate(game.position(), thrown);
    game.add(thrown, plays[random.below(static_cast<int>(plays.size()))]);
  }
  EXPECT_EQ(
      record_text(backgammon(), parse_record(backgammon(), mat_text(backgammon(), match), "f")),
      record_text(backgammon(), match));
  EXPECT_THAT(input_error([] { mat_text(game_named("ping"), {}); }), HasSubstr("only backgammon"));
}

}  // namespace
}  // namespace kiansom::shuanglu
