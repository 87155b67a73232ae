#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "engine/shuanglu/notation.h"
#include "engine/shuanglu/rules_file.h"
#include "tests/common/program.h"
#include "tests/common/shared_cases.h"

namespace kiansom::shuanglu {

using test::input_error;
using testing::HasSubstr;

inline const Rules& game_named(std::string_view id) { return *find_builtin_game(id); }

inline Rules bearing_off_by(std::string_view id, std::string_view rule) {
  Rules rules = game_named(id);
  set_bear_off(rules, rule);
  return rules;
}

inline Rules by_the_book(std::string_view id, const std::string& option = "pushuang") {
  return with_options(game_named(id), {option});
}

// A suite with one case for each built-in game.
class EveryGame : public testing::TestWithParam<std::string> {
 protected:
  static const Rules& rules() { return game_named(GetParam()); }
};

inline auto every_game() {
  std::vector<std::string> ids;
  for (const Rules& game : builtin_games()) ids.push_back(game.id);
  return testing::ValuesIn(ids);
}

inline std::string by_id(const testing::TestParamInfo<std::string>& info) { return info.param; }

}  // namespace kiansom::shuanglu
