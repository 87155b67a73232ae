#include "cli/terminal/shuanglu/setting.h"

#include "engine/shuanglu/notation.h"
#include "engine/shuanglu/rules_file.h"

namespace kiansom::cli::shuanglu {

Rules rules_for(const GameRequest& request) {
  Rules rules = load_rules(request.variant);
  if (request.bear_off) set_bear_off(rules, *request.bear_off);
  return rules;
}

Setting::Setting(const GameRequest& request)
    : rules(rules_for(request)),
      start(request.position ? Start{parse_position(rules, *request.position)}
                             : Start::of_game(rules)),
      judge(make_judge(rules, request.weights)) {}

Json Setting::heading() const {
  Json json;
  json["variant"] = rules.id;
  json["name"] = rules.name;
  json["position"] = position_text(start.position);
  json["assumptions"] = rules.assumptions;
  return json;
}

}  // namespace kiansom::cli::shuanglu
