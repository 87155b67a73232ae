#include "cli/app/sanliujiu/routes.h"

#include "cli/app/sanliujiu/board_svg.h"
#include "cli/app/sanliujiu/odds_report.h"
#include "cli/app/sanliujiu/show.h"

namespace kiansom::cli::sanliujiu {
namespace {

Json answer_list(const Fields& /*fields*/, const Control& /*control*/, const Voice& say) {
  return list_json(say);
}

Json answer_show(const Fields& fields, const Control& /*control*/, const Voice& say) {
  const Rules rules = chosen_game(fields);
  Json json = show_json(rules, say);
  json["svg"] = board_svg(rules, chosen_start(fields, rules), say);
  return json;
}

Json answer_odds(const Fields& fields, const Control& control, const Voice& say) {
  constexpr OddsLimits kServed{.max_games = 10'000'000, .usual_states = 200'000};
  return odds_json(find_odds(odds_request(chosen_game_file(fields), fields, kServed), control),
                   say);
}

}  // namespace

std::vector<Route> routes() {
  return {{"sanliujiu/list", RouteKind::kList, {}, answer_list},
          {"sanliujiu/show",
           RouteKind::kQuick,
           {"variant", "options", "players", "position"},
           answer_show},
          {"sanliujiu/odds",
           RouteKind::kSearch,
           {"variant", "options", "players", "position", "hold", "games", "exact", "seed"},
           answer_odds}};
}

}  // namespace kiansom::cli::sanliujiu
