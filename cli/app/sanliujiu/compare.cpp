#include "cli/app/sanliujiu/compare.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/app/common/prose.h"
#include "cli/app/common/sampling.h"
#include "cli/app/common/table.h"
#include "cli/app/sanliujiu/rule_words.h"
#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom::cli::sanliujiu {
namespace {

int most_seats(const Comparison& comparison) {
  int seats = 0;
  for (const OddsReport& game : comparison.games) seats = std::max(seats, game.rules.seat_count());
  return seats;
}

std::vector<ChosenGame> games_to_compare(const Fields& fields) {
  std::vector<GameText> texts;
  for (const std::string& name : fields.texts("VARIANT")) texts.push_back(game_named(fields, name));
  if (texts.empty()) {
    for (const Rules& rules : builtin_games()) texts.push_back(builtin_game_text(rules.about.id));
  }
  std::vector<ChosenGame> games;
  for (const GameText& text : texts) {
    const Rules rules = load_game(text);
    games.push_back({text, rules});
    if (!fields.flag("all-options")) continue;
    for (const GameOption& option : rules.about.options)
      games.push_back({text, load_game(text, {option.name})});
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

// Each row has its own number of games; this is the largest.
Provenance shared_provenance(const Comparison& comparison) {
  Provenance provenance;
  for (const OddsReport& game : comparison.games) {
    add_conditions(provenance, game.conditions);
    provenance.games = std::max(provenance.games, game.result.odds.games);
    if (!game.result.odds.exact) provenance.seed = game.query.sample.seed;
  }
  if (provenance.seed) {
    std::erase(provenance.conditions, Condition{"seed", std::to_string(*provenance.seed)});
  }
  return provenance;
}

Message closing_words(const Comparison& comparison) {
  const Estimate widest = widest_of(
      comparison.games, [](const OddsReport& game) { return widest_win(game.result.odds); });
  return sentences({comparison.interrupted ? phrase("Stopped before the last game.") : Message(),
                    too_few_words(widest), provenance_words(shared_provenance(comparison))});
}

Message standing_words(const Robustness& robustness) {
  return clauses({robustness.by_symmetry ? term("readings", "symmetric") : Message(),
                  robustness_summary(robustness)});
}

}  // namespace

ComparisonRequest comparison_request(const Fields& fields) {
  ComparisonRequest request{
      .sort = static_cast<SortKey>(fields.choice("sort", {"listed", "gap", "length"}).value_or(0))};
  const std::vector<ChosenGame> games = games_to_compare(fields);
  for (const ChosenGame& game : games) {
    request.games.push_back(naming_game(game.rules, [&] {
      return odds_request(game, fields, {.usual_method = Method::kExactIfItFits});
    }));
    request.games.back().query.claims = static_cast<int>(games.size());
  }
  return request;
}

Comparison compare_games(const ComparisonRequest& request, const Control& control) {
  Comparison comparison;
  for (const OddsRequest& game : request.games) {
    control.report(phrase("comparing"), static_cast<double>(comparison.games.size()),
                   static_cast<double>(request.games.size()));
    OddsReport report = naming_game(game.rules, [&] { return find_odds(game, control.part()); });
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
  Json json = {{"variants", variants}, {"interrupted", comparison.interrupted}};
  json.update(provenance_json(shared_provenance(comparison)));
  return json;
}

std::string comparison_text(const Comparison& comparison, const Voice& say) {
  const int seats = most_seats(comparison);
  std::vector<Column> columns = {{say(term("sanliujiu", "game"))}};
  for (int seat = 0; seat < seats; ++seat) columns.push_back({say(seat_name(seat)), Align::kRight});
  columns.insert(columns.end(), {{say(term("sanliujiu", "throws")), Align::kRight},
                                 {say(term("sanliujiu", "groups")), Align::kRight},
                                 {say(term("sanliujiu", "board")), Align::kRight},
                                 {say(term("sanliujiu", "verdict"))},
                                 {say(term("sanliujiu", "assumed")), Align::kRight},
                                 {say(term("sanliujiu", "readings"))}});
  const bool simulated = shared_provenance(comparison).games > 0;
  if (simulated) columns.push_back({say(term("sanliujiu", "games")), Align::kRight});
  Table table(columns);
  for (const OddsReport& game : comparison.games) {
    const Rules& rules = game.rules;
    const Assessment& result = game.result;
    // A bias has no interval here, so it is left out where it would be noise.
    const auto bias = [&](Estimate Bias::*part) {
      return too_few_games(widest_win(result.odds))
                 ? "-"
                 : format_fixed(100 * largest_bias(*result.fairness, part));
    };
    std::vector<std::string> row = {say(game_title(rules))};
    for (const SeatOdds& seat : result.odds.seats) row.push_back(format_percent(seat.win()));
    row.resize(1 + seats);
    row.insert(row.end(), {format_fixed(result.odds.throws.value, 1), bias(&Bias::groups),
                           bias(&Bias::board), say(gap_verdict_name(result.fairness->gap)),
                           std::to_string(rules.about.assumptions.size()),
                           say(standing_words(game.robustness))});
    if (simulated) row.push_back(say(size_of_sample(result.odds)));
    table.add_row(row);
  }
  const Message key = phrase(
      "Wins without an interval are exact. 'groups' and 'board' are the most points that each adds "
      "to or takes from a seat. The games are reconstructions: 'assumed' counts the assumptions, "
      "which 'kiansom sanliujiu show GAME' lists with the source. A 'symmetric' game is fair by "
      "symmetry alone. 'kiansom sanliujiu sensitivity GAME' tries every reading.");
  return table.text() + '\n' + paragraph(say(key)) + '\n' +
         paragraph(say(closing_words(comparison)));
}

std::string comparison_csv(const Comparison& comparison, const Voice& say) {
  const auto number = [](double value) { return format_fixed(value, 10); };
  std::vector<Json> records;
  for (const OddsReport& game : comparison.games) {
    const Description& about = game.rules.about;
    const Odds& odds = game.result.odds;
    const Fairness& fairness = *game.result.fairness;
    Json record = {{"id", about.id},
                   {"name", about.name},
                   {"options", fmt::format("{}", fmt::join(about.chosen_options, " "))},
                   {"family", about.family},
                   {"region", say(prose(about.region))},
                   {"method", odds.exact ? "exact" : "simulation"},
                   {"mean_throws", number(odds.throws.value)},
                   {"verdict", verdict_name(fairness.verdict).english()},
                   {"gap", number(fairness.gap.value)},
                   {"groups_bias", number(largest_bias(fairness, &Bias::groups))},
                   {"board_bias", number(largest_bias(fairness, &Bias::board))},
                   {"assumptions", say(sentences(about.assumption_words))}};
    // Programs may count on the first three coming next, for every seat of the widest game.
    for (const char* fields : {"totals win stderr", "low high"}) {
      for (int seat = 1; seat <= most_seats(comparison); ++seat) {
        for (const std::string& field : split(fields))
          record[fmt::format("{}_{}", field, seat)] = nullptr;
      }
    }
    record.update(seats_record(game.rules, odds));
    record["by_symmetry"] = game.robustness.by_symmetry;
    record["readings"] = robustness_summary(game.robustness).english();
    record["source"] = say(prose(about.source));
    record.update(provenance_json(provenance_of(game, odds.games)));
    record["too_few_games"] = too_few_games(widest_win(odds));
    records.push_back(record);
  }
  return records_csv(records);
}

std::string comparison_svg(const Comparison& comparison, const Voice& say) {
  BarChart chart{.title = say("三六九: each seat's chance of winning"),
                 .subtitle = say("The dashed line is an even share. The games are reconstructions, "
                                 "each with its assumptions."),
                 .notes = {say(closing_words(comparison))}};
  const std::uint64_t most_games = shared_provenance(comparison).games;
  for (const OddsReport& game : comparison.games) {
    const Odds& odds = game.result.odds;
    const Message size = odds.games == most_games ? Message() : size_of_sample(odds);
    add_wins(chart, clauses({game_title(game.rules), size}), odds, say);
  }
  return bar_chart_svg(chart);
}

}  // namespace kiansom::cli::sanliujiu
