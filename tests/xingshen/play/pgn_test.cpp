// Records as the PGN standard allows them, and as Sanmill exports them.
#include <gmock/gmock.h>

#include "engine/common/text.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/record.h"
#include "engine/xingshen/rule_file.h"
#include "engine/xingshen/sanmill.h"
#include "search/common/random.h"
#include "tests/common/program.h"

namespace kiansom::xingshen {
namespace {

using testing::HasSubstr;

constexpr const char* kDaSanQi = "[Variant \"Da San Qi\"]\n";

std::string moves_in(std::string_view text) {
  return moves_text(parse_record(text).game().moves());
}

std::string refusal_of(std::string_view text) {
  return test::input_error([&] { parse_record(text); });
}

std::string with_fen(std::string_view fen) {
  return fmt::format("{}[FEN \"{}\"]\n[SetUp \"1\"]\n", kDaSanQi, fen);
}

// By the names of Sanmill's squares.
std::string sanmill_fen(const Game& game) {
  const Position& position = game.position();
  std::string board;
  for (const std::string& name : split("d5 e5 e4 e3 d3 c3 c4 c5 d6 f6 f4 f2 d2 b2 b4 b6 "
                                       "d7 g7 g4 g1 d1 a1 a4 a7")) {
    const auto point = static_cast<Point>(std::ranges::find(kPointNames, name) - &kPointNames[0]);
    if (name == "d6" || name == "d7") board += '/';
    board += contains(position.stones(Side::kBlack), point)   ? 'O'
             : contains(position.stones(Side::kWhite), point) ? '@'
             : contains(position.covered, point)              ? 'X'
                                                              : '*';
  }
  return fmt::format(
      "{} {} {} {} {} {} {} 0 0 -1 -1 -1 -1 0 {} 9 ids:nodes", board,
      position.side == Side::kBlack ? 'w' : 'b', position.phase == Phase::kSlide ? "m s" : "p p",
      count(position.stones(Side::kBlack)), position.in_hand(Side::kBlack),
      count(position.stones(Side::kWhite)), position.in_hand(Side::kWhite), game.quiet_plies());
}

TEST(Pgn, OnlyTheMainLineIsPlayed) {
  for (const char* text :
       {"1. d6 a7 ; b4 {\n2. f4", "1. d6 a7;b4\n2. f4", "1. d6 a7 {;} 2. f4",
        "% b4 {\n1. d6 a7\n%(\n2. f4", "1. d6 $1 a7$14 $0 2.f4*", "1 d6 1... a7 2 f4",
        "1. d6 (1. b4 {:)} (1. a1 ; )\n) g7) 1... a7 2. f4", R"(1. d6 {C:\} a7 {b4} 2. f4)",
        "[\nEvent\n\"a ; b\"\n]\v1. d6 a7 2. f4", "1．d6，a7；2．f4", "d6 (so; good) a7 f4"}) {
    EXPECT_EQ(moves_in(text), "d6 a7 f4") << text;
  }
}

TEST(Pgn, GlyphsBecomeMarksOrAreKept) {
  const Record record = parse_record("d6 $4 $14 a7! $2 ; so\nb4");
  EXPECT_EQ(record.annotation(1), (Annotation{"??", "$14"}));
  EXPECT_EQ(record.annotation(2), (Annotation{"!", "? so"}));
  EXPECT_THAT(refusal_of("d6 $256"), HasSubstr("0 to 255"));
}

TEST(Pgn, AVictimMayBePartedFromItsMove) {
  for (const std::string turn :
       {"g7 xb4", "g7!xb4", "g7 {a} xb4", "g7 $1xb4", "g7 (g4) 3. xb4", "g7 ; a\nxb4", "g7 x b4"}) {
    EXPECT_EQ(moves_in("a7 b4 d7 f2 " + turn + " a1"), "a7 b4 d7 f2 g7xb4 a1") << turn;
  }
  EXPECT_EQ(parse_record("a7 b4 d7 f2 g7! {a}xb4 {b}").annotation(5), (Annotation{"!", "a b"}));
  EXPECT_THAT(refusal_of("a7 b4 d7 f2 g7\na1"), HasSubstr("line 1: illegal move 'g7'"));
  EXPECT_EQ(moves_in(R"([Position ".BBWWBBW/BWWBBBWB/WWBBWWBW w place"] a7 xa7 xd7)"),
            "a7 xa7 xd7");
}

TEST(Pgn, AResultEndsAGameThatHasNoTags) {
  const std::string text = "1. d6 1-0\n\n1. a1 a4 *\n";
  EXPECT_THAT(refusal_of(text), HasSubstr("holds 2 games"));
  EXPECT_EQ(moves_text(parse_record(text, 2).game().moves()), "a1 a4");
}

TEST(Pgn, NothingThatChangesTheGameIsDropped) {
  for (const auto& [text, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"1. 5 13 2. 20 19", "'5' is no move"},
           {"1. d6 13 2. b4", "'13' is no move"},
           {"5", "'5' is no move"},
           {"1. 32-28", "'32-28' is no move"},
           {"1... a7", "the first is missing"},
           {"d6 a7) b4", "has not begun"},
           {"(1. d6 a7)", "no game"},
           {"[d6 a7]", "a tag is written"},
           {"[SetUp \"1\"] d6", "no FEN tag"},
           {"[Variant \"Morabaraba\"] d6", "a record of 'Morabaraba'"},
           {"[Variant \"Custom\"] d6", "Custom"},
           {"[Site \"Sanmill\"] d6", "Nine Men's Morris"},
           {R"([Rules "expert"] [Variant "Da San Qi"] d6)", "the Variant tag says"},
           {R"([FEN "B......./......../........ w place"] [SetUp "0"])", "different starts"}}) {
    EXPECT_THAT(refusal_of(text), HasSubstr(cause));
  }
}

TEST(Pgn, TagsInWhatWeWroteStayNotes) {
  Record record = parse_record("[Black \"first\"] d6");
  for (const char* name : {"Variant", "FEN", "SetUp"}) record.set_tag(name, "Da San Qi");
  record.set_tag("Site", "Sanmill");
  EXPECT_EQ(record_text(parse_record(record_text(record))), record_text(record));
}

TEST(Sanmill, ItsWhiteIsOurBlack) {
  const Record record =
      parse_record(kDaSanQi + std::string(R"([White "a"] [Black "b"] [WhiteElo "9"] d6 f4 1-0)"));
  EXPECT_THAT(record.tags(),
              testing::ElementsAre(Tag{"Black", "a"}, Tag{"White", "b"}, Tag{"BlackElo", "9"}));
  EXPECT_EQ(record.outcome(), Outcome::kBlack);
  EXPECT_EQ(parse_record(record_text(record)).tags(), record.tags());
}

TEST(Sanmill, RandomGamesAreReadFromAnyOfTheirPositions) {
  int double_soms = 0;
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    Game game(as_sanmill_plays(builtin_rules("da-san-qi")));
    std::string text = kDaSanQi;
    while (!game.result() && game.moves().size() < 70) {
      if (std::ssize(game.moves()) == seed) text = with_fen(sanmill_fen(game));
      const std::vector<Move> moves = game.legal_moves();
      game.play(moves[random.below(static_cast<int>(moves.size()))]);
      double_soms += count(game.moves().back().victims()) > 1 ? 1 : 0;
      for (const char letter : move_text(game.moves().back()))
        text += letter == 'x' ? " {took}x" : std::string(1, letter);
      text += ' ';
    }
    const Record copy = parse_record(record_text(parse_record(text)));
    EXPECT_EQ(copy.game().position(), game.position()) << text;
    EXPECT_EQ(copy.game().quiet_plies(), game.quiet_plies()) << text;
  }
  EXPECT_GT(double_soms, 5);
}

TEST(Sanmill, AFenThatWeCannotPlayIsRefused) {
  EXPECT_THAT(refusal_of(with_fen("********/********/******** w p p 0 9 0 9 0 0 0 0 0 0 0 0 1")),
              HasSubstr("9 and 9 stones in hand"));
  EXPECT_THAT(refusal_of(with_fen("@@******/********/OO*****O w p r 3 9 2 10 1 0 0 0 0 0 0 0 3")),
              HasSubstr("middle of a turn"));
  EXPECT_THAT(refusal_of(with_fen("********/******** w p p")), HasSubstr("Sanmill writes"));
}

}  // namespace
}  // namespace kiansom::xingshen
