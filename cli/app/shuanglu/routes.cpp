#include "cli/app/shuanglu/routes.h"

#include <algorithm>
#include <array>

#include "cli/app/shuanglu/contest_reports.h"
#include "cli/app/shuanglu/position_reports.h"
#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom::cli::shuanglu {
namespace {

constexpr int kMaxServedGames = 10'000'000;

// Those whose games are short enough for some to be finished in the time.
constexpr std::array<std::string_view, 6> kServedStrategies = {"random",  "runner",  "hitter",
                                                               "builder", "learned", "expectimax"};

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

Json answer_odds(const Fields& fields, const Control& control, const Voice& say) {
  for (const auto& name : {fields.text("strategy"), fields.text("opponent")}) {
    if (name && std::ranges::count(kServedStrategies, *name) == 0) {
      throw bad_input("there is no strategy {name} here, only {names}", excerpt(*name),
                      listed(kServedStrategies));
    }
  }
  const OddsReport report =
      odds_report(odds_request(fields, FileAccess::kNone, kMaxServedGames), control);
  if (std::get<ContestResult>(report.odds).trials == 0) {
    throw bad_input("no game was finished in the time; choose quicker strategies");
  }
  return odds_json(report, say);
}

}  // namespace

std::vector<Route> routes() {
  return {{"shuanglu/list", RouteKind::kList, {}, answer_list},
          {"shuanglu/show", RouteKind::kQuick, {"variant", "options", "position"}, answer_show},
          {"shuanglu/odds",
           RouteKind::kSearch,
           {"variant", "options", "position", "strategy", "opponent", "games", "plain", "seed"},
           answer_odds}};
}

}  // namespace kiansom::cli::shuanglu
