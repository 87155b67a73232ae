#include "engine/xingshen/record.h"

#include <gmock/gmock.h>

#include "engine/common/file.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/rule_file.h"
#include "search/common/random.h"
#include "tests/common/program.h"
#include "tests/common/shared_cases.h"

namespace kiansom::xingshen {
namespace {

using testing::HasSubstr;

std::string record_error(std::string_view text) {
  return test::input_error([&] { parse_record(text); });
}

TEST(Record, TheSampleOfFormat1OpensAndIsWrittenBackUnchanged) {
  const std::string text = read_text_file(test::source_path("tests/formats/record.format-1.som"));
  const Record record = parse_record(text);
  EXPECT_EQ(moves_text(record.game().moves()), "d6 a7 b4 g7 d7 a1");
  EXPECT_EQ(record.tag("event"), "廟口 \"cup\"");
  EXPECT_EQ(record.annotation(4), (Annotation{"??", "擔！ A brace: }, and\na second line."}));
  EXPECT_EQ(record.outcome_text(), "Black wins by resignation");
  EXPECT_EQ(record_text(record), text);
}

TEST(Record, RandomGamesSurviveARoundTripUnderEveryKindOfRules) {
  const std::vector<std::string> scraps = {"{", "}",    "\\", "\"", "[", "｝",
                                           "”", "，好", "\n", "#",  "(", " d6 "};
  std::vector<Rules> rule_sets = builtin_rules();
  for (const Blocked blocked : {Blocked::kPasses, Blocked::kRemoves}) {
    rule_sets.emplace_back(
        RuleChoices{.tan = kSpokes, .som_takes = SomTakes::kOnePerLine, .blocked = blocked},
        RuleNames{.name = "standard", .description = "Grandmother's \"#1\""});
  }
  for (std::size_t seed = 0; seed < 20 * rule_sets.size(); ++seed) {
    Random random(seed);
    const auto any = [&](const auto& items) {
      return items[random.below(static_cast<int>(items.size()))];
    };
    Record record{Game(rule_sets[seed % rule_sets.size()])};
    record.set_tag("Event", any(scraps) + any(scraps));
    while (!record.over() && random.below(80) != 0) {
      const Move move = any(record.game().legal_moves());
      const bool forgets = move.to() != kNoPoint && move.victims() != 0 && random.below(9) == 0;
      record.play(forgets ? move.uncalled() : move);
      const std::size_t plies = record.game().moves().size();
      if (random.below(4) == 0) record.set_comment(plies, any(scraps) + any(scraps) + any(scraps));
      if (random.below(4) == 0) record.set_mark(plies, "!?");
    }
    const Record copy = parse_record(record_text(record));
    ASSERT_EQ(copy.game().moves(), record.game().moves()) << record_text(record);
    EXPECT_EQ(copy.game().rules().choices(), record.game().rules().choices());
    EXPECT_EQ(copy.game().rules().names().description, record.game().rules().names().description);
    EXPECT_EQ(copy.tags(), record.tags());
    EXPECT_EQ(copy.outcome(), record.outcome());
    for (std::size_t plies = 0; plies <= copy.game().moves().size(); ++plies) {
      EXPECT_EQ(copy.annotation(plies), record.annotation(plies));
    }
  }
}

TEST(Record, ReadsWhatAnInputMethodTypes) {
  const Record record =
      parse_record("［ＲＵＬＥＳ　“進階版”］\n１．Ｄ６，Ａ７？｛好，真好｝ 2) b4 (2. f4) 0-1");
  EXPECT_EQ(record.game().rules().name(), "advanced");
  EXPECT_EQ(moves_text(record.game().moves()), "d6 a7 b4");
  EXPECT_EQ(record.annotation(2), (Annotation{"?", "好，真好"}));
  EXPECT_EQ(record.annotation(3).comment, "(2. f4)");
  EXPECT_EQ(record.outcome(), Outcome::kWhite);
}

TEST(Record, AnErrorNamesItsLineAndCause) {
  EXPECT_THAT(record_error("d6\n\nd6"), HasSubstr("line 3: illegal move 'd6'"));
  EXPECT_THAT(record_error("d6\n{open\n\n"), HasSubstr("line 2: a comment has no closing }"));
  EXPECT_THAT(record_error("[Format \"2\"]"), HasSubstr("newer release"));
  EXPECT_THAT(record_error("[Rules \"mine.toml\"] d6"), HasSubstr("no rules are called"));
  EXPECT_THAT(record_error("[Result \"black\"] d6 0-1"), HasSubstr("the moves end with white"));
  EXPECT_THAT(record_error("[Position \"BB....../WWW...../........ b slide\"] [Result \"black\"]"),
              HasSubstr("the moves say otherwise"));
  EXPECT_THAT(record_error(" \n"), HasSubstr("no game"));
}

TEST(Record, OneOfSeveralGamesMustBeChosen) {
  const std::string text = "[Round \"1\"] d6\n[Round \"2\"] a1 a4\n";
  EXPECT_THAT(record_error(text), HasSubstr("holds 2 games"));
  EXPECT_EQ(moves_text(parse_record(text, 2).game().moves()), "a1 a4");
  EXPECT_THAT(test::input_error([&] { parse_record(text, 3); }), HasSubstr("no game 3"));
}

TEST(Record, CannotCarryTerminalEscapes) {
  EXPECT_EQ(parse_record("[Black \"a\x1b[2Jb\"] d6").tag("Black"), "a [2Jb");
}

}  // namespace
}  // namespace kiansom::xingshen
