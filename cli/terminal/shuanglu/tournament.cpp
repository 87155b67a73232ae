#include "cli/terminal/shuanglu/tournament.h"

#include <algorithm>
#include <cmath>

#include "cli/app/common/chart.h"
#include "engine/common/error.h"
#include "engine/shuanglu/rules_file.h"

namespace kiansom::cli::shuanglu {
namespace {

constexpr std::size_t kMaxEntrants = 32;
constexpr std::uint64_t kSurveyGames = 10'000;

// A strategy's mean result over its duels, which have independent dice.
struct Standing {
  std::string name;
  int duels = 0;
  double win = 0;
  double win_variance = 0;
  double equity = 0;
  double equity_variance = 0;

  void add(const Estimate& wins, double stakes, double stakes_error) {
    ++duels;
    win += wins.value;
    win_variance += wins.standard_error * wins.standard_error;
    equity += stakes;
    equity_variance += stakes_error * stakes_error;
  }

  [[nodiscard]] Json json() const {
    Json entry;
    entry["strategy"] = name;
    entry["win"] = win / duels;
    entry["stderr"] = std::sqrt(win_variance) / duels;
    entry["equity"] = equity / duels;
    entry["equity_stderr"] = std::sqrt(equity_variance) / duels;
    return entry;
  }
};

std::vector<Strategy> entrants(const Judge& judge, std::vector<std::string> names) {
  if (names.empty()) {
    for (const StrategyInfo& info : strategy_catalogue()) {
      if (judge.learned || info.name != "learned") names.emplace_back(info.name);
    }
  }
  if (names.size() < 2 || names.size() > kMaxEntrants) {
    throw InputError("a tournament takes from 2 to {} strategies", kMaxEntrants);
  }
  std::vector<Strategy> strategies;
  for (const std::string& name : names) {
    Strategy strategy = make_strategy(judge, name);
    if (std::ranges::count(strategies, strategy.name, &Strategy::name) > 0) {
      throw InputError("{} is entered twice", strategy.name);
    }
    strategies.push_back(std::move(strategy));
  }
  return strategies;
}

// Names the task in the progress line.
Control working_on(const Control& control, const std::string& task) {
  Control named = control;
  named.on_progress = [&control, task](const Progress& progress) {
    control.report({task, progress.done, progress.total});
  };
  return named;
}

Json survey_game(const Setting& setting, const Sampling& sampling, const Control& control) {
  const Strategy best = make_strategy(setting.judge, default_strategy(setting.judge));
  const auto play = [&](const Strategy& rival, bool paired) {
    Contest contest = contest_for(setting.start, sampling, kSurveyGames);
    contest.paired = paired;
    const Control named = working_on(control, setting.rules.id + " against " + rival.name);
    return result_json(run_contest(setting.rules, best, rival, contest, named));
  };
  Json json = setting.heading();
  json["strategy"] = best.name;
  json["self_play"] = play(best, false);
  for (const std::string rival : {"random", "runner", "hitter", "builder"}) {
    json["against"][rival] = play(make_strategy(setting.judge, rival), true);
  }
  const Json& random = json["against"]["random"];
  const double skill = random["win"].get<double>() - random["loss"].get<double>();
  json["skill"] = skill;
  return json;
}

}  // namespace

Json tournament_report(const Setting& setting, const TournamentRequest& request,
                       const Control& control) {
  const std::vector<Strategy> strategies = entrants(setting.judge, request.strategies);
  std::vector<Standing> standings;
  Json json = setting.heading();
  for (const Strategy& strategy : strategies) {
    standings.push_back({strategy.name});
    json["strategies"].push_back(strategy.name);
  }
  json["duels"] = Json::array();
  // The strategies come cheapest first, so an interrupted run has the most to show.
  for (std::size_t row = 1; row < strategies.size(); ++row) {
    for (std::size_t column = 0; column < row && !control.stopped(); ++column) {
      const Strategy& first = strategies[row];
      const Strategy& second = strategies[column];
      Contest contest = contest_for(setting.start, request.sampling, quick_games(first, second));
      contest.paired = true;
      contest.seed = Random(contest.seed, json["duels"].size())();
      const Control named = working_on(control, first.name + " against " + second.name);
      const ContestResult result = run_contest(setting.rules, first, second, contest, named);
      standings[row].add(result.win, result.equity.value, result.equity.standard_error);
      standings[column].add(result.loss, -result.equity.value, result.equity.standard_error);
      Json& duel = json["duels"].emplace_back();
      duel["strategies"] = std::vector{first.name, second.name};
      duel.update(result_json(result));
    }
  }
  std::erase_if(standings, [](const Standing& standing) { return standing.duels == 0; });
  std::ranges::stable_sort(standings, {},
                           [](const Standing& entry) { return -entry.equity / entry.duels; });
  json["standings"] = Json::array();
  for (const Standing& standing : standings) json["standings"].push_back(standing.json());
  json["interrupted"] = control.stopped();
  return json;
}

std::string tournament_svg(const Json& report) {
  BarChart chart{.title = report["name"].get<std::string>() + ": a round-robin of strategies",
                 .subtitle = "Games won against all the others, with 95% intervals"};
  for (const Json& standing : report["standings"]) {
    Estimate win = Estimate::normal(standing["win"], standing["stderr"]);
    win.low = std::max(win.low, 0.0);
    win.high = std::min(win.high, 1.0);
    chart.groups.push_back({standing["strategy"], {win}, 0.5});
  }
  return bar_chart_svg(chart);
}

Json survey_report(const std::vector<std::string>& variants, const Sampling& sampling,
                   const Control& control) {
  std::vector<std::string> names = variants;
  for (const std::string& name : names) load_rules(name);  // a bad name fails before the long work
  if (names.empty()) {
    for (const Rules& game : builtin_games()) names.push_back(game.id);
  }
  Json json;
  json["variants"] = Json::array();
  for (const std::string& name : names) {
    Json game = survey_game(Setting({name}), sampling, control);
    if (control.stopped()) break;
    json["variants"].push_back(std::move(game));
  }
  json["interrupted"] = control.stopped();
  return json;
}

}  // namespace kiansom::cli::shuanglu
