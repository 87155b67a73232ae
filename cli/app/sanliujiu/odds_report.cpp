#include "cli/app/sanliujiu/odds_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/app/common/prose.h"
#include "cli/app/common/sampling.h"
#include "cli/app/common/table.h"
#include "cli/app/sanliujiu/rule_words.h"
#include "cli/app/sanliujiu/show.h"
#include "engine/sanliujiu/notation.h"
#include "search/sanliujiu/forfeit.h"

namespace kiansom::cli::sanliujiu {
namespace {

Json estimate_json(const Estimate& estimate) {
  return {{"value", estimate.value},
          {"stderr", estimate.standard_error},
          {"interval", {estimate.low, estimate.high}}};
}

Message method_words(const OddsReport& report) {
  const Odds& odds = report.result.odds;
  if (odds.exact) {
    const std::string states = format_count(odds.states);
    if (odds.error_bound <= 0) return phrase("Solved exactly over {count} positions.", states);
    return phrase("Solved exactly over {count} positions, to within {error}.", states,
                  fmt::format("{:.0e}", odds.error_bound));
  }
  const std::string games = format_count(odds.games);
  const std::uint64_t seed = report.query.sample.seed;
  const Message size =
      odds.interrupted
          ? phrase("Stopped after simulating {count} games with seed {seed}.", games, seed)
          : counted(odds.games, "Simulated {count} game with seed {seed}.",
                    "Simulated {count} games with seed {seed}.", games, seed);
  return sentences({size, phrase("Margins and brackets are 95% intervals.")});
}

Message too_few_for(const Odds& odds) { return too_few_words(widest_win(odds)); }

Message place_name(const Rules& rules, int place) {
  if (!rules.ranks.empty()) return prose(rules.ranks[place - 1]);
  if (place == 2) return term("place", "2nd");
  return place == 3 ? term("place", "3rd") : term("place", "{place}th", place);
}

std::string places_table(const OddsReport& report, const Voice& say) {
  const Rules& rules = report.rules;
  std::vector<Column> columns = {{say(term("sanliujiu", "seat"))},
                                 {say(term("sanliujiu", "win")), Align::kRight}};
  for (int place = 2; place <= rules.seat_count(); ++place) {
    columns.push_back({say(place_name(rules, place)), Align::kRight});
  }
  Table table(columns);
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    std::vector<std::string> row = {say(seat_label(rules, seat))};
    for (const Estimate& place : report.result.odds.seats[seat].places)
      row.push_back(format_percent(place));
    table.add_row(row);
  }
  return table.text() + (rules.ranks.empty()
                             ? paragraph(say("Places after the first go by the steps left."))
                             : "");
}

std::string titles_table(const OddsReport& report, const Voice& say) {
  const Rules& rules = report.rules;
  if (rules.titles.empty()) return "";
  std::vector<Column> columns = {{say(term("sanliujiu", "title"))}};
  for (int seat = 0; seat < rules.seat_count(); ++seat)
    columns.push_back({say(seat_name(seat)), Align::kRight});
  Table table(columns);
  for (std::size_t title = 0; title < rules.titles.size(); ++title) {
    std::vector<std::string> row = {say(prose(rules.titles[title]))};
    for (const SeatOdds& seat : report.result.odds.seats)
      row.push_back(format_percent(seat.titles[title]));
    table.add_row(row);
  }
  return '\n' + table.text();
}

Message length_words(const OddsReport& report) {
  const Odds& odds = report.result.odds;
  const std::string mean = format_fixed(odds.throws.value) + format_interval(odds.throws);
  Message length = odds.long_game_throws && too_few_for(odds).empty()
                       ? phrase(
                             "A game lasts {mean} throws on average; half are over within "
                             "{median}, and nine in ten within {most}.",
                             mean, *odds.median_throws, *odds.long_game_throws)
                       : phrase("A game lasts {mean} throws on average.", mean);
  if (report.rules.forfeit_stones == 0) return length;
  const Forfeit forfeit = expected_forfeit(report.rules.forfeit_stones);
  return sentences(
      {length, phrase("The loser can then expect {guesses} guesses and {slaps} slaps.",
                      format_fixed(forfeit.guesses, 1), format_fixed(forfeit.slaps, 1))});
}

Message verdict_words(const Rules& rules, const Fairness& fairness) {
  const Message gap = points_words(fairness.gap.value);
  if (fairness.verdict == Verdict::kFair) {
    return phrase("The game is fair: the best and the worst seat are {gap} apart.", gap);
  }
  if (fairness.verdict != Verdict::kUnclear) {
    return phrase("The game is {verdict}: take seat {best}, which is {gap} ahead of seat {worst}.",
                  verdict_name(fairness.verdict), seat_label(rules, fairness.best_seat), gap,
                  seat_label(rules, fairness.worst_seat));
  }
  const std::string low = format_fixed(100 * fairness.gap.low);
  const Message high = points_words(fairness.gap.high);
  if (fairness.gap.low > kFairGap) {
    return phrase(
        "The game is not fair, but these games are too few to tell how unfair: the best and the "
        "worst seat are {low} to {high} apart. Try --exact or more games.",
        low, high);
  }
  return phrase(
      "These games are too few to tell whether it is fair: the best and the worst seat are {low} "
      "to {high} apart, and up to {limit} counts as fair. Try --exact or more games.",
      low, high, points_words(kFairGap));
}

// Under the verdict.
Message readings_words(const OddsReport& report) {
  const bool has_more = report.robustness.survival() != Survival::kSurvives;
  return sentences(
      {robustness_words(report.robustness),
       has_more ? phrase("'kiansom sanliujiu sensitivity' tries every reading.") : Message()});
}

Message bias_size(const Fairness& fairness, Estimate Bias::*part) {
  const bool shows = std::ranges::any_of(fairness.biases, [&](const Bias& bias) {
    return std::abs((bias.*part).value) > std::max(5e-5, 3 * (bias.*part).standard_error);
  });
  return shows ? term("bias", "up to {points}", points_words(largest_bias(fairness, part)))
               : phrase("no bias that shows here");
}

std::string bias_text(const Rules& rules, const Fairness& fairness, const Voice& say) {
  if (fairness.biases.empty()) return "";
  const bool has_groups = rules.throw_kind == ThrowKind::kGroups;
  const auto cell = [](const Estimate& part) {
    const double points = std::abs(part.value) < 5e-5 ? 0 : 100 * part.value;
    return fmt::format("{:+.2f}{}", points, format_interval(part, 2, 100));
  };
  Table table({{say("points over an even share")},
               {has_groups ? say("from the number groups") : say("from the throws"), Align::kRight},
               {say("from the board"), Align::kRight}});
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    table.add_row({say(seat_label(rules, seat)), cell(fairness.biases[seat].groups),
                   cell(fairness.biases[seat].board)});
  }
  const Message groups = bias_size(fairness, &Bias::groups);
  const Message board = bias_size(fairness, &Bias::board);
  return paragraph(has_groups
                       ? say("The number groups account for {groups}, and the board for {board}.",
                             groups, board)
                       : say("The throws account for {throws}, and the board for {board}.", groups,
                             board)) +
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

OddsRequest odds_request(const ChosenGame& game, const Fields& fields, const OddsLimits& limits) {
  const Sampling sampling = sampling_from(fields, limits.max_games);
  OddsRequest request{request_about<OddsQuery>(game.rules, fields, limits.usual_states),
                      parse_readings(game.file.text, game.file.origin, game.rules.about)};
  request.query.sample = {sampling.most_games(kDefaultGames), sampling.precision, sampling.seed};
  request.query.method = sampling.has_size() ? Method::kSimulation : limits.usual_method;
  if (fields.flag("exact")) request.query.method = Method::kExact;
  return request;
}

OddsReport find_odds(const OddsRequest& request, const Control& control) {
  const Rules& rules = request.rules;
  OddsReport report{
      {rules, request.query, assess(rules, request.query, control), request.conditions}};
  if (const std::optional<Fairness>& fairness = report.result.fairness) {
    OddsQuery screening = request.query;
    if (request.screens_briefly) screening.method = Method::kSimulation;
    report.robustness = screen_readings(rules, fairness->gap, request.readings, screening, control);
  }
  // Other readings may have been simulated, even where these odds are exact.
  const auto simulated = [](const ReadingGap& other) { return other.gap.standard_error > 0; };
  if (report.result.odds.exact && std::ranges::any_of(report.robustness.readings, simulated)) {
    report.conditions.push_back({"seed", std::to_string(request.query.sample.seed)});
  }
  return report;
}

Json odds_json(const OddsReport& report, const Voice& say) {
  const Odds& odds = report.result.odds;
  Json json = game_json(report.rules, say);
  json["position"] = position_text(report.rules, report.query.start);
  json["method"] = odds.exact ? "exact" : "simulation";
  json["method_text"] = say(method_words(report));
  if (odds.exact) {
    json["states"] = odds.states;
    json["error_bound"] = odds.error_bound;
  }
  json.update(provenance_json(provenance_of(report, odds.games)));
  json["too_few_games"] = !too_few_for(odds).empty();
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
    json["fairness"] = {{"verdict", verdict_name(fairness->verdict).english()},
                        {"gap", estimate_json(fairness->gap)},
                        {"best_seat", fairness->best_seat + 1},
                        {"worst_seat", fairness->worst_seat + 1},
                        {"text", say(verdict_words(report.rules, *fairness))}};
    json["fairness"].update(robustness_json(report.robustness, say));
  }
  return json;
}

