#include "cli/app/shuanglu/tournament.h"

#include <algorithm>
#include <cmath>

#include "cli/app/common/chart.h"
#include "cli/app/common/prose.h"
#include "cli/app/common/table.h"
#include "engine/common/error.h"
#include "engine/shuanglu/rules_file.h"

namespace kiansom::cli::shuanglu {
namespace {

constexpr std::size_t kMaxEntrants = 32;
constexpr std::uint64_t kSurveyGames = 10'000;

// Duels have independent dice, so their variances add up.
Estimate mean_of(const std::vector<Estimate>& estimates) {
  double sum = 0;
  double variance = 0;
  for (const Estimate& estimate : estimates) {
    sum += estimate.value;
    variance += estimate.standard_error * estimate.standard_error;
  }
  const auto count = static_cast<double>(estimates.size());
  return Estimate::normal(sum / count, std::sqrt(variance) / count);
}

std::vector<Standing> standings_of(const std::vector<Strategy>& strategies,
                                   const std::vector<Duel>& duels) {
  std::vector<Standing> standings;
  for (const Strategy& strategy : strategies) {
    std::vector<Estimate> wins;
    std::vector<Estimate> equities;
    for (const auto& [first, second, result] : duels) {
      if (first != strategy.name && second != strategy.name) continue;
      const bool is_first = first == strategy.name;
      wins.push_back(is_first ? result.win : result.loss);
      equities.push_back({(is_first ? 1 : -1) * result.equity.value, result.equity.standard_error});
    }
    if (!wins.empty()) standings.push_back({strategy.name, mean_of(wins), mean_of(equities)});
  }
  std::ranges::stable_sort(standings, {},
                           [](const Standing& entry) { return -entry.equity.value; });
  return standings;
}

// Progress names `subject` and the rival.
Duel play_duel(const Rules& rules, const Strategy& first, const Strategy& second,
               const Contest& contest, const std::string& subject, const Control& control) {
  Control named = control;
  named.on_progress = [&](const Progress& progress) {
    control.report(phrase("{first} against {second}", subject, second.name), progress.done,
                   progress.total);
  };
  return {first.name, second.name, run_contest(rules, first, second, contest, named)};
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
  return game;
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
  const Column equity{say(term("shuanglu", "Equity"))};
  Table duels({strategy,
               {say(term("shuanglu", "Against"))},
               {say(term("shuanglu", "Games")), Align::kRight},
               wins,
               equity,
               {say(term("shuanglu", "Void")), Align::kRight}});
  for (const auto& [first, second, result] : report.duels) {
    duels.add_row({first, second, format_count(result.trials), format_percent(result.win, 1),
                   equity_text(result.equity), format_count(result.voids)});
  }
  Table standings({strategy, wins, equity});
  for (const Standing& entry : report.standings) {
    standings.add_row({entry.strategy, format_percent(entry.win, 1), equity_text(entry.equity)});
  }
  const Rules& rules = *report.request.setting.rules;
  const Message unit = report.request.setting.match
                           ? phrase("Each game here is a whole match, and equity is in its stakes.")
                           : phrase("Equity is in stakes a game.");
  return say("{game}: a round-robin", game_title(rules, say)) + "\n" +
         situation_text(report.request.setting, say) + "\n" + duels.text() + "\n" +
         say("On average against the others") + "\n\n" + standings.text() +
         say.line(sentences({unit, phrase("Margins are 95% intervals.")})) +
         interruption_text(report.interrupted, say) + assumptions_text(rules, say);
}

Json tournament_json(const TournamentReport& report, const Voice& say) {
  Json json = heading_json(report.request.setting, say);
  for (const Strategy& entrant : report.request.strategies)
    json["strategies"].push_back(entrant.name);
  json["duels"] = Json::array();
  for (const auto& [first, second, result] : report.duels) {
    json["duels"].push_back({{"strategies", Json::array({first, second})}});
    json["duels"].back().update(result_json(result));
  }
  json["standings"] = Json::array();
  for (const auto& [strategy, win, equity] : report.standings) {
    json["standings"].push_back({{"strategy", strategy},
                                 {"win", win.value},
                                 {"stderr", win.standard_error},
                                 {"equity", equity.value},
                                 {"equity_stderr", equity.standard_error}});
  }
  json["interrupted"] = report.interrupted;
  return json;
}

std::string tournament_svg(const TournamentReport& report, const Voice& say) {
  BarChart chart{.title = say("{game}: a round-robin of strategies",
                              prose(report.request.setting.rules->name)),
                 .subtitle = say("Games won against all the others, with 95% intervals")};
  for (const Standing& standing : report.standings) {
    Estimate win = standing.win;
    win.low = std::max(win.low, 0.0);
    win.high = std::min(win.high, 1.0);
    chart.groups.push_back({standing.strategy, {win}, 0.5});
  }
  return bar_chart_svg(chart);
}

std::string tournament_csv(const TournamentReport& report) {
  std::vector<Column> columns = {{"strategy"}, {"against"}};
  const auto figures = {"games", "win", "stderr", "loss", "equity", "equity_stderr", "void"};
  for (const char* figure : figures) columns.push_back({figure, Align::kRight});
  Table table(columns);
  for (const auto& [first, second, result] : report.duels) {
    std::vector<std::string> cells = {first, second};
    for (const char* figure : figures) cells.push_back(json_text(result_json(result)[figure]));
    table.add_row(cells);
  }
  return table.csv();
}

SurveyRequest survey_request(const Fields& fields) {
  std::vector<Rules> games;
  for (const std::string& name : fields.texts("VARIANT")) games.push_back(rules_from(fields, name));
  SurveyRequest request{.sampling = sampling_from(fields)};
  for (const Rules& rules : games.empty() ? builtin_games() : games) {
    request.games.push_back(setting_from(fields, FileAccess::kNone, rules));
  }
  return request;
}

SurveyReport survey_report(const SurveyRequest& request, const Control& control) {
  SurveyReport report;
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
               {say("Its equity")},
               {say(term("shuanglu", "Throws")), Align::kRight},
               {say(term("shuanglu", "Void")), Align::kRight},
               {say(term("shuanglu", "Skill")), Align::kRight},
               {say(term("shuanglu", "Strategy"))},
               {say("Best rival")},
               {say("Lead over it")}});
  for (const SurveyReport::Game& game : report.games) {
    const Duel rival = std::ranges::min(game.against, {},
                                        [](const Duel& duel) { return duel.result.equity.value; });
    const ContestResult& own = game.self_play.result;
    table.add_row({game.setting.rules->id, format_percent(own.win, 1), equity_text(own.equity),
                   format_fixed(own.throws.value, 0), share_text(own.voids, own),
                   format_percent(game.skill(), 0), rival.first, rival.second,
                   equity_text(rival.result.equity)});
  }
  const Message notes =
      sentences({phrase("The first four figures are from the strategy's games against itself."),
                 phrase("Skill is its wins less its losses against random."),
                 phrase("Margins are 95% intervals."),
                 phrase("'kiansom shuanglu show GAME' lists what a game assumes.")});
  return table.text() + paragraph(say(notes)) + interruption_text(report.interrupted, say);
}

Json survey_json(const SurveyReport& report, const Voice& say) {
  Json games = Json::array();
  for (const SurveyReport::Game& game : report.games) {
    Json& entry = games.emplace_back(heading_json(game.setting, say));
    entry["strategy"] = game.self_play.first;
    entry["self_play"] = result_json(game.self_play.result);
    for (const Duel& duel : game.against) entry["against"][duel.second] = result_json(duel.result);
    entry["skill"] = game.skill();
  }
  return {{"variants", games}, {"interrupted", report.interrupted}};
}

}  // namespace kiansom::cli::shuanglu
