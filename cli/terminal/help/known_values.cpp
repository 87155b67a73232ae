#include "cli/terminal/help/known_values.h"

#include "cli/terminal/common/language.h"
#include "engine/common/text.h"
#include "engine/sanliujiu/catalogue.h"
#include "engine/shuanglu/rules_file.h"
#include "engine/xingshen/rule_file.h"
#include "search/shuanglu/strategies.h"

namespace kiansom::cli {

std::vector<Suggestion> known_values(std::string_view group, std::string_view name) {
  const std::string key = name_key(name);
  std::vector<Suggestion> values;
  if (key == "lang") {
    values = {{"en", "English"}, {"zh-Hant", "繁體中文"}, {"zh-Hans", "简体中文"}};
  } else if (group == "sanliujiu" && key == "variant") {
    for (const auto& game : sanliujiu::builtin_games()) {
      values.push_back({game.about.id, say(prose(game.about.name))});
    }
  } else if (group == "shuanglu" && key == "variant") {
    for (const auto& game : shuanglu::builtin_games())
      values.push_back({game.id, say(prose(game.name))});
  } else if (group == "shuanglu" && (key == "strategy" || key == "opponent")) {
    for (const auto& strategy : shuanglu::strategy_catalogue()) {
      values.push_back({std::string(strategy.name), say(prose(strategy.summary))});
    }
  } else if (key == "rules" || (group == "rules" && key == "name")) {
    for (const auto& rules : xingshen::builtin_rules()) values.push_back({rules.name(), ""});
  } else if (group == "completion" && key == "shell") {
    values = {{"bash", ""}, {"fish", ""}, {"zsh", ""}};
  }
  return values;
}

}  // namespace kiansom::cli