std::string odds_text(const OddsReport& report, const Voice& say) {
  const Rules& rules = report.rules;
  const Message too_few = too_few_for(report.result.odds);
  std::string text =
      say(game_title(rules)) + '\n' +
      paragraph(
          say(sentences({method_words(report), setting_words(rules, report.query), too_few}))) +
      '\n' + places_table(report, say) + titles_table(report, say) + '\n' +
      paragraph(say(length_words(report)));
  if (const std::optional<Fairness>& fairness = report.result.fairness) {
    text += paragraph(say(verdict_words(rules, *fairness)));
    if (const Message readings = readings_words(report); !readings.empty())
      text += paragraph(say(readings));
    if (too_few.empty()) text += bias_text(rules, *fairness, say);
  }
  return text + assumptions_text(rules, say) +
         citation_text(rules, provenance_of(report, report.result.odds.games), say);
}

std::string odds_svg(const OddsReport& report, const Voice& say) {
  const Rules& rules = report.rules;
  const Odds& odds = report.result.odds;
  const std::size_t assumed = rules.about.assumptions.size();
  const Message caveat =
      counted(assumed, "Rests on {count} assumption.", "Rests on {count} assumptions.", assumed);
  BarChart chart{.title = say("Chance of winning {game}", game_title(rules)),
                 .subtitle = say(sentences({method_words(report), caveat})),
                 .notes = {say(sentences({setting_words(rules, report.query), too_few_for(odds),
                                          robustness_words(report.robustness)})),
                           say(citation_words(rules, provenance_of(report, odds.games)))}};
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    chart.series.push_back(say(seat_label(rules, seat)));
  }
  add_wins(chart, {}, odds, say);
  return bar_chart_svg(chart);
}

