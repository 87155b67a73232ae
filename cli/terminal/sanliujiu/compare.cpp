#include "cli/terminal/sanliujiu/compare.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/app/common/chart.h"
#include "cli/app/common/prose.h"
#include "cli/app/common/table.h"
#include "cli/terminal/sanliujiu/rule_words.h"
#include "engine/common/error.h"

namespace kiansom::cli::sanliujiu {
namespace {

int most_seats(const Comparison& comparison) {
  int seats = 0;
  for (const OddsReport& game : comparison.games) seats = std::max(seats, game.rules.seat_count());
  return seats;
}

std::string joined(const std::vector<std::string>& texts) {
  return fmt::format("{}", fmt::join(texts, " "));
}

}  // namespace

Comparison compare_games(const std::vector<Rules>& games, const OddsRequest& request, Order order,
                         const Control& control) {
  Comparison comparison;
  const Control quiet{.threads = control.threads, .stop = control.stop};
  for (const Rules& rules : games) {
    control.report({"comparing", static_cast<double>(comparison.games.size()),
                    static_cast<double>(games.size())});
    try {
      OddsReport report = make_odds_report(rules, request, quiet);
      comparison.interrupted = control.stopped();
      if (comparison.interrupted) break;
      comparison.games.push_back(std::move(report));
    } catch (const InputError& error) {
      throw InputError("{}: {}", rules.about.id, error.what());
    }
  }
  std::ranges::stable_sort(comparison.games, {}, [&](const OddsReport& game) {
    if (order == Order::kLength) return game.result.odds.throws.value;
    return order == Order::kGap ? game.result.fairness->gap.value : 0;
  });
  return comparison;
}

Json comparison_json(const Comparison& comparison) {
  Json variants = Json::array();
  for (const OddsReport& game : comparison.games) variants.push_back(odds_json(game));
  return {{"variants", variants}, {"interrupted", comparison.interrupted}};
}

std::string comparison_text(const Comparison& comparison) {
  const int seats = most_seats(comparison);
  std::vector<Column> columns = {{"game"}};
  for (int seat = 1; seat <= seats; ++seat)
    columns.push_back({fmt::format("seat {}", seat), Align::kRight});
  for (const char* title : {"throws", "groups", "board"}) columns.push_back({title, Align::kRight});
  columns.insert(columns.end(), {{"verdict"}, {"assumed", Align::kRight}});
  Table table(columns);
  for (const auto& [rules, query, result] : comparison.games) {
    std::vector<std::string> row = {game_title(rules)};
    for (const SeatOdds& seat : result.odds.seats) row.push_back(format_percent(seat.win()));
    row.resize(1 + seats);
    row.insert(row.end(),
               {fmt::format("{:.1f}", result.odds.throws.value),
                fmt::format("{:.2f}", 100 * largest_bias(*result.fairness, &Bias::groups)),
                fmt::format("{:.2f}", 100 * largest_bias(*result.fairness, &Bias::board)),
                std::string(verdict_name(result.fairness->verdict)),
                std::to_string(rules.about.assumptions.size())});
    table.add_row(row);
  }
  return table.text() + '\n' +
         paragraph(fmt::format(
             "{}Wins without ± are exact. 'groups' and 'board' are the most points that each adds "
             "to or "
             "takes from a seat. The games are reconstructions: 'assumed' counts the assumptions, "
             "which 'kiansom sanliujiu show GAME' lists.",
             comparison.interrupted ? "Stopped before the last game. " : ""));
}

std::string comparison_csv(const Comparison& comparison) {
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
                                    joined(about.chosen_options),
                                    about.family,
                                    about.region,
                                    result.odds.exact ? "exact" : "simulation",
                                    number(result.odds.throws.value),
                                    std::string(verdict_name(fairness.verdict)),
                                    number(fairness.gap.value),
                                    number(largest_bias(fairness, &Bias::groups)),
                                    number(largest_bias(fairness, &Bias::board)),
                                    joined(about.assumptions)};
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

std::string comparison_svg(const Comparison& comparison) {
  BarChart chart{.title = "三六九: each seat's chance of winning",
                 .subtitle =
                     "The dashed line is an even share. The games are reconstructions, each with "
                     "its assumptions."};
  for (int seat = 1; seat <= most_seats(comparison); ++seat)
    chart.series.push_back(fmt::format("seat {}", seat));
  for (const OddsReport& game : comparison.games) {
    BarGroup group{.label = game_title(game.rules), .reference = 1.0 / game.rules.seat_count()};
    for (const SeatOdds& seat : game.result.odds.seats) group.bars.push_back(seat.win());
    chart.groups.push_back(std::move(group));
  }
  return bar_chart_svg(chart);
}

}  // namespace kiansom::cli::sanliujiu
