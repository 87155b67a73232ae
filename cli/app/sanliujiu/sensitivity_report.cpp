#include "cli/app/sanliujiu/sensitivity_report.h"

#include <algorithm>

#include "cli/app/common/prose.h"
#include "cli/app/common/sampling.h"
#include "cli/app/common/table.h"
#include "cli/app/sanliujiu/rule_words.h"
#include "cli/app/sanliujiu/show.h"

namespace kiansom::cli::sanliujiu {
namespace {

struct ReadingRow {
  ReadingGap reading;
  Message assumption;
  const Rules* rules;
  const Odds* odds;
};

// The game as it stands, and then each reading that was measured.
std::vector<ReadingRow> rows_of(const SensitivityReport& report) {
  const auto& [request, result] = report;
  std::vector<ReadingRow> rows = {
      {{"default", phrase("The game as it stands."), result.robustness.gap},
       {},
       &request.rules,
       &result.odds}};
  for (std::size_t i = 0; i < result.readings.size(); ++i) {
    rows.push_back({result.robustness.readings[i], request.readings[i].reading.assumption,
                    &request.readings[i].rules, &result.readings[i]});
  }
  return rows;
}

bool was_stopped(const SensitivityReport& report) {
  return report.result.odds.interrupted ||
         report.result.readings.size() < report.request.readings.size();
}

Provenance provenance_of_all(const SensitivityReport& report) {
  std::uint64_t games = 0;
  for (const ReadingRow& row : rows_of(report)) games = std::max(games, row.odds->games);
  return provenance_of(report.request, games);
}

std::vector<Message> unvaried_assumptions(const Description& about) {
  std::vector<Message> unvaried = about.assumption_words;
  for (const Reading& reading : about.readings) std::erase(unvaried, reading.assumption);
  return unvaried;
}

Message conclusion_words(const SensitivityReport& report) {
  const Robustness& robustness = report.result.robustness;
  std::vector<Message> told = {
      judge_gap(robustness.gap) == Verdict::kUnclear
          ? phrase("These games are too few for a verdict. Try --exact or more games.")
          : phrase("As it stands the game is {verdict}.", gap_verdict_name(robustness.gap)),
      robustness_words(robustness)};
  if (const std::size_t count = robustness.readings_with(Survival::kOverturned).size(); count > 1) {
    told.push_back(phrase("In all, {count} of the {all} readings change the verdict.", count,
                          robustness.readings.size()));
  }
  if (robustness.readings.empty()) told.push_back(phrase("Its file lists no other reading."));
  told.push_back(too_few_words(widest_win(report.result.odds)));
  if (was_stopped(report)) told.push_back(phrase("Stopped before the last reading."));
  return sentences(told);
}

std::string readings_table(const SensitivityReport& report, const Voice& say) {
  const std::vector<ReadingRow> rows = rows_of(report);
  int seats = 0;
  for (const ReadingRow& row : rows) seats = std::max(seats, row.rules->seat_count());
  std::vector<Column> columns = {{say(term("sanliujiu", "reading"))}};
  for (int seat = 0; seat < seats; ++seat) columns.push_back({say(seat_name(seat)), Align::kRight});
  columns.insert(columns.end(), {{say(term("sanliujiu", "gap")), Align::kRight},
                                 {say(term("sanliujiu", "verdict"))},
                                 {say(term("sanliujiu", "games")), Align::kRight}});
  Table table(columns);
  for (const ReadingRow& row : rows) {
    std::vector<std::string> cells = {row.reading.name};
    for (const SeatOdds& seat : row.odds->seats) cells.push_back(format_percent(seat.win()));
    cells.resize(1 + seats);
    const bool changed =
        report.result.robustness.survival_under(row.reading) == Survival::kOverturned;
    cells.insert(cells.end(), {format_fixed(100 * row.reading.gap.value),
                               say(gap_verdict_name(row.reading.gap)) + (changed ? " *" : ""),
                               say(size_of_sample(*row.odds))});
    table.add_row(cells);
  }
  return table.text() + paragraph(say("The gap is in points, from the best seat to the worst, and "
                                      "0 wherever symmetry proves it; * marks a changed verdict."));
}

Json reading_json(const SensitivityReport& report, const ReadingRow& row, const Voice& say) {
  Json json = {
      {"name", row.reading.name},          {"about", say(row.reading.about)},
      {"assumption", say(row.assumption)}, {"method", row.odds->exact ? "exact" : "simulation"},
      {"games", row.odds->games},          {"mean_throws", row.odds->throws.value}};
  json.update(reading_verdict_json(report.result.robustness, row.reading));
  return json;
}

}  // namespace

OddsRequest sensitivity_request(const ChosenGame& game, const Fields& fields) {
  const std::size_t states = fields.flag("exact") ? kDefaultMaxStates : kReadingStates;
  return odds_request(game, fields,
                      {.usual_states = states, .usual_method = Method::kExactIfItFits});
}

SensitivityReport study_readings(const OddsRequest& request, const Control& control) {
  return {request, measure_readings(request.rules, request.readings, request.query, control)};
}

Json sensitivity_json(const SensitivityReport& report, const Voice& say) {
  const Rules& rules = report.request.rules;
  const Robustness& robustness = report.result.robustness;
  Json json = game_json(rules, say);
  json.update(provenance_json(provenance_of_all(report)));
  json["seed"] = report.request.query.sample.seed;
  json["verdict"] = verdict_name(judge_gap(robustness.gap)).english();
  json.update(robustness_json(robustness, say));
  json["summary"] = say(conclusion_words(report));
  for (const ReadingRow& row : rows_of(report)) {
    Json entry = reading_json(report, row, say);
    for (int seat = 0; seat < row.rules->seat_count(); ++seat) {
      entry["seats"].push_back(seat_json(*row.rules, seat));
      entry["seats"].back().update(win_json(row.odds->seats[seat].win()));
    }
    json["readings"].push_back(entry);
  }
  json["not_varied"] = each_said(unvaried_assumptions(rules.about), say);
  json["too_few_games"] = too_few_games(widest_win(report.result.odds));
  json["interrupted"] = was_stopped(report);
  return json;
}

std::string sensitivity_text(const SensitivityReport& report, const Voice& say) {
  const Rules& rules = report.request.rules;
  return say(game_title(rules)) + '\n' +
         paragraph(say(setting_words(rules, report.request.query))) + '\n' +
         readings_table(report, say) + '\n' + paragraph(say(conclusion_words(report))) +
         readings_text(rules, say) +
         headed_list(say("Assumed, and not varied:"),
                     each_said(unvaried_assumptions(rules.about), say)) +
         citation_text(rules, provenance_of_all(report), say);
}

std::string sensitivity_csv(const SensitivityReport& report, const Voice& say) {
  std::vector<Json> records;
  for (const ReadingRow& row : rows_of(report)) {
    Json record = provenance_json(provenance_of(report.request, row.odds->games));
    record.update(reading_json(report, row, say));
    record["source"] = say(prose(report.request.rules.about.source));
    record.update(seats_record(*row.rules, *row.odds));
    records.push_back(record);
  }
  return records_csv(records);
}

std::string sensitivity_svg(const SensitivityReport& report, const Voice& say) {
  const Rules& rules = report.request.rules;
  BarChart chart{
      .title = say("{game} under each reading", game_title(rules)),
      .subtitle = say("Each seat's chance of winning. The dashed line is an even share."),
      .notes = {say(conclusion_words(report)),
                say(citation_words(rules, provenance_of_all(report)))}};
  for (const ReadingRow& row : rows_of(report)) {
    add_wins(chart, verbatim(row.reading.name), *row.odds, say);
  }
  return bar_chart_svg(chart);
}

}  // namespace kiansom::cli::sanliujiu
