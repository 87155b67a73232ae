#include "engine/common/toml_reader.h"

#include <gmock/gmock.h>

#include "engine/common/toml_writer.h"
#include "tests/common/program.h"

namespace kiansom::test {
namespace {

using testing::HasSubstr;

TEST(Toml, ReadsFullWidthSyntaxButKeepsStrings) {
  const TomlValue file = TomlValue::parse(
      "Ｎａｍｅ ＝ “Ａ，b”  # it's\nlist = ［１，２］\nON = True\ntext = \"Ｘ＝“y”\"", "f");
  EXPECT_EQ(file.at("name").string(), "Ａ，b");
  EXPECT_EQ(file.at("list").array().at(1).integer(0, 9), 2);
  EXPECT_TRUE(file.at("on").boolean());
  EXPECT_EQ(file.at("text").string(), "Ｘ＝“y”");
}

TEST(Toml, ReadsBackWhatIsWritten) {
  const std::vector<std::string> texts = {"", "行參 “Ａ” # '''", "\"\\\t\n\x7F"};
  const TomlValue file =
      TomlValue::parse(toml_line("list", texts, "a \"comment") + toml_line("on", true) +
                           toml_rows("rows", {{texts[2], "first"}, {-7}}),
                       "f");
  EXPECT_EQ(file.at("list").strings(), texts);
  EXPECT_TRUE(file.at("on").boolean());
  EXPECT_EQ(file.at("rows").array().at(0).string(), texts[2]);
  EXPECT_EQ(file.at("rows").array().at(1).integer(-9, 9), -7);
}

TEST(Toml, ErrorsNameTheLineAndCause) {
  const TomlValue file = TomlValue::parse("\nhand = 99\nmeetng = 'pin'", "f");
  EXPECT_EQ(input_error([&] { (void)file.at("hand").integer(0, 9); }),
            "f, line 2: 'hand' must be a whole number from 0 to 9, not 99");
  EXPECT_EQ(input_error([&] {
              file.allow_only({"hand", "meeting"});
            }),
            "f, line 3: unknown key 'meetng'; did you mean 'meeting'?");
  EXPECT_THAT(input_error([] { TomlValue::parse("a = 1\nb = ", "f"); }), HasSubstr("f, line 2"));
  EXPECT_THAT(input_error([] { TomlValue::parse("a-b = 1\na_b = 2", "f"); }), HasSubstr("twice"));
}

TEST(Toml, RefusesALaterFormatBeforeItsNewKeys) {
  const auto error = [](std::string_view text) {
    return input_error([&] { TomlValue::parse(text, "f").allow_only({"hand"}, 2); });
  };
  EXPECT_EQ(error("format = 2\nhand = 1"), "no error");
  EXPECT_EQ(error("version = 1"), "no error");
  EXPECT_THAT(error("new = 1\nformat = 3"), HasSubstr("line 2: this file needs a newer release"));
  EXPECT_THAT(error("version = 3"), HasSubstr("newer release"));
  EXPECT_THAT(error("format = '1'"), HasSubstr("without quotes"));
  EXPECT_THAT(error("fromat = 1"), HasSubstr("did you mean 'format'"));
}

TEST(Toml, RefusesDeepNesting) {
  std::string dotted = "a";
  for (int i = 0; i < 100'000; ++i) dotted += ".a";
  // The key also follows strings whose ends are easily mistaken.
  for (const std::string before : {"", R"(x = {b = """c"""", )",
                                   R"(x = “\” "#'''")"
                                   "\n"}) {
    EXPECT_THAT(input_error([&] { TomlValue::parse(before + dotted + " = 1", "f"); }),
                HasSubstr("nested"));
  }
  EXPECT_THAT(input_error([&] { TomlValue::parse("[" + dotted + "]", "f"); }), HasSubstr("nested"));
  // The deepest file that passes both limits.
  std::string deepest;
  for (int i = 0; i < 250; ++i) deepest += "a.a.a.a.a.a.a.a.a = {b = 1, ";
  EXPECT_TRUE(TomlValue::parse(deepest + "c = 1" + std::string(250, '}'), "f").at("a").is_table());
  EXPECT_THAT(input_error([] { TomlValue::parse("a = " + std::string(100'000, '['), "f"); }),
              HasSubstr("nested"));
}

}  // namespace
}  // namespace kiansom::test
