#include "cli/app/shuanglu/tournament.h"

#include <algorithm>
#include <cmath>

#include "cli/app/common/chart.h"
#include "cli/app/common/prose.h"
#include "cli/app/common/table.h"
#include "cli/app/common/verdict_words.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/shuanglu/rules_file.h"

namespace kiansom::cli::shuanglu {
namespace {

constexpr std::size_t kMaxEntrants = 32;
constexpr std::uint64_t kSurveyGames = 10'000;

// Duels have independent dice, so their errors add in squares, on each side of the value apart.
Estimate mean_of(const std::vector<Estimate>& estimates) {
  Estimate sum;
  for (const Estimate& each : estimates) {
    sum = {sum.value + each.value, std::hypot(sum.standard_error, each.standard_error),
           std::hypot(sum.low, each.value - each.low),
           std::hypot(sum.high, each.high - each.value)};
  }
  const auto count = static_cast<double>(estimates.size());
  return {sum.value / count, sum.standard_error / count, (sum.value - sum.low) / count,
          (sum.value + sum.high) / count};
}

std::vector<Standing> standings_of(const std::vector<Strategy>& strategies,
                                   const std::vector<Duel>& duels) {
  std::vector<Standing> standings;
  for (const Strategy& strategy : strategies) {
    std::vector<Estimate> wins;
    std::vector<Estimate> equities;
    std::vector<Estimate> losses;
    std::vector<Estimate> voids;
    for (const auto& [first, second, result] : duels) {
      if (first != strategy.name && second != strategy.name) continue;
      const bool is_first = first == strategy.name;
      wins.push_back(is_first ? result.win : result.loss);
      equities.push_back(is_first ? result.equity : negated(result.equity));
      losses.push_back(is_first ? result.loss : result.win);
      voids.push_back(result.void_share);
    }
    if (wins.empty()) continue;
    standings.push_back(
        {strategy.name, mean_of(wins), mean_of(equities), mean_of(losses), mean_of(voids)});
  }
  std::ranges::stable_sort(standings, {},
                           [](const Standing& entry) { return -entry.equity.value; });
  return standings;
}

// Progress names `subject` and the rival.
Duel play_duel(const Rules& rules, const Strategy& first, const Strategy& second,
               const Contest& contest, const std::string& subject, const Control& control) {
  const Control named =
      reporting_as(phrase("{first} against {second}", subject, second.name), control);
  return {first.name, second.name, run_contest(rules, first, second, contest, named)};
}

std::uint64_t games_in(const SurveyReport::Game& game) {
  std::uint64_t games = game.self_play.result.trials;
  for (const Duel& duel : game.against) games += duel.result.trials;
  return games;
}

SurveyReport::Game survey_game(const Setting& setting, const Sampling& sampling,
                               const Control& control) {
  const Strategy best =
      make_strategy(setting.judge, default_strategy(setting.judge), FileAccess::kNone);
  const auto play = [&](const Strategy& rival, bool paired) {
    Contest contest = contest_for(setting.start, sampling, kSurveyGames);
    contest.paired = paired;
    return play_duel(*setting.rules, best, rival, contest, setting.rules->id, control);
  };
  SurveyReport::Game game{setting, play(best, false)};
  for (const char* rival : {"random", "runner", "hitter", "builder"}) {
    game.against.push_back(play(make_strategy(setting.judge, rival, FileAccess::kNone), true));
  }
  const double effort = best.effort * static_cast<double>(games_in(game));
  game.screening = screen_readings(setting, effort, sampling.seed, control);
  return game;
}

Provenance tournament_provenance(const TournamentReport& report) {
  const TournamentRequest& request = report.request;
  Provenance provenance = provenance_of(request.setting, request.sampling.seed);
  for (const Duel& duel : report.duels) provenance.games += duel.result.trials;
  // A duel's dice depend on its place in the round.
  std::string names;
  for (const Strategy& entrant : request.strategies)
    names += (names.empty() ? "" : " ") + entrant.name;
  provenance.conditions.push_back({"strategies", names});
  add_size(provenance, request.sampling);
  return provenance;
}

Message tournament_caution(const TournamentReport& report) {
  return too_few_words(widest_of(report.duels, [](const Duel& duel) { return duel.result.win; }));
}

// With the conditions of all the games, each named once.
Provenance survey_provenance(const SurveyReport& report) {
  Provenance provenance{.seed = report.sampling.seed};
  for (const SurveyReport::Game& game : report.games) {
    provenance.games += games_in(game);
    add_conditions(provenance, provenance_of(game.setting).conditions);
  }
  add_size(provenance, report.sampling);
  return provenance;
}

std::string verdicts_text(const SurveyReport& report, const Voice& say) {
  Table table({{say(term("shuanglu", "Game"))},
               {say(term("shuanglu", "Verdict"))},
               {say("A quick check of other readings, by builder")}});
  for (const SurveyReport::Game& game : report.games) {
    table.add_row({game.setting.rules->id, say(gap_verdict_name(gap_of(game.self_play.result))),
                   game.screening ? say(screening_summary(*game.screening)) : ""});
  }
  return table.text();
}

bool has_options(const Rules& game, const std::vector<std::string>& options) {
  return std::ranges::all_of(options, [&](const std::string& name) {
    return std::ranges::count(game.options, name_key(name),
                              [](const GameOption& option) { return name_key(option.name); }) > 0;
  });
}

}  // namespace

TournamentRequest tournament_request(const Fields& fields, FileAccess files) {
  TournamentRequest request{setting_from(fields, files), {}, sampling_from(fields)};
  const Judge& judge = request.setting.judge;
  std::vector<std::string> names = fields.texts("STRATEGY");
  if (names.empty()) {
    for (const StrategyInfo& info : strategy_catalogue()) {
      if (judge.learned || info.name != "learned") names.emplace_back(info.name);
    }
  }
  if (names.size() < 2 || names.size() > kMaxEntrants) {
    throw bad_input("a tournament takes from 2 to {most} strategies", kMaxEntrants);
  }
  for (const std::string& name : names) {
    Strategy strategy = make_strategy(judge, name, files);
    if (std::ranges::count(request.strategies, strategy.name, &Strategy::name) > 0) {
      throw bad_input("{strategy} is entered twice", strategy.name);
    }
    request.strategies.push_back(std::move(strategy));
  }
  return request;
}

TournamentReport tournament_report(const TournamentRequest& request, const Control& control) {
  const auto& [setting, strategies, sampling] = request;
  std::vector<Duel> duels;
  // The strategies come cheapest first, so an interrupted run has the most to show.
  for (std::size_t row = 1; row < strategies.size(); ++row) {
    for (std::size_t column = 0; column < row && !control.stopped(); ++column) {
      const Strategy& first = strategies[row];
      const Strategy& second = strategies[column];
      Contest contest = contest_for(setting.start, sampling, quick_games(first, second));
      contest.paired = true;
      contest.match = setting.match;
      contest.seed = Random(contest.seed, duels.size())();
      duels.push_back(play_duel(*setting.rules, first, second, contest, first.name, control));
      if (duels.back().result.trials == 0) duels.pop_back();
    }
  }
  return {request, duels, standings_of(strategies, duels), control.stopped()};
}

std::string tournament_text(const TournamentReport& report, const Voice& say) {
  const Column strategy{say(term("shuanglu", "Strategy"))};
  const Column wins{say(term("shuanglu", "Wins"))};
  const Column loses{say(term("shuanglu", "Loses"))};
  const Column voids{say(term("shuanglu", "Void"))};
  const Column equity{say(term("shuanglu", "Equity"))};
  Table duels({strategy,
               {say(term("shuanglu", "Against"))},
               {say(term("shuanglu", "Games")), Align::kRight},
               wins,
               loses,
               voids,
               equity});
  for (const auto& [first, second, result] : report.duels) {
    duels.add_row({first, second, format_count(result.trials), format_percent(result.win, 1),
                   format_percent(result.loss, 1), format_percent(result.void_share, 1),
                   equity_text(result.equity)});
  }
  Table standings({strategy, wins, loses, voids, equity});
  for (const Standing& entry : report.standings) {
    standings.add_row({entry.strategy, format_percent(entry.win, 1), format_percent(entry.loss, 1),
                       format_percent(entry.void_share, 1), equity_text(entry.equity)});
  }
  const Rules& rules = *report.request.setting.rules;
  const Message unit = report.request.setting.match
                           ? phrase("Each game here is a whole match, and equity is in its stakes.")
                           : phrase("Equity is in stakes a game.");
  return say("{game}: a round-robin", game_title(rules, say)) + "\n" +
         situation_text(report.request.setting, say) + "\n" + duels.text() + "\n" +
         say("On average against the others") + "\n\n" + standings.text() +
         paragraph(say(sentences({unit, phrase("Margins and brackets are 95% intervals."),
                                  tournament_caution(report)}))) +
         paragraph(say(provenance_words(tournament_provenance(report)))) +
         interruption_text(report.interrupted, say) + assumptions_text(rules, say);
}

Json tournament_json(const TournamentReport& report, const Voice& say) {
  Json json = heading_json(report.request.setting, say);
  json.update(provenance_json(tournament_provenance(report)));
  for (const Strategy& entrant : report.request.strategies)
    json["strategies"].push_back(entrant.name);
  json["duels"] = Json::array();
  for (const auto& [first, second, result] : report.duels) {
    json["duels"].push_back({{"strategies", Json::array({first, second})}});
    json["duels"].back().update(result_json(result));
  }
  json["standings"] = Json::array();
  for (const auto& [strategy, win, equity, loss, void_share] : report.standings) {
    json["standings"].push_back({{"strategy", strategy},
                                 {"win", win.value},
                                 {"stderr", win.standard_error},
                                 {"equity", equity.value},
                                 {"equity_stderr", equity.standard_error},
                                 {"interval", {win.low, win.high}},
                                 {"loss", loss.value},
                                 {"loss_interval", {loss.low, loss.high}},
                                 {"void_share", void_share.value},
                                 {"void_interval", {void_share.low, void_share.high}},
                                 {"equity_interval", {equity.low, equity.high}}});
  }
  json["interrupted"] = report.interrupted;
  return json;
}

std::string tournament_svg(const TournamentReport& report, const Voice& say) {
  BarChart chart{.title = say("{game}: a round-robin of strategies",
                              prose(report.request.setting.rules->name)),
                 .subtitle = say("Results against all the others, with 95% intervals"),
                 .series = outcome_series(say),
                 .notes = {say(sentences({tournament_caution(report),
                                          provenance_words(tournament_provenance(report))})),
                           say(source_words(report.request.setting.rules->source))}};
  for (const Standing& standing : report.standings) {
    chart.groups.push_back({standing.strategy, {standing.win, standing.loss, standing.void_share}});
  }
  return bar_chart_svg(chart);
}

std::string tournament_csv(const TournamentReport& report) {
  Provenance provenance = tournament_provenance(report);
  std::vector<Json> records;
  for (const auto& [first, second, result] : report.duels) {
    Json& record = records.emplace_back(Json{{"strategy", first}, {"against", second}});
    record.update(result_record(result));
    provenance.games = result.trials;
    record.update(provenance_json(provenance));
  }
  return records_csv(records);
}

SurveyRequest survey_request(const Fields& fields) {
  std::vector<std::string> names = fields.texts("VARIANT");
  if (names.empty()) {
    for (const Rules& game : builtin_games()) {
      if (has_options(game, options_from(fields))) names.push_back(game.id);
    }
  }
  if (names.empty()) {
    throw bad_input("no built-in game has the option {names}",
                    excerpt(listed(options_from(fields)).english()));
  }
  SurveyRequest request{.sampling = sampling_from(fields)};
  for (const std::string& name : names) {
    request.games.push_back(setting_from(fields, FileAccess::kNone, rules_from(fields, name)));
  }
  return request;
}

SurveyReport survey_report(const SurveyRequest& request, const Control& control) {
  SurveyReport report{request.sampling};
  for (const Setting& setting : request.games) {
    SurveyReport::Game game = survey_game(setting, request.sampling, control);
    report.interrupted = control.stopped();
    if (report.interrupted) break;
    report.games.push_back(std::move(game));
  }
  return report;
}

std::string survey_text(const SurveyReport& report, const Voice& say) {
  Table table({{say(term("shuanglu", "Game"))},
               {say("First mover wins")},
               {say(term("shuanglu", "Loses"))},
               {say(term("shuanglu", "Void"))},
               {say("Its equity")},
               {say(term("shuanglu", "Throws")), Align::kRight},
               {say(term("shuanglu", "Skill"))},
               {say(term("shuanglu", "Strategy"))},
               {say("Best rival")},
               {say("Lead over it")}});
  const Estimate widest =
      widest_of(report.games, [](const auto& game) { return game.self_play.result.win; });
  for (const SurveyReport::Game& game : report.games) {
    const Duel rival = std::ranges::min(game.against, {},
                                        [](const Duel& duel) { return duel.result.equity.value; });
    const ContestResult& own = game.self_play.result;
    table.add_row({game.setting.rules->id, format_percent(own.win, 1), format_percent(own.loss, 1),
                   format_percent(own.void_share, 1), equity_text(own.equity),
                   format_fixed(own.throws.value, 0), format_percent(game.skill(), 1), rival.first,
                   rival.second, equity_text(rival.result.equity)});
  }
  const Message notes =
      sentences({phrase("The first five figures are from the strategy's games against itself."),
                 phrase("Skill is its wins less its losses against random."),
                 phrase("Margins and brackets are 95% intervals."), too_few_words(widest),
                 phrase("The verdict is on the game once the lot has decided who starts.")});
  return table.text() + "\n" + verdicts_text(report, say) + "\n" + paragraph(say(notes)) +
         say("'kiansom shuanglu show GAME' lists what a game assumes.") + "\n" +
         paragraph(say(provenance_words(survey_provenance(report)))) +
         interruption_text(report.interrupted, say);
}

Json survey_json(const SurveyReport& report, const Voice& say) {
  Json games = Json::array();
  for (const SurveyReport::Game& game : report.games) {
    Json& entry = games.emplace_back(heading_json(game.setting, say));
    entry.update(
        provenance_json(provenance_of(game.setting, report.sampling.seed, games_in(game))));
    entry["strategy"] = game.self_play.first;
    entry["self_play"] = result_json(game.self_play.result);
    for (const Duel& duel : game.against) entry["against"][duel.second] = result_json(duel.result);
    entry["skill"] = game.skill().value;
    entry["skill_interval"] = {game.skill().low, game.skill().high};
    entry["fairness"] = fairness_json(game.self_play.result, say);
    if (game.screening) entry["sensitivity"] = screening_json(*game.screening, say);
  }
  Json json = {{"variants", games}, {"interrupted", report.interrupted}};
  json.update(provenance_json(survey_provenance(report)));
  return json;
}

}  // namespace kiansom::cli::shuanglu
