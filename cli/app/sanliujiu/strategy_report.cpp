#include "cli/app/sanliujiu/strategy_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "cli/app/common/prose.h"
#include "cli/app/common/table.h"
#include "cli/app/sanliujiu/odds_report.h"
#include "cli/app/sanliujiu/rule_words.h"
#include "cli/app/sanliujiu/show.h"
#include "engine/sanliujiu/notation.h"

namespace kiansom::cli::sanliujiu {
namespace {

// `rules` are those before the change.
Message change_words(const Rules& rules, const Change& change) {
  if (const auto* move = std::get_if<MoveStart>(&change)) {
    const int steps = move->step - rules.seats[move->seat].start;
    return counted(steps, "start seat {seat} on {cell}, {count} step further on",
                   "start seat {seat} on {cell}, {count} steps further on", move->seat + 1,
                   step_name(rules, move->seat, move->step), steps);
  }
  if (const auto* gift = std::get_if<GiveTotal>(&change)) {
    return gift->seat
               ? phrase("give the total {total} to seat {seat}", gift->total, *gift->seat + 1)
               : phrase("give the total {total} to nobody", gift->total);
  }
  const auto& swap = std::get<SwapGroups>(change);
  return phrase("let seats {seat} and {other} swap their groups", swap.seat + 1, swap.other + 1);
}

std::vector<Message> changes_of(const StrategyReport& report) {
  std::vector<Message> changes;
  Rules rules = report.rules;
  for (const Remedy& remedy : report.result.remedies) {
    changes.push_back(change_words(rules, remedy.change));
    rules = changed_rules(rules, remedy.change);
  }
  return changes;
}

// A plan's guesses by the calls heard before them, which are written "2,0"; "" when none is.
std::map<std::string, int> guesses_by_calls(const StrategyReport& report, int seat,
                                            const Plan& plan) {
  const Rules& rules = report.rules;
  const int calls = calls_heard(rules, phase_of(rules, report.query.start), seat);
  const int base = rules.highest_total() + 1;
  std::map<std::string, int> guesses;
  for (int sequence = 0; sequence < std::ssize(plan.guesses); ++sequence) {
    std::vector<int> heard;
    for (int rest = sequence; std::ssize(heard) < calls; rest /= base)
      heard.insert(heard.begin(), rest % base);
    const auto is_repeated = [&](int call) { return std::ranges::count(heard, call) > 1; };
    if (std::ranges::none_of(heard, is_repeated)) {
      guesses[fmt::format("{}", fmt::join(heard, ","))] = plan.guesses[sequence];
    }
  }
  return guesses;
}

Json plan_json(const StrategyReport& report, int seat, const Plan& plan) {
  Json json = {{"hand", plan.hand}};
  if (plan.guesses.size() == 1) json["guess"] = plan.guesses.front();
  if (plan.guesses.size() > 1) json["guess_after_calls"] = guesses_by_calls(report, seat, plan);
  return json;
}

Message plan_words(const StrategyReport& report, int seat, const Plan& plan) {
  if (plan.guesses.empty()) return phrase("hide {hand}", plan.hand);
  if (plan.guesses.size() == 1)
    return phrase("hide {hand}, guess {total}", plan.hand, plan.guesses.front());
  std::map<int, std::vector<std::string>> calls_by_guess;
  for (const auto& [calls, guess] : guesses_by_calls(report, seat, plan))
    calls_by_guess[guess].push_back(calls);
  std::vector<Message> parts;
  parts.reserve(calls_by_guess.size());
  for (const auto& [guess, calls] : calls_by_guess) {
    parts.push_back(phrase("{total} after {calls}", guess, listed_with_or(calls)));
  }
  return phrase("hide {hand}, call {totals}", plan.hand, clauses(parts));
}

bool depends_on_position(const Equilibrium& equilibrium) {
  return equilibrium.adapted_states > 0 || equilibrium.adapts_choices;
}

Message unsearched_words(const StrategyReport& report) {
  return sentences({phrase("No seat alone can change who moves, so a reply gains nothing by hiding "
                           "otherwise in any position: exploitability 0."),
                    report.rules.has_choices()
                        ? phrase("What better choices of way or piece would gain is not measured.")
                        : Message(),
                    phrase("The game was not searched, as {why}; its wins are simulated.",
                           report.result.too_large_words)});
}

Message exploitability_words(const StrategyReport& report) {
  if (report.result.too_large) return unsearched_words(report);
  const Equilibrium& equilibrium = report.result.equilibrium;
  const double exploitability = equilibrium.best.exploitability;
  std::vector<Message> told = {
      phrase("Exploitability {gain}: the most that one seat adds to its chance of winning by a "
             "best reply that depends on the position.",
             fmt::format("{:.1e}", exploitability))};
  if (exploitability > kExploitabilityAim) {
    const std::string aim = fmt::format("{:.0e}", kExploitabilityAim);
    told.push_back(
        equilibrium.cut_short
            ? phrase(
                  "That misses the aim of {aim}; the search was cut short, so give it more --time.",
                  aim)
            : phrase("That misses the aim of {aim}.", aim));
  }
  if (equilibrium.adapted_states > 0) {
    told.push_back(phrase(
        "This play adapts its throw in {count} of {all} positions; ask about one with --position.",
        format_count(equilibrium.adapted_states), format_count(report.result.odds.states)));
  }
  for (std::size_t seat = 0; seat < equilibrium.best.seats.size(); ++seat) {
    const SeatPlay& play = equilibrium.best.seats[seat];
    if (play.win + play.best_reply_gain > 0) continue;
    told.push_back(
        phrase("Seat {seat} cannot win against this whatever it hides, but the others rely on its "
               "hiding as shown.",
               seat + 1));
  }
  if (equilibrium.adapts_choices)
    told.push_back(phrase("It makes the best choice of way or piece."));
  if (depends_on_position(equilibrium)) {
    told.push_back(
        phrase("The soundest play found that ignores the board gives away up to {points}.",
               points_words(equilibrium.steady.exploitability)));
  }
  return sentences(told);
}

std::string equilibrium_text(const StrategyReport& report, const Voice& say) {
  const Rules& rules = report.rules;
  const Equilibrium& equilibrium = report.result.equilibrium;
  if (!report.result.measured) {
    return '\n' + paragraph(say(
                      "No play was measured before the search was stopped; give it more --time."));
  }
  const bool adapts = equilibrium.adapted_states > 0;
  Table table({{say(term("sanliujiu", "seat"))},
               {say(term("sanliujiu", "win")), Align::kRight},
               {adapts || phase_varies(rules) ? say("hide now") : say(term("sanliujiu", "hide"))},
               {adapts ? say("or, ignoring the board") : ""}});
  std::string guesses;
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    const SeatPlay& play = equilibrium.best.seats[seat];
    table.add_row({say(seat_label(rules, seat)),
                   format_percent(report.result.too_large ? report.result.simulated_wins[seat]
                                                          : Estimate::exact(play.win)),
                   say(hold_words(play.hold)),
                   adapts ? say(hold_words(equilibrium.steady.seats[seat].hold)) : ""});
    for (const auto& [plan, weight] : play.plans) {
      if (!rules.has_guesses() || weight < 0.0005) continue;
      const std::string share = fmt::format("{:>6}", format_percent(weight, 1));
      guesses += paragraph(say(plan_words(report, seat, plan)),
                           "  " + say("seat {seat}, {share}: ", seat + 1, share));
    }
  }
  const bool met = equilibrium.best.exploitability <= kExploitabilityAim;
  return '\n' + (met ? say("Equilibrium") : say("The nearest to an equilibrium that was found")) +
         '\n' + table.text() + guesses + paragraph(say(exploitability_words(report)));
}

std::string replies_text(const StrategyReport& report, const Voice& say) {
  const Rules& rules = report.rules;
  if (report.result.replies.empty()) return "";
  Table table({{say(term("sanliujiu", "seat"))},
               {say("habit wins"), Align::kRight},
               {say("best fixed hold")},
               {say(term("sanliujiu", "wins")), Align::kRight},
               {say(term("sanliujiu", "by position")), Align::kRight},
               {say(term("sanliujiu", "gain")), Align::kRight},
               {say(term("sanliujiu", "now"))}});
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    const HabitReply& reply = report.result.replies[seat];
    const Plan& plan = reply.first_plan;
    table.add_row(
        {say(seat_label(rules, seat)), format_percent(reply.win), say(hold_words(reply.fixed_hold)),
         format_percent(reply.fixed_win), format_percent(reply.best_win),
         fmt::format("{:+.2f}", 100 * std::max(0.0, reply.best_win - reply.fixed_win)),
         say(plan_words(report, seat, plan.guesses.size() > 1 ? Plan{plan.hand} : plan))});
  }
  const bool usual = report.query.habits == parse_habits(rules);
  return '\n' +
         (usual ? say("Best reply when the others hide at random")
                : say("Best reply when the others keep the given habits")) +
         '\n' + table.text();
}

