// The reports that need no contest: list, show, moves and hint.
#include <fmt/format.h>

#include "cli/terminal/shuanglu/board.h"
#include "cli/terminal/shuanglu/reports.h"
#include "engine/common/error.h"
#include "engine/shuanglu/gnubg_id.h"
#include "engine/shuanglu/notation.h"
#include "engine/shuanglu/play_text.h"
#include "engine/shuanglu/plays.h"
#include "engine/shuanglu/rules_file.h"
#include "search/shuanglu/hint.h"

namespace kiansom::cli::shuanglu {
namespace {

Json result_name(const Rules& rules, const Position& position) {
  if (const auto outcome = outcome_of(rules, position)) return outcome->sign > 0 ? "won" : "lost";
  return is_blocked(rules, position) ? Json("void") : Json();
}

Json throw_heading(const Setting& setting, const Throw& thrown) {
  Json json = setting.heading();
  json["dice"] = throw_text(thrown);
  json["throws_again"] = setting.rules.throws_again(setting.start.position.mover, thrown);
  json["result"] = result_name(setting.rules, setting.start.position);
  json["plays"] = Json::array();
  return json;
}

// With whichever side throws next first.
std::string next_position_text(const Setting& setting, const Throw& thrown, const Play& play) {
  const bool again = setting.rules.throws_again(setting.start.position.mover, thrown);
  return position_text(again ? play.after : play.after.swapped());
}

}  // namespace

std::string race_method_text(RaceMethod method) {
  return method == RaceMethod::kTwoSided
             ? "exact: two-sided, with perfect play by both"
             : "one-sided approximation: each side plays to finish in the fewest turns";
}

Json list_report() {
  Json json;
  for (const Rules& game : builtin_games()) {
    Json& entry = json["variants"].emplace_back();
    entry["id"] = game.id;
    entry["name"] = game.name;
    entry["aliases"] = game.aliases;
    entry["region"] = game.region;
    entry["summary"] = game.summary;
    entry["dice"] = game.dice.count();
    entry["position"] = position_text(game.start());
    entry["assumptions"] = game.assumptions;
  }
  for (const StrategyInfo& info : strategy_catalogue()) {
    json["strategies"].push_back(info.name);
    Json& entry = json["strategy_help"].emplace_back();
    entry["usage"] = info.usage;
    entry["summary"] = info.summary;
  }
  return json;
}

Json show_report(const Setting& setting) {
  const Position& position = setting.start.position;
  Json json = setting.heading();
  if (has_gnubg_ids(setting.rules)) json["gnubg_id"] = gnubg_id(position);
  json["pips"] = std::vector{position.mover.pips(), position.other.pips()};
  json["result"] = result_name(setting.rules, position);
  return json;
}

Json moves_report(const Setting& setting, const std::string& dice) {
  const Throw thrown = parse_throw(setting.rules.dice, dice);
  Json json = throw_heading(setting, thrown);
  json["positions"] = Json::array();
  if (!json["result"].is_null()) return json;
  PlayGenerator generator(setting.rules);
  for (const Play& play : generator.generate(setting.start.position, thrown)) {
    if (play.step_count == 0) continue;
    json["plays"].push_back(play_text(play));
    json["positions"].push_back(next_position_text(setting, thrown, play));
  }
  return json;
}

Json hint_report(const Setting& setting, const HintRequest& request, const Control& control) {
  const Rules& rules = setting.rules;
  const Position& position = setting.start.position;
  const Throw thrown = parse_throw(rules.dice, request.dice);
  if (request.exact && (request.depth || request.games > 0)) {
    throw InputError("--exact neither searches nor simulates, so it takes no --depth or --games");
  }
  const int depth = request.depth.value_or(max_depth(rules) / 2);
  if (depth < 0 || depth > max_depth(rules)) {
    throw InputError("the depth in {} is from 0 to {}, not {}", rules.id, max_depth(rules), depth);
  }
  Json json = throw_heading(setting, thrown);
  if (!json["result"].is_null()) return json;

  std::vector<Advice> advice;
  if (request.exact) {
    const auto solver = solve_race(rules, position);
    json["method"] = race_method_text(solver->method());
    advice = advise(rules, *solver, position, thrown);
  } else {
    const std::string rollouts =
        request.games == 0 ? ""
                           : fmt::format(", then rollouts by {}{}", default_strategy(setting.judge),
                                         setting.judge.learned ? " with variance reduction" : "");
    json["method"] = fmt::format("estimate: expectimax to depth {} with {}{}", depth,
                                 setting.judge.description, rollouts);
    advice = advise(setting.judge, position, thrown, {depth, request.games, request.seed}, control);
  }
  json["interrupted"] = control.stopped();
  for (const Advice& entry : advice) {
    if (entry.play.step_count == 0) continue;
    Json& row = json["plays"].emplace_back();
    row["play"] = play_text(entry.play);
    row["equity"] = entry.worth.equity;
    row["win"] = entry.worth.win;
    if (entry.games > 0) {
      row["games"] = entry.games;
      row["equity_stderr"] = entry.equity_error;
    } else if (!request.exact) {
      row["depth"] = entry.depth;
    }
    row["position"] = next_position_text(setting, thrown, entry.play);
  }
  return json;
}

std::string position_svg(const Setting& setting) {
  const Position& position = setting.start.position;
  return board_svg(setting.rules, {.position = position, .caption = position_text(position)});
}

std::string hint_svg(const Setting& setting, const Json& report) {
  if (report["plays"].empty()) return position_svg(setting);
  const Position& position = setting.start.position;
  const auto dice = report["dice"].get<std::string>();
  const auto best = report["plays"][0]["play"].get<std::string>();
  PlayGenerator generator(setting.rules);
  const auto legal = generator.generate(position, parse_throw(setting.rules.dice, dice));
  return board_svg(setting.rules, {.position = position,
                                   .caption = fmt::format("{}: {}", dice, best),
                                   .arrows = parse_play(position, legal, best).steps()});
}

}  // namespace kiansom::cli::shuanglu
