#include "cli/app/xingshen/requests.h"
#include "cli/app/xingshen/routes.h"
#include "cli/app/xingshen/sheets.h"
#include "engine/xingshen/rule_file.h"

namespace kiansom::cli {
namespace {

Json named_choices_json(const NamedChoices& choices, const Voice& say) {
  Json json = Json::array();
  for (const auto& [name, words] : choices) json.push_back({{"name", name}, {"title", say(words)}});
  return json;
}

}  // namespace

std::vector<Route> puzzle_routes(const ServiceSettings& settings) {
  const auto set_of = [options = settings.analyser](const Fields& fields, const Control& control) {
    return whole_puzzle_set(puzzle_request(fields), options, control);
  };
  return {
      {"puzzle", RouteKind::kSearch, puzzle_fields(),
       [set_of](const Fields& fields, const Control& control, const Voice& say) {
         return puzzles_json(set_of(fields, control), say);
       }},
      {"puzzle/choices",
       RouteKind::kList,
       {},
       [](const Fields&, const Control&, const Voice& say) {
         return Json{{"difficulties", named_choices_json(difficulty_choices(), say)},
                     {"themes", named_choices_json(theme_choices(), say)}};
       }},
      {"sheet/puzzles", RouteKind::kSearch, puzzle_fields(),
       [set_of](const Fields& fields, const Control& control, const Voice& say) {
         return puzzle_sheets(set_of(fields, control), say).json();
       }},
      {"sheet/rules",
       RouteKind::kQuick,
       {"rules", "rules_toml"},
       [](const Fields& fields, const Control&, const Voice& say) {
         const auto rules = rules_request(fields).value_or(xingshen::builtin_rules().front());
         return rules_sheet(rules, say).json();
       }},
      {"sheet/board", RouteKind::kList, {}, [](const Fields&, const Control&, const Voice& say) {
         return board_sheet(say).json();
       }}};
}

}  // namespace kiansom::cli