Message wins_words(const Odds& odds) {
  std::vector<std::string> wins;
  for (const SeatOdds& seat : odds.seats) wins.push_back(format_percent(seat.win()));
  return phrase("wins {wins}, {gap} apart", listed(wins),
                points_words(judge_fairness(odds).gap.value));
}

std::string remedies_text(const StrategyReport& report, const Voice& say) {
  if (report.query.start != start_position(report.rules)) return "";
  const Estimate gap = judge_fairness(report.result.odds).gap;
  std::string text = '\n' + say("Fairness, by the habits") + '\n' +
                     paragraph(say("As it stands the verdict is {verdict}: {wins}.",
                                   gap_verdict_name(gap), wins_words(report.result.odds)));
  const std::vector<Message> changes = changes_of(report);
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const Message wins = wins_words(report.result.remedies[i].odds);
    text += paragraph(i == 0 ? say("First {change}: {wins}.", changes[i], wins)
                             : say("Then {change}: {wins}.", changes[i], wins),
                      fmt::format("  {}. ", i + 1));
  }
  if (gap.low > kFairGap && changes.empty() && !report.result.interrupted)
    text += paragraph(say("No change of one start or group was found that helps."));
  return text;
}

Json if_measured(const Strategy& result, double gain) {
  return result.measured ? Json(gain) : Json();
}

