#include "cli/terminal/sanliujiu/strategy_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "cli/app/common/prose.h"
#include "cli/app/common/table.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/sanliujiu/odds_report.h"
#include "cli/terminal/sanliujiu/rule_words.h"
#include "cli/terminal/sanliujiu/show.h"
#include "engine/sanliujiu/notation.h"

namespace kiansom::cli::sanliujiu {
namespace {

// `rules` are those before the change.
std::string change_text(const Rules& rules, const Change& change) {
  if (const auto* move = std::get_if<MoveStart>(&change)) {
    return fmt::format("start seat {} on {}, {} further on", move->seat + 1,
                       step_name(rules, move->seat, move->step),
                       counted(move->step - rules.seats[move->seat].start, "step"));
  }
  if (const auto* gift = std::get_if<GiveTotal>(&change)) {
    return fmt::format("give the total {} to {}", gift->total,
                       gift->seat ? fmt::format("seat {}", *gift->seat + 1) : "nobody");
  }
  const auto& swap = std::get<SwapGroups>(change);
  return fmt::format("let seats {} and {} swap their groups", swap.seat + 1, swap.other + 1);
}

std::vector<std::string> change_texts(const StrategyReport& report) {
  std::vector<std::string> texts;
  Rules rules = report.rules;
  for (const Remedy& remedy : report.result.remedies) {
    texts.push_back(change_text(rules, remedy.change));
    rules = changed_rules(rules, remedy.change);
  }
  return texts;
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

std::string plan_text(const StrategyReport& report, int seat, const Plan& plan) {
  if (plan.guesses.empty()) return fmt::format("hide {}", plan.hand);
  if (plan.guesses.size() == 1)
    return fmt::format("hide {}, guess {}", plan.hand, plan.guesses.front());
  std::map<int, std::vector<std::string>> calls_by_guess;
  for (const auto& [calls, guess] : guesses_by_calls(report, seat, plan))
    calls_by_guess[guess].push_back(calls);
  std::vector<std::string> parts;
  parts.reserve(calls_by_guess.size());
  for (const auto& [guess, calls] : calls_by_guess) {
    parts.push_back(fmt::format("{} after {}", guess, fmt::join(calls, " or ")));
  }
  return fmt::format("hide {}, call {}", plan.hand, fmt::join(parts, "; "));
}

bool depends_on_position(const Equilibrium& equilibrium) {
  return equilibrium.adapted_states > 0 || equilibrium.adapts_choices;
}

std::string exploitability_text(const StrategyReport& report) {
  const Equilibrium& equilibrium = report.result.equilibrium;
  if (report.result.too_large) {
    return fmt::format(
        "No seat alone can change who moves, so a reply gains nothing by hiding otherwise in any "
        "position: exploitability 0. {}The game was not searched, as {}; its wins are simulated.",
        report.rules.has_choices()
            ? "What better choices of way or piece would gain is not measured. "
            : "",
        *report.result.too_large);
  }
  const double exploitability = equilibrium.best.exploitability;
  std::string text = fmt::format(
      "Exploitability {:.1e}: the most that one seat adds to its chance of winning by a best reply "
      "that depends on the position.",
      exploitability);
  if (exploitability > kExploitabilityAim) {
    text += fmt::format(
        " That misses the aim of {:.0e}{}.", kExploitabilityAim,
        equilibrium.cut_short ? "; the search was cut short, so give it more --time" : "");
  }
  if (equilibrium.adapted_states > 0) {
    text += fmt::format(
        " This play adapts its throw in {} of {} positions; ask about one with --position.",
        format_count(equilibrium.adapted_states), format_count(report.result.odds.states));
  }
  for (std::size_t seat = 0; seat < equilibrium.best.seats.size(); ++seat) {
    const SeatPlay& play = equilibrium.best.seats[seat];
    if (play.win + play.best_reply_gain > 0) continue;
    text += fmt::format(
        " Seat {} cannot win against this whatever it hides, but the others rely on its hiding as "
        "shown.",
        seat + 1);
  }
  if (equilibrium.adapts_choices) text += " It makes the best choice of way or piece.";
  if (depends_on_position(equilibrium)) {
    text += fmt::format(" The soundest play found that ignores the board gives away up to {}.",
                        points_text(equilibrium.steady.exploitability));
  }
  return text;
}

std::string equilibrium_text(const StrategyReport& report) {
  const Rules& rules = report.rules;
  const Equilibrium& equilibrium = report.result.equilibrium;
  const bool adapts = equilibrium.adapted_states > 0;
  Table table({{"seat"},
               {"win", Align::kRight},
               {adapts || phase_varies(rules) ? "hide now" : "hide"},
               {adapts ? "or, ignoring the board" : ""}});
  std::string guesses;
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    const SeatPlay& play = equilibrium.best.seats[seat];
    table.add_row({seat_label(rules, seat),
                   format_percent(report.result.too_large ? report.result.simulated_wins[seat]
                                                          : Estimate::exact(play.win)),
                   hold_text(play.hold),
                   adapts ? hold_text(equilibrium.steady.seats[seat].hold) : ""});
    for (const auto& [plan, weight] : play.plans) {
      if (!rules.has_guesses() || weight < 0.0005) continue;
      guesses += paragraph(plan_text(report, seat, plan),
                           fmt::format("  seat {}, {:>6}: ", seat + 1, format_percent(weight, 1)));
    }
  }
  const bool met = equilibrium.best.exploitability <= kExploitabilityAim;
  return fmt::format("\n{}\n",
                     met ? "Equilibrium" : "The nearest to an equilibrium that was found") +
         table.text() + guesses + paragraph(exploitability_text(report));
}

std::string replies_text(const StrategyReport& report) {
  const Rules& rules = report.rules;
  if (report.result.replies.empty()) return "";
  Table table({{"seat"},
               {"habit wins", Align::kRight},
               {"best fixed hold"},
               {"wins", Align::kRight},
               {"by position", Align::kRight},
               {"gain", Align::kRight},
               {"now"}});
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    const HabitReply& reply = report.result.replies[seat];
    const Plan& plan = reply.first_plan;
    table.add_row({seat_label(rules, seat), format_percent(reply.win), hold_text(reply.fixed_hold),
                   format_percent(reply.fixed_win), format_percent(reply.best_win),
                   fmt::format("{:+.2f}", 100 * std::max(0.0, reply.best_win - reply.fixed_win)),
                   plan_text(report, seat, plan.guesses.size() > 1 ? Plan{plan.hand} : plan)});
  }
  const bool usual = report.query.habits == parse_habits(rules);
  return fmt::format("\nBest reply when the others {}\n",
                     usual ? "hide at random" : "keep the given habits") +
         table.text();
}

std::string wins_text(const Odds& odds) {
  std::vector<std::string> wins;
  for (const SeatOdds& seat : odds.seats) wins.push_back(format_percent(seat.win()));
  return fmt::format("wins {}, {} apart", fmt::join(wins, ", "),
                     points_text(judge_fairness(odds).gap.value));
}

std::string remedies_text(const StrategyReport& report) {
  if (report.query.start != start_position(report.rules)) return "";
  const Verdict verdict = judge_fairness(report.result.odds).verdict;
  std::string text = "\nFairness, by the habits\n" +
                     paragraph(fmt::format("As it stands the verdict is {}: {}.",
                                           verdict_name(verdict), wins_text(report.result.odds)));
  const std::vector<std::string> changes = change_texts(report);
  for (std::size_t i = 0; i < changes.size(); ++i) {
    text += paragraph(fmt::format("{} {}: {}.", i == 0 ? "First" : "Then", changes[i],
                                  wins_text(report.result.remedies[i].odds)),
                      fmt::format("  {}. ", i + 1));
  }
  const bool unfair = verdict == Verdict::kSlightlyUnfair || verdict == Verdict::kUnfair;
  return unfair && changes.empty()
             ? text + "No change of one start or group was found that helps.\n"
             : text;
}

Json seat_strategy_json(const StrategyReport& report, int seat) {
  const Strategy& result = report.result;
  const SeatPlay& play = result.equilibrium.best.seats[seat];
  Json json = seat_json(report.rules, seat);
  json["hold"] = play.hold;
  json["win"] = play.win;
  if (result.too_large) json["stderr"] = result.simulated_wins[seat].standard_error;
  json["best_reply_gain"] = play.best_reply_gain;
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

Json strategy_json(const StrategyReport& report) {
  const Equilibrium& equilibrium = report.result.equilibrium;
  Json json = game_json(report.rules);
  json["position"] = position_text(report.rules, report.query.start);
  json["method"] = report.result.too_large ? "neutral hiding" : "search";
  for (int seat = 0; seat < report.rules.seat_count(); ++seat) {
    json["seats"].push_back(seat_strategy_json(report, seat));
  }
  json["exploitability"] = equilibrium.best.exploitability;
  json["exploitability_covers_choices"] = !report.result.too_large || !report.rules.has_choices();
  json["depends_on_position"] = depends_on_position(equilibrium);
  json["steady_exploitability"] = equilibrium.steady.exploitability;
  json["cut_short"] = equilibrium.cut_short;
  json["suggestions"] = Json::array();
  const std::vector<std::string> changes = change_texts(report);
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const Odds& odds = report.result.remedies[i].odds;
    Json entry = {{"change", changes[i]},
                  {"method", odds.exact ? "exact" : "simulation"},
                  {"gap", judge_fairness(odds).gap.value}};
    for (const SeatOdds& seat : odds.seats) entry["wins"].push_back(seat.win().value);
    json["suggestions"].push_back(entry);
  }
  return json;
}

std::string strategy_text(const StrategyReport& report) {
  const Rules& rules = report.rules;
  const std::string from =
      report.query.start == start_position(rules)
          ? ""
          : fmt::format(", from \"{}\"", position_text(rules, report.query.start));
  return game_title(rules) + from + '\n' + equilibrium_text(report) + replies_text(report) +
         remedies_text(report) + assumptions_text(rules);
}

}  // namespace kiansom::cli::sanliujiu
