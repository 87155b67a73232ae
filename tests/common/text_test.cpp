#include "engine/common/text.h"

#include <gmock/gmock.h>

#include "tests/common/program.h"

namespace kiansom::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

TEST(Text, ReadsWhatEditorsSave) {
  EXPECT_EQ(decode_text("\xEF\xBB\xBFx\r\ny\rz"), "x\ny\nz");
  EXPECT_EQ(decode_text("\xFF\xFEx\0\x4C\x88\r\0\n\0"s), "x行\n");
  EXPECT_EQ(decode_text("\xFE\xFF\0x\xD8\x40\xDC\x00"s), "x𠀀");
}

TEST(Text, OnlyAByteOrderMarkMeansUtf16) {
  EXPECT_THAT(input_error([] { decode_text("x\0y\0"s); }), HasSubstr("byte-order mark"));
  // Half a character, and half a surrogate pair.
  for (const std::string& end : {"x"s, "\x40\xD8x\0"s}) {
    EXPECT_THAT(input_error([&] { decode_text("\xFF\xFE\n\0"s + end); }), HasSubstr("line 2"));
  }
}

TEST(Text, NamesTheLineOfAnotherEncoding) {
  EXPECT_THAT(input_error([] { decode_text("ok\n\xA6\xE6"); }), HasSubstr("line 2"));
}

TEST(Text, FoldsWhatInputMethodsType) {
  EXPECT_EQ(folded_text("Ａ１－ａ４×Ｄ７，\u3000ｄ６。"), "a1-a4xd7, d6.");
  EXPECT_EQ(plain_text("、·・。×→−‘’“”【】…參"), R"(,...x--''""[]...參)");
  EXPECT_EQ(name_key("Kiâⁿ-som"), "kiansom");
  EXPECT_EQ(name_key("天棋（永泰）"), name_key("天棋(永泰)"));
}

TEST(Text, SuggestsOnlyANearName) {
  const std::vector<std::string> names = {"analyse", "advise", "bench"};
  EXPECT_THAT(did_you_mean("analyze", names), HasSubstr("'analyse'"));
  EXPECT_EQ(did_you_mean("quit", names), "");
}

TEST(Text, ReadsNumbersAsPeopleWriteThem) {
  for (const char* text : {"1000000", "1,000,000", "1_000_000", "1e6", "１００００００"}) {
    EXPECT_EQ(parse_integer(text, "n", 0, 2'000'000), 1'000'000) << text;
  }
  for (const char* text : {"1,5", "1.5", "", "nan", "1e300", "-1", "ten"}) {
    EXPECT_THAT(input_error([&] { parse_integer(text, "n", 0, 100); }), HasSubstr("n must be"));
  }
  EXPECT_THAT(input_error([] { parse_number("nan", "t", 0, 1); }), HasSubstr("t must be"));
}

TEST(Text, ChineseCharactersFillTwoColumns) { EXPECT_EQ(display_width("som 參"), 6); }

}  // namespace
}  // namespace kiansom::test
