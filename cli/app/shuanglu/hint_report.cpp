#include "cli/app/shuanglu/hint_report.h"

#include <algorithm>

#include "cli/app/common/table.h"
#include "cli/app/shuanglu/board.h"
#include "engine/common/error.h"
#include "engine/shuanglu/notation.h"
#include "engine/shuanglu/play_text.h"
#include "search/common/simulation.h"
#include "search/shuanglu/expectimax.h"

namespace kiansom::cli::shuanglu {
namespace {

Message search_words(const Judge& judge, const HintPlan& plan) {
  Message search =
      phrase("estimate: expectimax to depth {depth} with {judge}", plan.depth, judge.words);
  if (plan.games == 0) return search;
  const std::string strategy = default_strategy(judge);
  return judge.learned ? phrase("{search}, then rollouts by {strategy} with variance reduction",
                                search, strategy)
                       : phrase("{search}, then rollouts by {strategy}", search, strategy);
}

Message how_found(const Advice& advice, bool exact) {
  if (advice.games > 0) return term("shuanglu", "{count} games", format_count(advice.games));
  return exact ? Message() : term("shuanglu", "depth {depth}", advice.depth);
}

}  // namespace

Message race_method_words(RaceMethod method) {
  return method == RaceMethod::kTwoSided
             ? phrase("exact: two-sided, with perfect play by both")
             : phrase("one-sided approximation: each side plays to finish in the fewest turns");
}

HintRequest hint_request(const Fields& fields, FileAccess files) {
  HintRequest request{throw_request(fields, files)};
  const Rules& rules = *request.setting.rules;
  request.exact = fields.flag("exact");
  request.plan = {fields.integer("depth", 0, kMaxDepth).value_or(usual_hint_depth(rules)),
                  static_cast<std::uint64_t>(fields.count("games", 1, kMaxGames).value_or(0)),
                  fields.seed()};
  if (request.exact && (fields.has("depth") || fields.has("games"))) {
    throw bad_input("{exact} neither searches nor simulates, so it takes no {depth} or {games}",
                    fields.label("exact"), fields.label("depth"), fields.label("games"));
  }
  if (request.plan.depth > max_depth(rules)) {
    throw bad_input("the depth in {game} is from 0 to {most}, not {depth}", rules.id,
                    max_depth(rules), request.plan.depth);
  }
  return request;
}

HintReport hint_report(const HintRequest& request, const Control& control) {
  const auto& [rules, start, judge] = request.setting;
  HintReport report{request};
  if (request.setting.outcome()) return report;
  if (request.exact) {
    const auto solver = solve_race(*rules, start.position);
    report.method = race_method_words(solver->method());
    report.plays = advise(*rules, *solver, start.position, request.thrown);
  } else {
    report.method = search_words(judge, request.plan);
    report.plays = advise(judge, start.position, request.thrown, request.plan, control);
  }
  std::erase_if(report.plays, [](const Advice& advice) { return advice.play.step_count == 0; });
  report.interrupted = control.stopped();
  return report;
}

std::string hint_text(const HintReport& report, std::size_t lines, const Voice& say,
                      std::span<const Play> listed_plays) {
  const std::vector<Advice>& plays = report.plays;
  if (plays.empty()) return throw_note(report.request, false, say);
  Table table({{"", Align::kRight},
               {say(term("shuanglu", "Play"))},
               {say(term("shuanglu", "Equity"))},
               {say(term("shuanglu", "Behind")), Align::kRight},
               {say(term("shuanglu", "Wins")), Align::kRight},
               {""}});
  for (std::size_t rank = 0; rank < std::min(lines, plays.size()); ++rank) {
    const Advice& advice = plays[rank];
    const auto found = std::ranges::find(listed_plays, advice.play.after, &Play::after);
    const std::size_t index = listed_plays.empty() ? rank : found - listed_plays.begin();
    table.add_row({std::to_string(index + 1), play_text(advice.play),
                   equity_text({advice.worth.equity, advice.equity_error}),
                   rank == 0 ? "" : format_fixed(plays[0].worth.equity - advice.worth.equity, 3),
                   format_percent(advice.worth.win, 1),
                   say(how_found(advice, report.request.exact))});
  }
  std::string text = table.text();
  if (plays.size() > lines)
    text += say(term("plays", "and {count} more", plays.size() - lines)) + "\n";
  return text + say("Equity is in stakes a game for the side on roll; {method}.", report.method) +
         "\n" + throw_note(report.request, true, say) + interruption_text(report.interrupted, say);
}

Json hint_json(const HintReport& report, const Voice& say) {
  Json json = throw_json(report.request, say);
  if (report.method.empty()) return json;
  json["method"] = say(report.method);
  json["interrupted"] = report.interrupted;
  for (const Advice& advice : report.plays) {
    Json& row = json["plays"].emplace_back();
    row["play"] = play_text(advice.play);
    row["equity"] = advice.worth.equity;
    row["win"] = advice.worth.win;
    if (advice.games > 0) {
      row["games"] = advice.games;
      row["equity_stderr"] = advice.equity_error;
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
                    .arrows = best.steps()},
                   say);
}

}  // namespace kiansom::cli::shuanglu
