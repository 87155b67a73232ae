#include "cli/terminal/sanliujiu/odds_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/app/common/chart.h"
#include "cli/app/common/prose.h"
#include "cli/app/common/sampling.h"
#include "cli/app/common/table.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/sanliujiu/rule_words.h"
#include "cli/terminal/sanliujiu/show.h"
#include "engine/sanliujiu/notation.h"
#include "search/sanliujiu/forfeit.h"

namespace kiansom::cli::sanliujiu {
namespace {

Json estimate_json(const Estimate& estimate) {
  return {{"value", estimate.value},
          {"stderr", estimate.standard_error},
          {"interval", {estimate.low, estimate.high}}};
}

std::string method_text(const OddsReport& report) {
  const Odds& odds = report.result.odds;
  if (odds.exact) {
    return fmt::format(
        "Solved exactly over {} positions{}.", format_count(odds.states),
        odds.error_bound > 0 ? fmt::format(", to within {:.0e}", odds.error_bound) : "");
  }
  return fmt::format("{} {} games with seed {}; ± gives a 95% interval.",
                     odds.interrupted ? "Stopped after simulating" : "Simulated",
                     format_count(odds.games), report.query.sample.seed);
}

std::string setting_text(const OddsReport& report) {
  const Rules& rules = report.rules;
  const Habits& habits = report.query.habits;
  std::string text;
  if (report.query.start != start_position(rules)) {
    text += fmt::format("From the position \"{}\". ", position_text(rules, report.query.start));
  }
  const Hold even = parse_habits(rules).front();
  const auto is_even = [&](const Hold& hold) { return hold_text(hold) == hold_text(even); };
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    if (!is_even(habits[seat]))
      text += fmt::format("Seat {} hides {}. ", seat + 1, hold_text(habits[seat]));
  }
  if (std::ranges::any_of(habits, is_even)) {
    text += fmt::format("{} 0 to {} at random. ",
                        std::ranges::all_of(habits, is_even) ? "Everybody hides" : "The rest hide",
                        rules.hand);
  }
  if (rules.has_guesses()) text += "Each guesses the likeliest total that is free. ";
  if (rules.has_choices()) text += "Choices of way or piece are made at random.";
  return text;
}

std::string places_table(const OddsReport& report) {
  const Rules& rules = report.rules;
  std::vector<Column> columns = {{"seat"}, {"win", Align::kRight}};
  for (int place = 2; place <= rules.seat_count(); ++place) {
    const std::string ordinal = fmt::format("{}{}", place,
                                            place == 2   ? "nd"
                                            : place == 3 ? "rd"
                                                         : "th");
    columns.push_back({rules.ranks.empty() ? ordinal : rules.ranks[place - 1], Align::kRight});
  }
  Table table(columns);
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    std::vector<std::string> row = {seat_label(rules, seat)};
    for (const Estimate& place : report.result.odds.seats[seat].places)
      row.push_back(format_percent(place));
    table.add_row(row);
  }
  return table.text() +
         (rules.ranks.empty() ? "Places after the first go by the steps left.\n" : "");
}

std::string titles_table(const OddsReport& report) {
  const Rules& rules = report.rules;
  if (rules.titles.empty()) return "";
  std::vector<Column> columns = {{"title"}};
  for (int seat = 1; seat <= rules.seat_count(); ++seat)
    columns.push_back({fmt::format("seat {}", seat), Align::kRight});
  Table table(columns);
  for (std::size_t title = 0; title < rules.titles.size(); ++title) {
    std::vector<std::string> row = {rules.titles[title]};
    for (const SeatOdds& seat : report.result.odds.seats)
      row.push_back(format_percent(seat.titles[title]));
    table.add_row(row);
  }
  return '\n' + table.text();
}

