// The routes of 三六九 and 双陆. Their commands take files where they take names, so every name is
// first matched against what is built in.
#include <algorithm>
#include <array>

#include "cli/app/sanliujiu/routes.h"
#include "cli/serve/routes.h"
#include "cli/terminal/shuanglu/reports.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/shuanglu/rules_file.h"

namespace kiansom::cli {
namespace {

constexpr int kMaxServedGames = 10'000'000;

// Those that read no file, and whose games are short enough to stop on time.
constexpr std::array<std::string_view, 6> kServedStrategies = {"random",  "runner",  "hitter",
                                                               "builder", "learned", "expectimax"};

shuanglu::GameRequest tables_game_of(const Fields& fields) {
  const std::string name = fields.required_text("variant");
  const shuanglu::Rules* rules = shuanglu::find_builtin_game(name);
  if (rules == nullptr) throw InputError("no built-in game is called {}", excerpt(name));
  return {.variant = rules->id, .position = fields.text("position")};
}

std::optional<std::string> strategy_of(const Fields& fields, const std::string& field) {
  std::optional<std::string> name = fields.text(field);
  if (name && std::ranges::find(kServedStrategies, *name) == kServedStrategies.end()) {
    throw InputError("the server has no strategy {}; /api/shuanglu/list names them",
                     excerpt(*name));
  }
  return name;
}

Json list_tables_games(const Fields& /*fields*/, const Control& /*control*/, const Voice&) {
  Json json = shuanglu::list_report();
  json["served_strategies"] = kServedStrategies;
  return json;
}

Json show_tables_game(const Fields& fields, const Control& /*control*/, const Voice&) {
  const shuanglu::Setting setting(tables_game_of(fields));
  Json json = shuanglu::show_report(setting);
  json["svg"] = shuanglu::position_svg(setting);
  return json;
}

Json tables_game_odds(const Fields& fields, const Control& control, const Voice&) {
  const shuanglu::OddsRequest request{
      .strategy = strategy_of(fields, "strategy"),
      .opponent = strategy_of(fields, "opponent"),
      .sampling = {.games = fields.integer("games", 1, kMaxServedGames), .seed = fields.seed()},
      .plain = fields.flag("plain")};
  return shuanglu::odds_report(shuanglu::Setting(tables_game_of(fields)), request, control);
}

}  // namespace

std::vector<Route> odds_routes() {
  std::vector<Route> routes = sanliujiu::routes();
  routes.insert(routes.end(),
                {{"shuanglu/list", RouteKind::kList, {}, list_tables_games},
                 {"shuanglu/show", RouteKind::kQuick, {"variant", "position"}, show_tables_game},
                 {"shuanglu/odds",
                  RouteKind::kSearch,
                  {"variant", "position", "strategy", "opponent", "games", "plain", "seed"},
                  tables_game_odds}});
  return routes;
}

}  // namespace kiansom::cli