Message setting_words(const Rules& rules, const OddsQuery& query) {
  const Habits& habits = query.habits;
  std::vector<Message> told;
  if (query.start != start_position(rules)) {
    told.push_back(phrase("From the position \"{position}\".", position_text(rules, query.start)));
  }
  const Message even = hold_words(parse_habits(rules).front());
  const auto is_even = [&](const Hold& hold) { return hold_words(hold) == even; };
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    if (is_even(habits[seat])) continue;
    told.push_back(phrase("Seat {seat} hides {hold}.", seat + 1, hold_words(habits[seat])));
  }
  if (std::ranges::all_of(habits, is_even)) {
    told.push_back(phrase("Everybody hides 0 to {hand} at random.", rules.hand));
  } else if (std::ranges::any_of(habits, is_even)) {
    told.push_back(phrase("The rest hide 0 to {hand} at random.", rules.hand));
  }
  if (rules.has_guesses()) told.push_back(phrase("Each guesses the likeliest total that is free."));
  if (rules.has_choices()) told.push_back(phrase("Choices of way or piece are made at random."));
  return sentences(told);
}

Estimate widest_win(const Odds& odds) {
  return widest_of(odds.seats, [](const SeatOdds& seat) { return seat.win(); });
}

Message size_of_sample(const Odds& odds) {
  return odds.exact ? term("sample", "exact") : verbatim(format_count(odds.games));
}

Json seats_record(const Rules& rules, const Odds& odds) {
  Json record;
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    const Estimate& win = odds.seats[seat].win();
    const std::string number = std::to_string(seat + 1);
    // With dashes a spreadsheet would read 1-4-7 as a date.
    record["totals_" + number] = fmt::format("{}", fmt::join(rules.seats[seat].totals, " "));
    for (const auto& [name, value] : {std::pair{"win_", win.value},
                                      {"stderr_", win.standard_error},
                                      {"low_", win.low},
                                      {"high_", win.high}}) {
      record[name + number] = format_fixed(value, 10);
    }
  }
  return record;
}

void add_wins(BarChart& chart, const Message& label, const Odds& odds, const Voice& say) {
  while (chart.series.size() < odds.seats.size()) {
    chart.series.push_back(say(seat_name(static_cast<int>(chart.series.size()))));
  }
  BarGroup group{.label = say(label), .reference = 1.0 / static_cast<double>(odds.seats.size())};
  for (const SeatOdds& seat : odds.seats) group.bars.push_back(seat.win());
  chart.groups.push_back(std::move(group));
}

double largest_bias(const Fairness& fairness, Estimate Bias::*part) {
  double largest = 0;
  for (const Bias& bias : fairness.biases)
    largest = std::max(largest, std::abs((bias.*part).value));
  return largest;
}

Message hold_words(const Hold& hold) {
  std::vector<Message> parts;
  for (std::size_t hand = 0; hand < hold.size(); ++hand) {
    if (hold[hand] > 0.9995) return term("hold", "always {hand}", hand);
    if (hold[hand] >= 0.0005)
      parts.push_back(term("hold", "{hand} ({share})", hand, format_percent(hold[hand], 1)));
  }
  return listed(parts);
}

}  // namespace kiansom::cli::sanliujiu
