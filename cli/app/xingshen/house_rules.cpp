#include "cli/app/xingshen/house_rules.h"

#include <algorithm>

#include "cli/app/xingshen/requests.h"
#include "engine/common/error.h"
#include "engine/common/printable.h"
#include "engine/common/text.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/record.h"
#include "engine/xingshen/rule_file.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

constexpr std::string_view kUnnamedRules = "house";

struct RuleOption {
  RuleChoices choices;  // the rules in hand, with this option taken
  Message words;
};

struct RuleQuestion {
  std::string key;  // in a rule file
  Message title;
  Message answer;
  Message standard_answer;
  std::vector<RuleOption> options;
};

Message capture_lines_words(LineSet lines) {
  if (lines == 0) return phrase("nowhere");
  return lines == kAllLines ? phrase("on every line")
                            : phrase("on the {lines}", lines_words(lines));
}

// The words for an enumeration or a flag, in the order of its values.
auto worded_as(std::vector<Message> words) {
  return
      [words = std::move(words)](auto value) { return words.at(static_cast<std::size_t>(value)); };
}

std::vector<RuleQuestion> rule_questions(const RuleChoices& chosen) {
  std::vector<RuleQuestion> questions;
  const auto add = [&]<typename Value>(const char* key, Value RuleChoices::*choice, Message title,
                                       std::type_identity_t<std::vector<Value>> values,
                                       const auto& words) {
    if (std::ranges::count(values, chosen.*choice) == 0) values.push_back(chosen.*choice);
    RuleQuestion question{
        key, std::move(title), words(chosen.*choice), words(RuleChoices{}.*choice), {}};
    for (const Value value : values) {
      question.options.push_back({chosen, words(value)});
      question.options.back().choices.*choice = value;
    }
    questions.push_back(std::move(question));
  };
  const std::vector<LineSet> lines = {0,
                                      kSides,
                                      kSpokes,
                                      kDiagonals,
                                      kSides | kSpokes,
                                      kSides | kDiagonals,
                                      kSpokes | kDiagonals,
                                      kHorizontals,
                                      kVerticals,
                                      kAllLines};
  add("tan", &RuleChoices::tan, phrase("Taⁿ captures"), lines, capture_lines_words);
  add("thoa", &RuleChoices::thoa, phrase("Thoa captures"), lines, capture_lines_words);
  add("kong", &RuleChoices::kong, phrase("Kòng captures"), lines, capture_lines_words);
  add("som_takes", &RuleChoices::som_takes, phrase("Two soms at once take"),
      {SomTakes::kOnePerMove, SomTakes::kOnePerLine},
      worded_as({phrase("one stone"), phrase("a stone each")}));
  add("som_protects", &RuleChoices::som_protects, phrase("A stone in a som may be chosen"),
      {false, true}, worded_as({phrase("like any other"), phrase("only if there is no other")}));
  add("first_slider", &RuleChoices::first_slider, phrase("The first to slide"),
      {Side::kBlack, Side::kWhite}, side_words);
  add("full_board", &RuleChoices::full_board, phrase("If the board fills with no capture"),
      {FullBoard::kEachRemoves, FullBoard::kBlackLoses, FullBoard::kDraw},
      worded_as({phrase("each side removes a stone"), phrase("Black loses"),
                 phrase("the game is drawn")}));
  add("blocked", &RuleChoices::blocked, phrase("A player who cannot slide"),
      {Blocked::kLoses, Blocked::kPasses, Blocked::kRemoves},
      worded_as({term("blocked", "loses"), term("blocked", "passes"),
                 term("blocked", "removes a neighbour, and slides there")}));
  add("repetitions", &RuleChoices::repetitions, phrase("A repeated position draws"),
      {2, 3, 4, 5, 0}, [](int times) {
        return times == 0 ? term("draws", "never")
                          : phrase("when it has come up {times} times", times);
      });
  add("quiet_plies", &RuleChoices::quiet_plies, phrase("Sliding with no capture draws"),
      {20, 30, 50, 100, 200, 0}, [](int slides) {
        return slides == 0
                   ? term("draws", "never")
                   : counted(slides, "after {slides} slide", "after {slides} slides", slides);
      });
  return questions;
}

std::string rule_line(const RuleChoices& choices, const std::string& key) {
  const std::string file = rules_toml(Rules(choices));
  const std::size_t start = file.find("\n" + key + " ") + 1;
  return std::string(trim(file.substr(start, file.find_first_of("#\n", start) - start)));
}

// Rules with no name of their own are the built-in set that plays alike, if there is one.
Rules named_rules(const Rules& given, const std::optional<std::string>& name) {
  if (name && !trim(*name).empty()) {
    return Rules(given.choices(), {.name = printable(trim(*name))});
  }
  const auto twin = std::ranges::find(builtin_rules(), given.choices(), &Rules::choices);
  return given.name() == kUnnamedRules && twin != builtin_rules().end() ? *twin : given;
}

}  // namespace

Message rules_title(const Rules& rules) {
  if (rules.name() == kUnnamedRules) return term("rules", "house");
  try {
    const Rules& namesake = builtin_rules(rules.name());
    return namesake.choices() == rules.choices()
               ? rules_words(namesake)
               : term("rules", "changed {rules}", rules_words(namesake));
  } catch (const InputError&) {
    return rules_words(rules);
  }
}

Json rule_differences_json(const Rules& rules, const Voice& say) {
  Json list = Json::array();
  for (const RuleQuestion& question : rule_questions(rules.choices())) {
    if (question.answer == question.standard_answer) continue;
    list.push_back({{"name", question.key},
                    {"title", say(question.title)},
                    {"text", say("{choice} (standard: {standard})", question.answer,
                                 question.standard_answer)}});
  }
  return list;
}

Json rule_form_json(const Fields& fields, const Voice& say) {
  const Rules rules =
      named_rules(rules_request(fields).value_or(builtin_rules().front()), fields.text("name"));
  Json json = {{"rules", rules.name()},
               {"rules_toml", is_builtin(rules) ? Json() : Json(rules_toml(rules))},
               {"title", say(rules_title(rules))},
               {"differences", rule_differences_json(rules, say)}};
  for (const RuleQuestion& question : rule_questions(rules.choices())) {
    Json options = Json::array();
    for (const auto& [choices, words] : question.options)
      options.push_back({{"line", rule_line(choices, question.key)}, {"title", say(words)}});
    json["choices"].push_back({{"name", question.key},
                               {"title", say(question.title)},
                               {"line", rule_line(rules.choices(), question.key)},
                               {"options", options}});
  }
  return json;
}

}  // namespace kiansom::cli
