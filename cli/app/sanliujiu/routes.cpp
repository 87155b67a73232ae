#include "cli/app/sanliujiu/routes.h"

#include "cli/app/sanliujiu/board_json.h"
#include "cli/app/sanliujiu/board_svg.h"
#include "cli/app/sanliujiu/hint.h"
#include "cli/app/sanliujiu/odds_report.h"
#include "cli/app/sanliujiu/show.h"
#include "cli/app/sanliujiu/sitting_json.h"
#include "engine/common/error.h"
#include "engine/common/text.h"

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

Json answer_board(const Fields& fields, const Control& /*control*/, const Voice& say) {
  return board_json(chosen_game_file(fields), say);
}

Json answer_odds(const Fields& fields, const Control& control, const Voice& say) {
  constexpr OddsLimits kServed{.max_games = 10'000'000, .usual_states = 200'000};
  constexpr int kMostSolved = 1'500'000;  // enough for each of the built-in games
  OddsRequest request = odds_request(chosen_game_file(fields), fields, kServed);
  if (const std::optional<int> states = fields.integer("solve", 1, kMostSolved)) {
    request.query.max_states = *states;
    if (!fields.flag("exact")) request.query.method = Method::kExactIfItFits;
    request.screens_briefly = true;
  }
  return odds_json(find_odds(request, control), say);
}

void give_answers(Sitting& sitting, const Fields& fields) {
  constexpr std::size_t kMostAnswers = 4 * kMaxSeats;
  const std::vector<std::string> answers = split(fields.text("answers").value_or(""));
  if (answers.size() > kMostAnswers) {
    throw bad_input("at most {limit} answers at once", kMostAnswers);
  }
  for (const std::string& answer : answers) {
    sitting.answer(
        static_cast<int>(parse_integer(answer, phrase("the answer"), 0, kMaxSeats * kMaxHand)));
  }
}

Json answer_play(const Fields& fields, const Control& control, const Voice& say) {
  Sitting sitting(read_record(fields), fields.seed(), control);
  give_answers(sitting, fields);
  if (fields.flag("undo")) sitting.undo();
  if (fields.flag("throw")) sitting.let_program_throw();
  return sitting_json(sitting, say);
}

Json answer_hint(const Fields& fields, const Control& control, const Voice& say) {
  Sitting sitting(read_record(fields), fields.seed(), control);
  give_answers(sitting, fields);
  return hint_json(sitting, control, say);
}

std::vector<std::string> game_fields_and(std::vector<std::string> others) {
  others.insert(others.begin(), {"variant", "rules_toml", "options", "players"});
  return others;
}

std::vector<std::string> sitting_fields_and(std::vector<std::string> others) {
  others.insert(others.begin(),
                {"record", "people", "names", "throwing", "throws", "seed", "answers"});
  return game_fields_and(others);
}

}  // namespace

std::vector<Route> routes() {
  return {
      {"sanliujiu/list", RouteKind::kList, {}, answer_list},
      {"sanliujiu/show", RouteKind::kQuick, game_fields_and({"position"}), answer_show},
      {"sanliujiu/board", RouteKind::kQuick, game_fields_and({}), answer_board},
      {"sanliujiu/odds", RouteKind::kSearch,
       game_fields_and({"position", "hold", "games", "exact", "solve", "seed"}), answer_odds},
      {"sanliujiu/play", RouteKind::kSearch, sitting_fields_and({"undo", "throw"}), answer_play},
      {"sanliujiu/hint", RouteKind::kSearch, sitting_fields_and({}), answer_hint}};
}

}  // namespace kiansom::cli::sanliujiu
