#include "cli/app/shuanglu/sensitivity.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/app/common/chart.h"
#include "cli/app/common/prose.h"
#include "cli/app/common/table.h"
#include "cli/app/common/verdict_words.h"
#include "cli/app/shuanglu/contest_reports.h"
#include "engine/common/error.h"
#include "engine/shuanglu/rules_file.h"

namespace kiansom::cli::shuanglu {
namespace {

using ReadingRow = SensitivityReport::Row;

constexpr double kScreeningShare = 0.3;  // of a report's effort
constexpr double kFewestScreeningGames = 1000;
constexpr double kMostScreeningGames = 100'000;
constexpr std::uint64_t kThreeDiceGames = 4000;
constexpr double kNotableVoids = 0.05;

ReadingRow row_for(const Reading& reading, Setting setting) {
  const Rules& rules = reading.rules;
  const auto option = std::ranges::find(rules.options, reading.option, &GameOption::name);
  if (option != rules.options.end())
    return {option->name, prose(option->about), std::move(setting)};
  if (rules.chosen_options.empty()) {
    return {"default", phrase("The game with no option."), std::move(setting)};
  }
  return {fmt::to_string(fmt::join(rules.chosen_options, "+")),
          phrase("The game as it was asked for."), std::move(setting)};
}

// `play(row, control)` fills in the row. One that is stopped part way is kept, if it has any games.
template <typename MakeSetting, typename Play>
void add_rows(SensitivityReport& report, const std::vector<Reading>& readings,
              const Control& control, MakeSetting make_setting, Play play) {
  for (const Reading& reading : readings) {
    ReadingRow row = row_for(reading, make_setting(reading.rules));
    play(row, reporting_as(verbatim(row.name), control));
    if (row.result.trials > 0) report.rows.push_back(std::move(row));
    report.interrupted = control.stopped();
    if (report.interrupted) return;
  }
}

// What can be said of the readings when the game's own verdict is unclear.
Message range_words(const SensitivityReport& report) {
  const auto gap = [](const ReadingRow& row) { return gap_of(row.result).value; };
  const auto [least, most] = std::ranges::minmax_element(report.rows, {}, gap);
  const Estimate low = gap_of(least->result);
  const Estimate high = gap_of(most->result);
  if (low.high >= high.low) return phrase("No reading is known to change the gap.");
  return phrase(
      "The gap depends on the reading: it is {low} with {first}, and {high} with {second}.",
      points_words(low, 1), least->name, points_words(high, 1), most->name);
}

// "0% void with pushuang", for each reading that surely changes the share of void games notably.
Message other_voids(const SensitivityReport& report) {
  const Estimate& own = report.rows.front().result.void_share;
  std::vector<Message> found;
  for (const ReadingRow& row : report.rows) {
    const Estimate& other = row.result.void_share;
    if (std::max(own.low - other.high, other.low - own.high) < kNotableVoids) continue;
    found.push_back(
        term("readings", "{share} void with {name}", format_percent(other.value, 0), row.name));
  }
  return found.empty() ? Message() : listed(found);
}

Message void_words(const SensitivityReport& report) {
  const Message others = other_voids(report);
  if (others.empty()) return {};
  return phrase("Void games depend on the reading: {own} are void here, but {others}.",
                format_percent(report.rows.front().result.void_share.value, 0), others);
}

// For a gap that is surely too wide for fairness, though its grade is unclear.
Message never_fair_words(const SensitivityReport& report) {
  const auto unfair = [](const ReadingRow& row) { return gap_of(row.result).low > kFairGap; };
  if (report.interrupted || !std::ranges::all_of(report.rows, unfair)) return {};
  return phrase("No reading makes it fair ({count} tried).", report.rows.size() - 1);
}

Message findings_words(const SensitivityReport& report) {
  if (report.rows.empty()) return {};
  Message own = fairness_words(report.rows.front().result);
  if (report.rows.size() == 1) {
    return report.interrupted ? own : sentences({own, phrase("Its file lists no other reading.")});
  }
  const Robustness robustness = report.robustness();
  // Readings that a stop left untried must not pass for readings that agree.
  const bool has_verdict = judge_gap(robustness.gap) != GapVerdict::kUnclear && !report.interrupted;
  return sentences({own,
                    has_verdict ? robustness_words(robustness)
                                : sentences({never_fair_words(report), range_words(report)}),
                    void_words(report)});
}

Provenance provenance_of_row(const SensitivityReport& report, const ReadingRow& row) {
  Provenance provenance = provenance_of(row.setting, report.sampling.seed, row.result.trials);
  provenance.conditions.push_back({"strategy", row.strategy});
  if (report.plain) provenance.conditions.push_back({"plain", "true"});
  return provenance;
}

Provenance provenance_of_rows(const SensitivityReport& report) {
  Provenance provenance = provenance_of_row(report, report.rows.front());
  provenance.games = 0;
  for (const ReadingRow& row : report.rows) provenance.games += row.result.trials;
  add_size(provenance, report.sampling);
  return provenance;
}

Message readings_caution(const SensitivityReport& report) {
  return too_few_words(
      widest_of(report.rows, [](const ReadingRow& row) { return row.result.win; }));
}

// The assumptions that every reading from the same source shares.
std::vector<std::string> not_varied(const SensitivityReport& report, const Voice& say) {
  const Rules& own = *report.rows.front().setting.rules;
  std::vector<std::string> kept = own.assumptions;
  for (const ReadingRow& row : report.rows) {
    const Rules& other = *row.setting.rules;
    if (other.source != own.source) continue;
    std::erase_if(kept, [&](const std::string& text) {
      return std::ranges::count(other.assumptions, text) == 0;
    });
  }
  return prose_of(kept, say);
}

Json readings_json(const SensitivityReport& report, const Voice& say) {
  const Robustness robustness = report.robustness();
  Json json = robustness_json(robustness, say);
  json["summary"] = say(findings_words(report));
  if (report.interrupted && json["survives"] == true) json["survives"] = nullptr;
  for (const ReadingRow& row : report.rows) {
    Json entry = {{"name", row.name},
                  {"about", say(row.about)},
                  {"options", row.setting.rules->chosen_options}};
    entry.update(result_json(row.result));
    entry.update(reading_verdict_json(robustness, {row.name, row.about, gap_of(row.result)}));
    entry.update(provenance_json(provenance_of_row(report, row)));
    json["readings"].push_back(std::move(entry));
  }
  return json;
}

}  // namespace

Robustness SensitivityReport::robustness() const {
  Robustness robustness{.gap = gap_of(rows.front().result)};
  for (const Row& row : std::span(rows).subspan(1)) {
    robustness.readings.push_back({row.name, row.about, gap_of(row.result)});
  }
  return robustness;
}

SensitivityReport sensitivity_report(const Fields& fields, FileAccess files,
                                     const Control& control) {
  const Rules asked = rules_from(fields);
  SensitivityReport report{.sampling = sampling_from(fields), .plain = fields.flag("plain")};
  // With three dice, measuring the luck of every throw would take minutes for each reading.
  if (!report.sampling.has_size() && !fields.has("strategy") && asked.dice.count() == kMaxDice) {
    report.sampling.games = kThreeDiceGames;
    report.plain = true;
  }
  const std::vector<Reading> readings = readings_of(asked);
  // One strategy must play them all, or it and not the reading might make the difference.
  const bool all_learned = std::ranges::all_of(
      readings, [](const Reading& reading) { return make_judge(reading.rules).learned; });
  const std::string name = fields.text("strategy").value_or(all_learned ? "learned" : "builder");
  add_rows(
      report, readings, control,
      [&](const Rules& rules) { return setting_from(fields, files, rules); },
      [&](ReadingRow& row, const Control& named) {
        row.strategy = name;
        const Strategy strategy = make_strategy(row.setting.judge, name, files);
        const OddsRequest request{
            {row.setting, strategy, strategy, report.sampling}, false, report.plain};
        row.result =
            run_contest(*row.setting.rules, strategy, strategy, odds_contest(request), named);
      });
  return report;
}

std::string sensitivity_text(const SensitivityReport& report, const Voice& say) {
  if (report.rows.empty()) return interruption_text(true, say);
  Table table({{say(term("shuanglu", "Reading"))},
               {say("First mover wins")},
               {say(term("shuanglu", "Loses"))},
               {say(term("shuanglu", "Void"))},
               {say(term("shuanglu", "Throws")), Align::kRight},
               {say(term("shuanglu", "Games")), Align::kRight},
               {say(term("shuanglu", "Verdict"))}});
  std::vector<std::string> readings;
  for (const ReadingRow& row : report.rows) {
    const ContestResult& result = row.result;
    table.add_row({row.name, format_percent(result.win, 1), format_percent(result.loss, 1),
                   format_percent(result.void_share, 1), format_fixed(result.throws.value, 0),
                   format_count(result.trials), say(gap_verdict_name(gap_of(result)))});
    readings.push_back(say(within(row.name, row.about)));
  }
  const ReadingRow& own = report.rows.front();
  const Rules& rules = *own.setting.rules;
  const Message method = sentences(
      {phrase("Margins and brackets are 95% intervals."),
       phrase("Each reading changes the first in one way; one without a network of its own borrows "
              "the nearest."),
       readings_caution(report)});
  return say("{game}: {strategy} against itself, under each reading", game_title(rules, say),
             own.strategy) +
         "\n\n" + table.text() + "\n" + paragraph(say(findings_words(report))) +
         paragraph(say(method)) + paragraph(say(provenance_words(provenance_of_rows(report)))) +
         interruption_text(report.interrupted, say) + headed_list(say("Readings:"), readings) +
         assumptions_text(rules, say) +
         headed_list(say("Of these, no reading replaces:"), not_varied(report, say));
}

Json sensitivity_json(const SensitivityReport& report, const Voice& say) {
  if (report.rows.empty()) return {{"readings", Json::array()}, {"interrupted", true}};
  Json json = heading_json(report.rows.front().setting, say);
  json.update(provenance_json(provenance_of_rows(report)));
  json["strategy"] = report.rows.front().strategy;
  json.update(readings_json(report, say));
  json["not_varied"] = not_varied(report, say);
  json["interrupted"] = report.interrupted;
  return json;
}

std::string sensitivity_csv(const SensitivityReport& report) {
  std::vector<Json> records;
  for (const ReadingRow& row : report.rows) {
    Json& record = records.emplace_back(Json{{"reading", row.name}});
    record.update(result_record(row.result));
    record["verdict"] = verdict_name(judge_gap(gap_of(row.result))).english();
    record.update(provenance_json(provenance_of_row(report, row)));
  }
  return records_csv(records);
}

std::string sensitivity_svg(const SensitivityReport& report, const Voice& say) {
  if (report.rows.empty()) return bar_chart_svg({});
  const Rules& rules = *report.rows.front().setting.rules;
  BarChart chart{.title = say("{game}: the first mover under each reading", prose(rules.name)),
                 .subtitle = say("Margins and brackets are 95% intervals."),
                 .series = outcome_series(say),
                 .notes = {say(sentences({findings_words(report), readings_caution(report)})),
                           say(provenance_words(provenance_of_rows(report))),
                           say(source_words(rules.source))}};
  for (const ReadingRow& row : report.rows) {
    chart.groups.push_back({row.name, {row.result.win, row.result.loss, row.result.void_share}});
  }
  return bar_chart_svg(chart);
}

std::optional<SensitivityReport> screen_readings(const Setting& setting, double effort,
                                                 std::uint64_t seed, const Control& control) {
  constexpr double kEffortOfAGame = 2;  // between two simple strategies
  const std::vector<Reading> readings = readings_of(*setting.rules);
  const double games = std::min(kMostScreeningGames, kScreeningShare * effort / kEffortOfAGame /
                                                         static_cast<double>(readings.size()));
  if (readings.size() < 2 || games < kFewestScreeningGames || control.stopped())
    return std::nullopt;
  SensitivityReport report{.sampling = {.seed = seed}};
  add_rows(
      report, readings, control,
      [](const Rules& rules) {
        const auto kept = std::make_shared<const Rules>(rules);
        return Setting{kept, Start::of_game(*kept), {std::make_shared<PlainEvaluator>(*kept)}};
      },
      [&](ReadingRow& row, const Control& named) {
        row.strategy = "builder";
        const Strategy strategy = make_strategy(row.setting.judge, row.strategy, FileAccess::kNone);
        const Contest contest{.start = row.setting.start,
                              .trials = static_cast<std::uint64_t>(games / 1000) * 1000,
                              .seed = seed};
        row.result = run_contest(*row.setting.rules, strategy, strategy, contest, named);
      });
  if (report.interrupted) return std::nullopt;
  return report;
}

Message screening_words(const SensitivityReport& screening) {
  const ReadingRow& own = screening.rows.front();
  return sentences({phrase("As a quick check, {strategy} played itself {games} times under each of "
                           "{count} readings.",
                           own.strategy, format_count(own.result.trials), screening.rows.size()),
                    findings_words(screening)});
}

Message screening_summary(const SensitivityReport& screening) {
  Message summary = robustness_summary(screening.robustness());
  if (summary.empty()) {
    summary = never_fair_words(screening).empty() ? term("readings", "not settled")
                                                  : phrase("fair under no reading");
  }
  return clauses({summary, other_voids(screening)});
}

Json screening_json(const SensitivityReport& screening, const Voice& say) {
  Json json = readings_json(screening, say);
  json["summary"] = say(screening_words(screening));
  return json;
}

Estimate gap_of(const ContestResult& result) {
  const Estimate& edge = result.edge;
  return {std::abs(edge.value), edge.standard_error, std::max({0.0, edge.low, -edge.high}),
          std::max(edge.high, -edge.low)};
}

Message fairness_words(const ContestResult& result) {
  const Estimate gap = gap_of(result);
  const Message worth =
      phrase("The first mover's wins less its losses are {edge}.", points_words(result.edge, 1));
  if (judge_gap(gap) == GapVerdict::kUnclear && gap.low <= kFairGap) {
    return sentences({worth, phrase("These games cannot tell whether that is fair.")});
  }
  return sentences({worth, phrase("Once the lot has decided who starts, the game is {verdict}.",
                                  gap_verdict_name(gap))});
}

Json fairness_json(const ContestResult& result, const Voice& say) {
  Json json = gap_json(gap_of(result));
  json["summary"] = say(fairness_words(result));
  return json;
}

}  // namespace kiansom::cli::shuanglu