// Of the largest simulation in it.
Provenance strategy_provenance(const StrategyReport& report) {
  std::uint64_t games = report.result.odds.games;
  for (const Remedy& remedy : report.result.remedies) games = std::max(games, remedy.odds.games);
  Provenance provenance = provenance_of(report, report.query.seed, games);
  // Changes are ranked by short simulations, even where the odds shown are exact.
  if (games == 0 && !report.result.remedies.empty()) {
    provenance.conditions.push_back({"seed", std::to_string(report.query.seed)});
  }
  return provenance;
}

Json seat_strategy_json(const StrategyReport& report, int seat) {
  const Strategy& result = report.result;
  const SeatPlay& play = result.equilibrium.best.seats[seat];
  Json json = seat_json(report.rules, seat);
  json["hold"] = play.hold;
  json["win"] = play.win;
  if (result.too_large || !result.measured) {
    const Estimate win =
        result.measured ? result.simulated_wins[seat] : result.odds.seats[seat].win();
    json["stderr"] = win.standard_error;
    json["interval"] = {win.low, win.high};
  }
  json["best_reply_gain"] = if_measured(result, play.best_reply_gain);
  for (const auto& [plan, weight] : play.plans) {
    if (!report.rules.has_guesses()) break;
    json["plans"].push_back(plan_json(report, seat, plan));
    json["plans"].back()["weight"] = weight;
  }
  json["steady_hold"] = result.equilibrium.steady.seats[seat].hold;
  if (result.replies.empty()) return json;
  const HabitReply& reply = result.replies[seat];
  json["reply"] = {{"habit", report.query.habits[seat]},
                   {"habit_win", reply.win},
                   {"fixed_hold", reply.fixed_hold},
                   {"fixed_win", reply.fixed_win},
                   {"best_win", reply.best_win},
                   {"gain_over_fixed", std::max(0.0, reply.best_win - reply.fixed_win)},
                   {"first_plan", plan_json(report, seat, reply.first_plan)}};
  return json;
}

}  // namespace

StrategyRequest strategy_request(const Rules& rules, const Fields& fields) {
  StrategyRequest request = request_about<StrategyQuery>(rules, fields, kDefaultMaxStates);
  request.query.seed = fields.seed();
  request.query.seconds = fields.number("time", 0, 1e6).value_or(request.query.seconds);
  return request;
}

StrategyReport study_strategy(const StrategyRequest& request, const Control& control) {
  return {request.rules, request.query, find_strategy(request.rules, request.query, control),
          request.conditions};
}

Json strategy_json(const StrategyReport& report, const Voice& say) {
  const Equilibrium& equilibrium = report.result.equilibrium;
  Json json = game_json(report.rules, say);
  json.update(provenance_json(strategy_provenance(report)));
  json["seed"] = report.query.seed;
  json["position"] = position_text(report.rules, report.query.start);
  json["method"] = report.result.too_large ? "neutral hiding" : "search";
  if (!report.result.measured) json["method"] = "habits";
  for (int seat = 0; seat < report.rules.seat_count(); ++seat) {
    json["seats"].push_back(seat_strategy_json(report, seat));
  }
  json["exploitability"] = if_measured(report.result, equilibrium.best.exploitability);
  json["exploitability_covers_choices"] = !report.result.too_large || !report.rules.has_choices();
  json["depends_on_position"] = depends_on_position(equilibrium);
  json["steady_exploitability"] = if_measured(report.result, equilibrium.steady.exploitability);
  json["cut_short"] = equilibrium.cut_short;
  json["interrupted"] = report.result.interrupted;
  json["suggestions"] = Json::array();
  const std::vector<Message> changes = changes_of(report);
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const Odds& odds = report.result.remedies[i].odds;
    Json entry = {{"change", say(changes[i])},
                  {"method", odds.exact ? "exact" : "simulation"},
                  {"gap", judge_fairness(odds).gap.value}};
    if (!odds.exact) entry["games"] = odds.games;
    for (const SeatOdds& seat : odds.seats) {
      entry["wins"].push_back(seat.win().value);
      if (!odds.exact) entry["intervals"].push_back({seat.win().low, seat.win().high});
    }
    json["suggestions"].push_back(entry);
  }
  return json;
}

std::string strategy_text(const StrategyReport& report, const Voice& say) {
  const Rules& rules = report.rules;
  const Position& start = report.query.start;
  const std::string title =
      start == start_position(rules)
          ? say(game_title(rules))
          : say("{game}, from \"{position}\"", game_title(rules), position_text(rules, start));
  const std::string stopped =
      report.result.interrupted
          ? '\n' + paragraph(say("Stopped early, so best replies and remedies may be missing."))
          : "";
  return title + '\n' + equilibrium_text(report, say) + replies_text(report, say) +
         remedies_text(report, say) + stopped + assumptions_text(rules, say) +
         citation_text(rules, strategy_provenance(report), say);
}

}  // namespace kiansom::cli::sanliujiu
