#include "cli/app/sanliujiu/compare.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/app/common/chart.h"
#include "cli/app/common/prose.h"
#include "cli/app/common/table.h"
#include "cli/app/sanliujiu/rule_words.h"
#include "engine/common/error.h"

namespace kiansom::cli::sanliujiu {
namespace {

int most_seats(const Comparison& comparison) {
  int seats = 0;
  for (const OddsReport& game : comparison.games) seats = std::max(seats, game.rules.seat_count());
  return seats;
}

std::vector<Rules> games_to_compare(const Fields& fields) {
  std::vector<GameText> texts;
  for (const std::string& name : fields.texts("VARIANT")) texts.push_back(game_named(fields, name));
  if (texts.empty()) {
    for (const Rules& rules : builtin_games()) texts.push_back(builtin_game_text(rules.about.id));
  }
  std::vector<Rules> games;
  for (const GameText& text : texts) {
    const Rules rules = load_game(text);
    games.push_back(rules);
    if (!fields.flag("all-options")) continue;
    for (const GameOption& option : rules.about.options)
      games.push_back(load_game(text, {option.name}));
  }
  return games;
}

// Among many games, a fault must say which one has it.
template <typename Work>
auto naming_game(const Rules& rules, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(within(rules.about.id, error.message()));
  }
}

}  // namespace

ComparisonRequest comparison_request(const Fields& fields) {
  ComparisonRequest request{
      .sort = static_cast<SortKey>(fields.choice("sort", {"listed", "gap", "length"}).value_or(0))};
  for (const Rules& rules : games_to_compare(fields)) {
    request.games.push_back(naming_game(rules, [&] {
      return odds_request(rules, fields, {.usual_method = Method::kExactIfItFits});
    }));
  }
  return request;
}

Comparison compare_games(const ComparisonRequest& request, const Control& control) {
  Comparison comparison;
  Control quiet = control;
  quiet.on_progress = nullptr;
  for (const OddsRequest& game : request.games) {
    control.report(phrase("comparing"), static_cast<double>(comparison.games.size()),
                   static_cast<double>(request.games.size()));
    OddsReport report = naming_game(game.rules, [&] { return find_odds(game, quiet); });
    comparison.interrupted = control.stopped();
    if (comparison.interrupted) break;
    comparison.games.push_back(std::move(report));
  }
  std::ranges::stable_sort(comparison.games, {}, [&](const OddsReport& game) {
    if (request.sort == SortKey::kLength) return game.result.odds.throws.value;
    return request.sort == SortKey::kGap ? game.result.fairness->gap.value : 0;
  });
  return comparison;
}

Json comparison_json(const Comparison& comparison, const Voice& say) {
  Json variants = Json::array();
  for (const OddsReport& game : comparison.games) variants.push_back(odds_json(game, say));
  return {{"variants", variants}, {"interrupted", comparison.interrupted}};
}

std::string comparison_text(const Comparison& comparison, const Voice& say) {
  const int seats = most_seats(comparison);
  std::vector<Column> columns = {{say(term("sanliujiu", "game"))}};
  for (int seat = 0; seat < seats; ++seat) columns.push_back({say(seat_name(seat)), Align::kRight});
  columns.insert(columns.end(), {{say(term("sanliujiu", "throws")), Align::kRight},
                                 {say(term("sanliujiu", "groups")), Align::kRight},
                                 {say(term("sanliujiu", "board")), Align::kRight},
                                 {say(term("sanliujiu", "verdict"))},
                                 {say(term("sanliujiu", "assumed")), Align::kRight}});
  Table table(columns);
  for (const auto& [rules, query, result] : comparison.games) {
    std::vector<std::string> row = {say(game_title(rules))};
    for (const SeatOdds& seat : result.odds.seats) row.push_back(format_percent(seat.win()));
    row.resize(1 + seats);
    row.insert(row.end(), {format_fixed(result.odds.throws.value, 1),
                           format_fixed(100 * largest_bias(*result.fairness, &Bias::groups)),
                           format_fixed(100 * largest_bias(*result.fairness, &Bias::board)),
                           say(verdict_name(result.fairness->verdict)),
                           std::to_string(rules.about.assumptions.size())});
    table.add_row(row);
  }
  const Message stopped =
      comparison.interrupted ? phrase("Stopped before the last game.") : Message();
  const Message key = phrase(
      "Wins without ± are exact. 'groups' and 'board' are the most points that each adds to or "
      "takes from a seat. The games are reconstructions: 'assumed' counts the assumptions, which "
      "'kiansom sanliujiu show GAME' lists.");
  return table.text() + '\n' + paragraph(say(sentences({stopped, key})));
}

std::string comparison_csv(const Comparison& comparison, const Voice& say) {
  std::vector<Column> columns = {{"id"},     {"name"},        {"options"},     {"family"},
                                 {"region"}, {"method"},      {"mean_throws"}, {"verdict"},
                                 {"gap"},    {"groups_bias"}, {"board_bias"},  {"assumptions"}};
  for (int seat = 1; seat <= most_seats(comparison); ++seat) {
    for (const char* field : {"totals", "win", "stderr"})
      columns.push_back({fmt::format("{}_{}", field, seat)});
  }
  const auto number = [](double value) { return fmt::format("{:.10f}", value); };
  Table table(columns);
  for (const auto& [rules, query, result] : comparison.games) {
    const Description& about = rules.about;
    const Fairness& fairness = *result.fairness;
    std::vector<std::string> row = {about.id,
                                    about.name,
                                    fmt::format("{}", fmt::join(about.chosen_options, " ")),
                                    about.family,
                                    say(prose(about.region)),
                                    result.odds.exact ? "exact" : "simulation",
                                    number(result.odds.throws.value),
                                    verdict_name(fairness.verdict).english(),
                                    number(fairness.gap.value),
                                    number(largest_bias(fairness, &Bias::groups)),
                                    number(largest_bias(fairness, &Bias::board)),
                                    say(sentences(about.assumption_words))};
    for (int seat = 0; seat < rules.seat_count(); ++seat) {
      const Estimate& win = result.odds.seats[seat].win();
      // With dashes a spreadsheet would read 1-4-7 as a date.
      row.insert(row.end(), {fmt::format("{}", fmt::join(rules.seats[seat].totals, " ")),
                             number(win.value), number(win.standard_error)});
    }
    table.add_row(row);
  }
  return table.csv();
}

std::string comparison_svg(const Comparison& comparison, const Voice& say) {
  BarChart chart{.title = say("三六九: each seat's chance of winning"),
                 .subtitle = say("The dashed line is an even share. The games are reconstructions, "
                                 "each with its assumptions.")};
  for (int seat = 0; seat < most_seats(comparison); ++seat)
    chart.series.push_back(say(seat_name(seat)));
  for (const OddsReport& game : comparison.games) {
    BarGroup group{.label = say(game_title(game.rules)),
                   .reference = 1.0 / game.rules.seat_count()};
    for (const SeatOdds& seat : game.result.odds.seats) group.bars.push_back(seat.win());
    chart.groups.push_back(std::move(group));
  }
  return bar_chart_svg(chart);
}

}  // namespace kiansom::cli::sanliujiu