std::string length_text(const OddsReport& report) {
  const Odds& odds = report.result.odds;
  std::string text = fmt::format("A game lasts {:.2f}{} throws on average", odds.throws.value,
                                 odds.exact ? "" : fmt::format(" ± {:.2f}", odds.throws.margin()));
  if (odds.long_game_throws) {
    text += fmt::format("; half are over within {}, and nine in ten within {}", *odds.median_throws,
                        *odds.long_game_throws);
  }
  if (report.rules.forfeit_stones > 0) {
    const Forfeit forfeit = expected_forfeit(report.rules.forfeit_stones);
    text += fmt::format(". The loser can then expect {:.1f} guesses and {:.1f} slaps",
                        forfeit.guesses, forfeit.slaps);
  }
  return text + '.';
}

std::string verdict_text(const Rules& rules, const Fairness& fairness) {
  const std::string gap = points_text(fairness.gap.value);
  switch (fairness.verdict) {
    case Verdict::kFair:
      return fmt::format("The game is fair: the best and the worst seat are {} apart.", gap);
    case Verdict::kUnclear:
      return fmt::format(
          "These games cannot tell whether it is fair: the best and the worst seat are {} apart, "
          "give or take {}, and up to {} counts as fair. Try --exact or more games.",
          gap, points_text(fairness.gap.margin()), points_text(kFairGap));
    default:
      return fmt::format("The game is {}: take seat {}, which is {} ahead of seat {}.",
                         verdict_name(fairness.verdict), seat_label(rules, fairness.best_seat), gap,
                         seat_label(rules, fairness.worst_seat));
  }
}

std::string bias_text(const Rules& rules, const Fairness& fairness) {
  if (fairness.biases.empty()) return "";
  const std::string groups = rules.throw_kind == ThrowKind::kGroups ? "number groups" : "throws";
  const auto part_text = [&](Estimate Bias::*part) {
    const bool shows = std::ranges::any_of(fairness.biases, [&](const Bias& bias) {
      return std::abs((bias.*part).value) > std::max(5e-5, 3 * (bias.*part).standard_error);
    });
    return shows ? "up to " + points_text(largest_bias(fairness, part)) : "no bias that shows here";
  };
  const auto cell = [](const Estimate& part) {
    const double points = std::abs(part.value) < 5e-5 ? 0 : 100 * part.value;
    return fmt::format("{:+.2f}{}", points,
                       part.margin() > 0 ? fmt::format(" ± {:.2f}", 100 * part.margin()) : "");
  };
  Table table({{"points over an even share"},
               {"from the " + groups, Align::kRight},
               {"from the board", Align::kRight}});
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    table.add_row({seat_label(rules, seat), cell(fairness.biases[seat].groups),
                   cell(fairness.biases[seat].board)});
  }
  return paragraph(fmt::format("The {} account for {}, and the board for {}.", groups,
                               part_text(&Bias::groups), part_text(&Bias::board))) +
         '\n' + table.text();
}

Json seat_odds_json(const OddsReport& report, int seat) {
  const SeatOdds& odds = report.result.odds.seats[seat];
  Json json = seat_json(report.rules, seat);
  json["hold"] = report.query.habits[seat];
  json.update(win_json(odds.win()));
  for (const Estimate& place : odds.places) json["places"].push_back(estimate_json(place));
  for (std::size_t title = 0; title < odds.titles.size(); ++title) {
    json["titles"][report.rules.titles[title]] = estimate_json(odds.titles[title]);
  }
  if (const auto& fairness = report.result.fairness; fairness && !fairness->biases.empty()) {
    json["bias"] = {{"groups", estimate_json(fairness->biases[seat].groups)},
                    {"board", estimate_json(fairness->biases[seat].board)}};
  }
  return json;
}

}  // namespace

