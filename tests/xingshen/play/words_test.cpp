#include <gmock/gmock.h>

#include "cli/app/common/voice.h"
#include "engine/common/error.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/rule_file.h"
#include "search/xingshen/coach/levels.h"
#include "search/xingshen/coach/review.h"

namespace kiansom::xingshen {
namespace {

// A language in which every translated pattern vanishes, but for its arguments.
std::string without_words(const Message& message) {
  return message.text([](const Message& part) {
    std::string names;
    for (const std::string_view name : message_detail::names_in(part.key()))
      names += fmt::format("<{{{}}}>", name);
    return names;
  });
}

TEST(Words, ErrorsKeepTheirCausesAsMessages) {
  for (const char* text : {"d6 d6", "d6 a1-a4", "d6xa1", "{open", "[Position \"B/W/. b place\"]",
                           "[Rule \"repetitions = 1\"] d6", "[Rules \"nine\"] d6"}) {
    try {
      parse_record(text);
      ADD_FAILURE() << text;
    } catch (const InputError& error) {
      EXPECT_THAT(without_words(error.message()),
                  testing::Not(testing::ContainsRegex("[a-z]{2} [a-z]{2}")))
          << error.what();
    }
  }
}

TEST(Words, OnlyBuiltInRulesHaveTranslatedNames) {
  for (const Rules& rules : builtin_rules()) {
    EXPECT_EQ(rules_words(rules).english(), rules.name());
    EXPECT_EQ(without_words(rules_words(rules)), "");
  }
  EXPECT_EQ(without_words(rules_words(Rules({.som_protects = true}))), "standard");
}

TEST(Words, AReviewReplacesOneInAnotherLanguage) {
  const Record record = parse_record("a1 {mine} d7 a4 g7 d1 a7xd1");
  Analyser analyser({.hash_bytes = std::size_t{1} << 20, .use_book = false});
  const Review review = review_game(analyser, record, {.limits = {.depth = 3}});
  const Record foreign = annotated(record, review, [](const Message&) { return "譯文"; });
  EXPECT_EQ(foreign.annotation(0).comment, "[review] 譯文");
  EXPECT_EQ(record_text(annotated(foreign, review)), record_text(annotated(record, review)));
}

TEST(Words, ARuleFileOpensWhateverItsCommentsAndNamesHold) {
  const Rules rules({.thoa = 0, .som_protects = true}, {"a\"b\\", {"甲　乙"}, "one\ntwo # '"});
  const Rules read =
      parse_rules(rules_toml(rules, [](const Message&) { return "「譯文」："; }), "f");
  EXPECT_EQ(read.choices(), rules.choices());
  EXPECT_EQ(read.name(), rules.name());
  EXPECT_EQ(parse_record(record_text(Record(Game(rules)))).game().rules().choices(),
            rules.choices());
}

TEST(Words, LevelsAndRulesAreFoundByTheNamesThatAreShown) {
  for (const cli::Language language : {cli::Language::kTraditional, cli::Language::kSimplified}) {
    const cli::Voice say{language};
    for (const Level& level : levels()) {
      EXPECT_NE(say(level_words(level)), level.name);
      EXPECT_EQ(&find_level(say(level_words(level))), &level);
    }
    for (const Rules& rules : builtin_rules()) {
      EXPECT_NE(say(rules_words(rules)), rules.name());
      EXPECT_EQ(&builtin_rules(say(rules_words(rules))), &rules);
    }
  }
}

}  // namespace
}  // namespace kiansom::xingshen
