// The reports of odds and duel.
#include <fmt/format.h>

#include <algorithm>

#include "cli/terminal/shuanglu/reports.h"
#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom::cli::shuanglu {
namespace {

// With the luck taken out, games are slow and few are needed.
constexpr double kDefaultPrecision = 0.005;
constexpr std::uint64_t kMostGamesByDefault = 2000;

Json solved_odds(const Setting& setting) {
  const auto solver = solve_race(setting.rules, setting.start.position);
  const Worth worth = solver->worth(setting.start.position, 0);
  Json json;
  json["method"] = race_method_text(solver->method());
  json["exact"] = solver->method() == RaceMethod::kTwoSided;
  json["win"] = worth.win;
  json["stderr"] = 0.0;
  json["equity"] = worth.equity;
  json["equity_stderr"] = 0.0;
  return json;
}

Json simulated_odds(const Setting& setting, const Strategy& mover, const Strategy& other,
                    const OddsRequest& request, const Control& control) {
  const Sampling& sampling = request.sampling;
  Contest contest = contest_for(setting.start, sampling, quick_games(mover, other));
  // The simple strategies play so many games in the time that they gain nothing from it.
  if (!request.plain && setting.judge.learned && (mover.effort > 1 || other.effort > 1)) {
    contest.luck_judge = setting.judge.evaluator.get();
    if (!sampling.has_size()) {
      contest.trials = std::min(contest.trials, kMostGamesByDefault);
      contest.precision = kDefaultPrecision;
    }
  }
  Json json;
  json["method"] = fmt::format("simulation of {} against {}{}", mover.name, other.name,
                               contest.luck_judge != nullptr ? ", with variance reduction" : "");
  json["exact"] = false;
  json["strategies"] = std::vector{mover.name, other.name};
  json.update(result_json(run_contest(setting.rules, mover, other, contest, control)));
  return json;
}

MatchState parse_score(const Rules& rules, const std::string& text) {
  const std::vector<std::string> parts = split(plain_text(text), "-,: ");
  if (parts.size() != 2 || text.starts_with('-')) {
    throw InputError(
        "a score is the stakes of the side on roll and of the other, as in 3-1; {} "
        "is not",
        excerpt(text));
  }
  const auto stakes = [&](const std::string& part) {
    return static_cast<int>(parse_integer(part, "a score in the match", 0, rules.match_to - 1));
  };
  return {rules.match_to, {stakes(parts[0]), stakes(parts[1])}};
}

std::uint64_t quick_matches(const Strategy& first, const Strategy& second) {
  return std::max<std::uint64_t>(20, quick_games(first, second) / 5);
}

}  // namespace

Contest contest_for(const Start& start, const Sampling& sampling, std::uint64_t default_trials) {
  return {.start = start,
          .trials = sampling.most_games(default_trials),
          .precision = sampling.precision,
          .seed = sampling.seed};
}

Json result_json(const ContestResult& result) {
  Json json;
  json["games"] = result.trials;
  json.update(win_json(result.win));
  json["loss"] = result.loss.value;
  json["equity"] = result.equity.value;
  json["equity_stderr"] = result.equity.standard_error;
  json["void"] = result.voids;
  json["cut_short"] = result.cut_short;
  json["sweeps_won"] = result.sweeps_won;
  json["sweeps_lost"] = result.sweeps_lost;
  json["mean_throws"] = result.throws.value;
  json["interrupted"] = result.interrupted;
  json["seconds"] = result.seconds;
  return json;
}

Json odds_report(const Setting& setting, const OddsRequest& request, const Control& control) {
  const Sampling& sampling = request.sampling;
  if (request.exact && !request.score && (request.strategy || request.opponent)) {
    throw InputError("--exact gives the odds of best play, so it takes no strategies");
  }
  const Strategy mover =
      make_strategy(setting.judge, request.strategy.value_or(default_strategy(setting.judge)));
  const Strategy other = request.opponent ? make_strategy(setting.judge, *request.opponent) : mover;
  Contest matches = contest_for(setting.start, sampling, quick_matches(mover, other));
  if (request.score) matches.match = parse_score(setting.rules, *request.score);

  Json json = setting.heading();
  json.update(request.exact ? solved_odds(setting)
                            : simulated_odds(setting, mover, other, request, control));
  if (!request.exact && (mover.effort > 1 || other.effort > 1)) {
    json["evaluator"] = setting.judge.description;
  }
  if (matches.match) {
    Json& match = json["match"];
    match["to"] = matches.match->target;
    match["score"] = matches.match->score;
    match["strategies"] = std::vector{mover.name, other.name};
    match.update(result_json(run_contest(setting.rules, mover, other, matches, control)));
  }
  return json;
}

Json duel_report(const Setting& setting, const DuelRequest& request, const Control& control) {
  const Strategy first = make_strategy(setting.judge, request.first);
  const Strategy second = make_strategy(setting.judge, request.second);
  Contest contest =
      contest_for(setting.start, request.sampling,
                  request.matches ? quick_matches(first, second) : quick_games(first, second));
  contest.paired = true;
  if (request.matches) contest.match = {.target = setting.rules.match_to};

  Json json = setting.heading();
  json["strategies"] = std::vector{first.name, second.name};
  if (first.effort > 1 || second.effort > 1) json["evaluator"] = setting.judge.description;
  if (request.matches) json["match_to"] = setting.rules.match_to;
  json.update(result_json(run_contest(setting.rules, first, second, contest, control)));
  return json;
}

}  // namespace kiansom::cli::shuanglu