OddsReport make_odds_report(Rules rules, const OddsRequest& request, const Control& control) {
  const std::uint64_t games = Sampling{request.games, request.precision}.most_games(kDefaultGames);
  OddsQuery query{.start = request.situation.start(rules),
                  .habits = request.situation.habits(rules),
                  .method = request.method,
                  .sample = {games, request.precision, request.seed},
                  .max_states = request.max_states};
  Assessment result = assess(rules, query, control);
  return {std::move(rules), std::move(query), std::move(result)};
}

Json odds_json(const OddsReport& report) {
  const Odds& odds = report.result.odds;
  Json json = game_json(report.rules);
  json["position"] = position_text(report.rules, report.query.start);
  json["method"] = odds.exact ? "exact" : "simulation";
  if (odds.exact) {
    json["states"] = odds.states;
    json["error_bound"] = odds.error_bound;
  } else {
    json["games"] = odds.games;
    json["seed"] = report.query.sample.seed;
  }
  json["interrupted"] = odds.interrupted;
  for (int seat = 0; seat < report.rules.seat_count(); ++seat) {
    json["seats"].push_back(seat_odds_json(report, seat));
  }
  json["mean_throws"] = odds.throws.value;
  json["mean_throws_stderr"] = odds.throws.standard_error;
  if (odds.median_throws) json["median_throws"] = *odds.median_throws;
  if (odds.long_game_throws) json["ninetieth_percentile_throws"] = *odds.long_game_throws;
  if (report.rules.forfeit_stones > 0) {
    const Forfeit forfeit = expected_forfeit(report.rules.forfeit_stones);
    json["forfeit"] = {{"guesses", forfeit.guesses}, {"slaps", forfeit.slaps}};
  }
  if (const std::optional<Fairness>& fairness = report.result.fairness) {
    json["fairness"] = {{"verdict", verdict_name(fairness->verdict)},
                        {"gap", estimate_json(fairness->gap)},
                        {"best_seat", fairness->best_seat + 1},
                        {"worst_seat", fairness->worst_seat + 1},
                        {"text", verdict_text(report.rules, *fairness)}};
  }
  return json;
}

std::string odds_text(const OddsReport& report) {
  std::string text = game_title(report.rules) + '\n' +
                     paragraph(method_text(report) + ' ' + setting_text(report)) + '\n' +
                     places_table(report) + titles_table(report) + '\n' +
                     paragraph(length_text(report));
  if (const std::optional<Fairness>& fairness = report.result.fairness) {
    text += paragraph(verdict_text(report.rules, *fairness)) + bias_text(report.rules, *fairness);
  }
  return text + assumptions_text(report.rules);
}

std::string odds_svg(const OddsReport& report) {
  const Rules& rules = report.rules;
  BarChart chart{.title = "Chance of winning " + game_title(rules),
                 .subtitle = fmt::format(
                     "{} Rests on {}.", method_text(report),
                     counted(static_cast<int>(rules.about.assumptions.size()), "assumption")),
                 .groups = {{.reference = 1.0 / rules.seat_count()}}};
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    chart.series.push_back(seat_label(rules, seat));
    chart.groups.front().bars.push_back(report.result.odds.seats[seat].win());
  }
  return bar_chart_svg(chart);
}

std::string_view verdict_name(Verdict verdict) {
  constexpr std::array kNames = {"fair", "slightly unfair", "unfair", "unclear"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

double largest_bias(const Fairness& fairness, Estimate Bias::*part) {
  double largest = 0;
  for (const Bias& bias : fairness.biases)
    largest = std::max(largest, std::abs((bias.*part).value));
  return largest;
}

std::string points_text(double share) { return fmt::format("{:.2f} points", 100 * share); }

std::string hold_text(const Hold& hold) {
  std::vector<std::string> parts;
  for (std::size_t hand = 0; hand < hold.size(); ++hand) {
    if (hold[hand] > 0.9995) return fmt::format("always {}", hand);
    if (hold[hand] >= 0.0005)
      parts.push_back(fmt::format("{} ({})", hand, format_percent(hold[hand], 1)));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace kiansom::cli::sanliujiu
