#include "cli/app/shuanglu/hint_report.h"

#include <algorithm>
#include <utility>

#include "cli/app/common/prose.h"
#include "cli/app/common/sampling.h"
#include "cli/app/common/table.h"
#include "cli/app/shuanglu/board.h"
#include "engine/common/error.h"
#include "engine/shuanglu/notation.h"
#include "engine/shuanglu/play_text.h"
#include "search/common/simulation.h"
#include "search/shuanglu/expectimax.h"

namespace kiansom::cli::shuanglu {
namespace {

Aim aim_of(const Setting& setting) { return {*setting.judge.evaluator, setting.match}; }

Message how_found(const Advice& advice, bool exact) {
  if (advice.games > 0) return term("shuanglu", "{count} games", format_count(advice.games));
  return exact ? Message() : term("shuanglu", "depth {depth}", advice.depth);
}

// Nothing when it is stopped.
std::optional<HintReport> solved_hint(const HintRequest& request, const Control& control) {
  const Setting& setting = request.setting;
  const Position& position = setting.start.position;
  try {
    const auto solver =
        solve_race(*setting.rules, position, RaceMethod::kTwoSided, aim_of(setting), control);
    return HintReport{request, race_method_words(solver->method()),
                      advise(*setting.rules, *solver, position, request.thrown)};
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

HintReport searched_hint(HintRequest request, const Control& control) {
  const Setting& setting = request.setting;
  if (std::exchange(request.exact, false)) request.plan.depth = 0;  // its solving was stopped
  request.plan.match = setting.match;
  return {request, search_words(setting.judge, request.plan),
          advise(setting.judge, setting.start.position, request.thrown, request.plan, control)};
}

std::string sweeps_text(const Stakes& stakes, double sweeps, double trapped) {
  if (stakes.trapped == stakes.sweep) return format_percent(sweeps, 1);
  return fmt::format("{} ({})", format_percent(sweeps, 1), format_percent(trapped, 1));
}

Table hint_table(const HintReport& report, std::size_t lines, const Voice& say,
                 std::span<const Play> listed_plays) {
  const std::vector<Advice>& plays = report.plays;
  const Rules& rules = *report.request.setting.rules;
  const bool sweeps = rules.goal != Goal::kHome;
  const Aim aim = aim_of(report.request.setting);
  std::vector<Column> columns = {{"", Align::kRight},
                                 {say(term("shuanglu", "Play"))},
                                 {say(term("shuanglu", "Equity"))},
                                 {say(term("shuanglu", "Behind")), Align::kRight},
                                 {say(term("shuanglu", "Wins")), Align::kRight}};
  if (sweeps) {
    columns.push_back({say(term("shuanglu", "Sweeps")), Align::kRight});
    columns.push_back({say(term("shuanglu", "Swept")), Align::kRight});
  }
  if (aim.match()) columns.push_back({say(term("shuanglu", "Wins match")), Align::kRight});
  columns.push_back({""});
  Table table(columns);
  for (std::size_t rank = 0; rank < std::min(lines, plays.size()); ++rank) {
    const Advice& advice = plays[rank];
    const Worth& worth = advice.worth;
    const auto found = std::ranges::find(listed_plays, advice.play.after, &Play::after);
    const std::size_t index = listed_plays.empty() ? rank : found - listed_plays.begin();
    std::vector<std::string> cells = {
        std::to_string(index + 1), play_text(advice.play),
        equity_text(advice.games > 0 ? advice.sampled_equity : Estimate::exact(worth.equity)),
        rank == 0 ? "" : format_fixed(plays[0].worth.equity - worth.equity, 3),
        format_percent(worth.win, 1)};
    if (sweeps) {
      cells.push_back(sweeps_text(rules.stakes, worth.sweep_win, worth.trapped_win));
      cells.push_back(sweeps_text(rules.stakes, worth.sweep_loss, worth.trapped_loss));
    }
    if (aim.match()) cells.push_back(format_percent(aim.match_chance(worth.equity), 1));
    cells.push_back(say(how_found(advice, report.request.exact)));
    table.add_row(cells);
  }
  return table;
}

// The games are those of each play that was played out.
std::optional<Provenance> rollout_provenance(const HintReport& report) {
  if (report.plays.empty() || report.plays.front().games == 0) return std::nullopt;
  const HintRequest& request = report.request;
  Provenance provenance =
      provenance_of(request.setting, request.plan.seed, report.plays.front().games);
  if (!request.setting.start.thrown)
    provenance.conditions.push_back({"dice", throw_text(request.thrown)});
  provenance.conditions.push_back({"depth", std::to_string(request.plan.depth)});
  return provenance;
}

Message rollout_words(const HintReport& report) {
  const std::optional<Provenance> provenance = rollout_provenance(report);
  if (!provenance) return {};
  const Estimate& win = report.plays.front().sampled_win;
  return sentences(
      {too_few_games(win) ? phrase("Too few games to be sure of the order.") : Message(),
       provenance_words(*provenance)});
}

}  // namespace

Message race_method_words(RaceMethod method) {
  return method == RaceMethod::kTwoSided
             ? phrase("exact: two-sided, with perfect play by both")
             : phrase("one-sided approximation: each side plays to finish in the fewest turns");
}

Message search_words(const Judge& judge, const HintPlan& plan) {
  Message search =
      phrase("estimate: expectimax to depth {depth} with {judge}", plan.depth, judge.words);
  if (plan.games == 0) return search;
  const std::string strategy = default_strategy(judge);
  return judge.learned ? phrase("{search}, then rollouts by {strategy} with variance reduction",
                                search, strategy)
                       : phrase("{search}, then rollouts by {strategy}", search, strategy);
}

Message equity_words(bool in_match, const Message& method) {
  return in_match
             ? phrase(
                   "Equity is the chance of the match, on the scale of a game's stakes; {method}.",
                   method)
             : phrase("Equity is in stakes a game for the side on roll; {method}.", method);
}

int search_depth(const Fields& fields, const Rules& rules) {
  const int depth = fields.integer("depth", 0, kMaxDepth).value_or(usual_hint_depth(rules));
  if (depth > max_depth(rules)) {
    throw bad_input("the depth in {game} is from 0 to {most}, not {depth}", rules.id,
                    max_depth(rules), depth);
  }
  return depth;
}

HintRequest hint_request(const Fields& fields, FileAccess files) {
  HintRequest request{throw_request(fields, files)};
  const Rules& rules = *request.setting.rules;
  request.exact = fields.flag("exact");
  request.plan = {search_depth(fields, rules),
                  static_cast<std::uint64_t>(fields.count("games", 1, kMaxGames).value_or(0)),
                  fields.seed()};
  if (request.exact && (fields.has("depth") || fields.has("games"))) {
    throw bad_input("{exact} neither searches nor simulates, so it takes no {depth} or {games}",
                    fields.label("exact"), fields.label("depth"), fields.label("games"));
  }
  return request;
}

HintReport hint_report(const HintRequest& request, const Control& control) {
  if (request.setting.outcome()) return {request};
  const std::optional<HintReport> solved =
      request.exact ? solved_hint(request, control) : std::nullopt;
  HintReport report = solved ? *solved : searched_hint(request, control);
  std::erase_if(report.plays, [](const Advice& advice) { return advice.play.step_count == 0; });
  report.interrupted = control.stopped();
  return report;
}

std::string hint_text(const HintReport& report, std::size_t lines, const Voice& say,
                      std::span<const Play> listed_plays) {
  const std::vector<Advice>& plays = report.plays;
  if (plays.empty()) return throw_note(report.request, false, say);
  const Setting& setting = report.request.setting;
  std::string text =
      situation_text(setting, say) + hint_table(report, lines, say, listed_plays).text();
  if (plays.size() > lines)
    text += say(term("plays", "and {count} more", plays.size() - lines)) + "\n";
  text += say.line(equity_words(setting.match.has_value(), report.method));
  if (const Stakes& stakes = setting.rules->stakes; stakes.trapped != stakes.sweep) {
    text +=
        say.line(phrase("In brackets are the sweeps that win {stakes} stakes.", stakes.trapped));
  }
  if (const Message cited = rollout_words(report); !cited.empty()) text += paragraph(say(cited));
  return text + throw_note(report.request, true, say) + interruption_text(report.interrupted, say);
}

Json hint_json(const HintReport& report, const Voice& say) {
  Json json = throw_json(report.request, say);
  if (report.method.empty()) return json;
  json["method"] = say(report.method);
  json["interrupted"] = report.interrupted;
  if (const auto provenance = rollout_provenance(report)) json.update(provenance_json(*provenance));
  const Aim aim = aim_of(report.request.setting);
  for (const Advice& advice : report.plays) {
    Json& row = json["plays"].emplace_back();
    row["play"] = play_text(advice.play);
    row["equity"] = advice.worth.equity;
    row["win"] = advice.worth.win;
    row["loss"] = advice.worth.loss;
    row["sweep_win"] = advice.worth.sweep_win;
    row["sweep_loss"] = advice.worth.sweep_loss;
    row["trapped_win"] = advice.worth.trapped_win;
    row["trapped_loss"] = advice.worth.trapped_loss;
    if (aim.match()) row["match_win"] = aim.match_chance(advice.worth.equity);
    if (advice.games > 0) {
      row["games"] = advice.games;
      row["equity_stderr"] = advice.equity_error;
      row["equity_interval"] = {advice.sampled_equity.low, advice.sampled_equity.high};
      row["interval"] = {advice.sampled_win.low, advice.sampled_win.high};
      row["too_few_games"] = too_few_games(advice.sampled_win);
    } else if (!report.request.exact) {
      row["depth"] = advice.depth;
    }
    row["position"] = position_text(report.request.after(advice.play));
  }
  return json;
}

std::string hint_svg(const HintReport& report, const Voice& say) {
  const Setting& setting = report.request.setting;
  if (report.plays.empty()) return show_svg(setting, say);
  const Play& best = report.plays.front().play;
  return board_svg(*setting.rules,
                   {.position = setting.start.position,
                    .caption = throw_text(report.request.thrown) + ": " + play_text(best),
                    .arrows = best.steps(),
                    .note = rollout_words(report)},
                   say);
}

}  // namespace kiansom::cli::shuanglu
