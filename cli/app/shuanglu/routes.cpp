#include "cli/app/shuanglu/routes.h"

#include <algorithm>

#include "cli/app/shuanglu/board_json.h"
#include "cli/app/shuanglu/contest_reports.h"
#include "cli/app/shuanglu/play_routes.h"
#include "cli/app/shuanglu/position_reports.h"
#include "cli/app/shuanglu/stepwise_game.h"
#include "engine/common/error.h"

namespace kiansom::cli::shuanglu {
namespace {

constexpr int kMaxServedGames = 10'000'000;

Json answer_list(const Fields& /*fields*/, const Control& /*control*/, const Voice& say) {
  Json json = list_json(say);
  json["served_strategies"] = kServedStrategies;
  return json;
}

Json answer_show(const Fields& fields, const Control& /*control*/, const Voice& say) {
  const Setting setting = setting_from(fields, FileAccess::kNone);
  Json json = show_json(setting, say);
  json["svg"] = show_svg(setting, say);
  return json;
}

Message strategy_words(const StrategyInfo& info, const Rules& rules) {
  // The catalogue's summary explains an argument that no route takes.
  if (info.name == "expectimax") return phrase("Weighs every throw that may come next.");
  if (rules.contact != Contact::kHit && (info.name == "builder" || info.name == "hitter"))
    return phrase("Nothing is hit in this game, so it only heads for the goal.");
  return prose(info.summary);
}

// With `games`, as many as a duel of two such players has by default.
Json served_strategies_json(const Judge& judge, const Voice& say) {
  Json json = Json::array();
  for (const StrategyInfo& info : strategy_catalogue()) {
    if (std::ranges::count(kServedStrategies, info.name) == 0) continue;
    if (info.name == "learned" && !judge.learned) continue;
    const Strategy strategy = make_strategy(judge, std::string(info.name), FileAccess::kNone);
    json.push_back({{"name", info.name},
                    {"title", say(prose(info.title))},
                    {"about", say(strategy_words(info, judge.evaluator->rules()))},
                    {"games", quick_games(strategy, strategy)}});
  }
  return json;
}

Json answer_describe(const Fields& fields, const Control& /*control*/, const Voice& say) {
  const Setting setting = setting_from(fields, FileAccess::kNone);
  Json json = show_json(setting, say);
  json["id"] = setting.rules->id;
  json["board"] = board_json(*setting.rules, setting.start.position, kWhite, kWhite);
  json["strategies"] = served_strategies_json(setting.judge, say);
  return json;
}

Json answer_odds(const Fields& fields, const Control& control, const Voice& say) {
  check_served(fields.text("strategy"));
  check_served(fields.text("opponent"));
  const OddsReport report =
      odds_report(odds_request(fields, FileAccess::kNone, kMaxServedGames), control);
  if (std::get<ContestResult>(report.odds).trials == 0) {
    throw bad_input("no game was finished in the time; choose quicker strategies");
  }
  return odds_json(report, say);
}

Json answer_duel(const Fields& fields, const Control& control, const Voice& say) {
  check_served(fields.text("strategy"));
  check_served(fields.text("opponent"));
  return duel_json(duel_report(duel_request(fields, FileAccess::kNone, kMaxServedGames), control),
                   say);
}

}  // namespace

std::vector<Route> routes() {
  return {
      {"shuanglu/list", RouteKind::kList, {}, answer_list},
      {"shuanglu/show",
       RouteKind::kQuick,
       {"variant", "options", "rules_toml", "position"},
       answer_show},
      {"shuanglu/describe",
       RouteKind::kQuick,
       {"variant", "options", "rules_toml"},
       answer_describe},
      {"shuanglu/odds",
       RouteKind::kSearch,
       {"variant", "options", "rules_toml", "position", "strategy", "opponent", "games", "plain",
        "seed"},
       answer_odds},
      {"shuanglu/duel",
       RouteKind::kSearch,
       {"variant", "options", "rules_toml", "position", "strategy", "opponent", "games", "seed"},
       answer_duel},
      play_route(),
      hint_route()};
}

}  // namespace kiansom::cli::shuanglu
