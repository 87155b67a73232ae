#include "cli/app/shuanglu/contest_reports.h"

#include <algorithm>

#include "cli/app/common/numbers.h"
#include "cli/app/common/prose.h"
#include "cli/app/shuanglu/hint_report.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/shuanglu/notation.h"

namespace kiansom::cli::shuanglu {
namespace {

// With the luck taken out, games are slow and few are needed.
constexpr double kDefaultPrecision = 0.005;
constexpr std::uint64_t kMostGamesByDefault = 2000;

bool uses_judge(const DuelRequest& request) {
  return request.first.effort > 1 || request.second.effort > 1;
}

Contest usual_contest(const DuelRequest& request, const std::optional<MatchState>& match) {
  const std::uint64_t games = quick_games(request.first, request.second);
  Contest contest = contest_for(request.setting.start, request.sampling,
                                match ? std::max<std::uint64_t>(20, games / 5) : games);
  contest.match = match;
  return contest;
}

// The score that was given, or with `match` the start of a match.
std::optional<MatchState> match_from(const Fields& fields, const Setting& setting) {
  if (setting.match || !fields.flag("match")) return setting.match;
  return MatchState{setting.rules->match_to};
}

// Nothing when it is stopped.
std::optional<OddsReport::Solution> solution_of(const Setting& setting, const Control& control) {
  const Rules& rules = *setting.rules;
  const Position& position = setting.start.position;
  try {
    const auto solver = solve_race(rules, position, RaceMethod::kTwoSided, {}, control);
    const std::optional<Throw> thrown = setting.start.first_throw();
    return OddsReport::Solution{solver->method(),
                                thrown && !setting.outcome()
                                    ? advise(rules, *solver, position, *thrown).front().worth
                                    : solver->worth(position, 0)};
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

template <typename Value>
std::string figure_line(const Message& label, const Value& value, const Voice& say) {
  constexpr int kLabelWidth = 8;
  const std::string name = say(label);
  const std::string gap(std::max(1, kLabelWidth - display_width(name)), ' ');
  return "  " + name + gap + say.line(verbatim(value));
}

std::string equity_line(const std::string& stakes, const Voice& say) {
  return figure_line(term("shuanglu", "equity"), phrase("{equity} stakes a game", stakes), say);
}

std::string share_text(std::uint64_t count, const ContestResult& result) {
  return format_percent(static_cast<double>(count) / static_cast<double>(result.trials), 1);
}

Message void_words_of(const ContestResult& result) {
  Message voids = term("voids", "{share} ({count} in all)", format_percent(result.void_share),
                       format_count(result.voids));
  if (result.cut_short == 0) return voids;
  return phrase("{voids}, of which {count} were stopped as endless", voids,
                format_count(result.cut_short));
}

std::string simulation_text(const ContestResult& result, bool matches, const Voice& say) {
  if (result.trials == 0) return "  " + say("Interrupted before any game was finished.") + "\n";
  std::string text = figure_line(term("shuanglu", "wins"), format_percent(result.win), say) +
                     figure_line(term("shuanglu", "loses"), format_percent(result.loss), say) +
                     figure_line(term("shuanglu", "void"), void_words_of(result), say);
  if (!matches) text += equity_line(equity_text(result.equity), say);
  if (result.sweeps_won + result.sweeps_lost > 0) {
    const Message sweeps =
        term("sweeps", "{won} won, {lost} lost", share_text(result.sweeps_won, result),
             share_text(result.sweeps_lost, result));
    text += figure_line(term("shuanglu", "sweeps"), sweeps, say);
  }
  const std::string count = format_count(result.trials);
  const std::string throws = format_fixed(result.throws.value, 1);
  const Message time = duration_words(result.seconds);
  const Message extent =
      matches
          ? counted(result.trials, "{count} match of {throws} throws, in {time}.",
                    "{count} matches of {throws} throws on average, in {time}.", count, throws,
                    time)
          : counted(result.trials, "{count} game of {throws} throws, in {time}.",
                    "{count} games of {throws} throws on average, in {time}.", count, throws, time);
  return text +
         paragraph(say(sentences({extent, phrase("Margins and brackets are 95% intervals."),
                                  too_few_words(result.win)}))) +
         interruption_text(result.interrupted, say);
}

std::string judge_text(const DuelRequest& request, const Voice& say) {
  if (!uses_judge(request)) return "";
  return say("Positions were judged by {judge}.", request.setting.judge.words) + "\n";
}

Json strategy_names(const DuelRequest& request) {
  return Json::array({request.first.name, request.second.name});
}

Provenance contest_provenance(const DuelRequest& request, const ContestResult& result) {
  Provenance provenance = provenance_of(request.setting, request.sampling.seed, result.trials);
  provenance.conditions.push_back({"strategy", request.first.name});
  provenance.conditions.push_back({"opponent", request.second.name});
  if (request.match && !request.setting.match) {
    provenance.conditions.push_back({"match", std::to_string(request.match->target)});
  }
  return provenance;
}

Provenance odds_provenance(const OddsReport& report) {
  const auto* games = std::get_if<ContestResult>(&report.odds);
  if (games == nullptr) {
    return report.matches ? contest_provenance(report.request, *report.matches)
                          : provenance_of(report.request.setting);
  }
  Provenance provenance = contest_provenance(report.request, *games);
  if (report.request.plain) provenance.conditions.push_back({"plain", "true"});
  return provenance;
}

// The games, if they show what moving first is worth: one strategy played both sides from the
// start.
const ContestResult* even_games(const OddsReport& report) {
  const OddsRequest& request = report.request;
  const auto* games = std::get_if<ContestResult>(&report.odds);
  const bool even = request.setting.start.opening && request.first.name == request.second.name;
  return even && games != nullptr && games->trials > 0 ? games : nullptr;
}

std::string fairness_text(const OddsReport& report, const Voice& say) {
  const ContestResult* games = even_games(report);
  if (games == nullptr) return "";
  std::string text = "\n" + paragraph(say(fairness_words(*games)));
  if (report.screening) text += paragraph(say(screening_words(*report.screening)));
  if (report.request.setting.rules->options.empty()) return text;
  return text + say("'kiansom shuanglu sensitivity GAME' tries each reading in full.") + "\n";
}

}  // namespace

Contest contest_for(const Start& start, const Sampling& sampling, std::uint64_t usual_trials) {
  return {.start = start,
          .trials = sampling.most_games(usual_trials),
          .precision = sampling.precision,
          .seed = sampling.seed};
}

Contest odds_contest(const OddsRequest& request) {
  const Judge& judge = request.setting.judge;
  Contest contest = usual_contest(request, std::nullopt);
  // The simple strategies play so many games in the time that they gain nothing from it.
  if (request.plain || !judge.learned || !uses_judge(request)) return contest;
  contest.luck_judge = judge.evaluator.get();
  if (!request.sampling.has_size()) {
    contest.trials = std::min(contest.trials, kMostGamesByDefault);
    contest.precision = kDefaultPrecision;
  }
  return contest;
}

Control reporting_as(const Message& task, const Control& control) {
  Control named = control;
  named.on_progress = [task, &control](const Progress& progress) {
    control.report(task, progress.done, progress.total);
  };
  return named;
}

void add_size(Provenance& provenance, const Sampling& sampling) {
  if (sampling.games)
    provenance.conditions.push_back({"games-each", std::to_string(*sampling.games)});
  if (sampling.precision) {
    provenance.conditions.push_back({"precision", fmt::format("{}", *sampling.precision)});
  }
}

Json result_json(const ContestResult& result) {
  Json json;
  json["games"] = result.trials;
  json.update(win_json(result.win));
  json["loss"] = result.loss.value;
  json["loss_interval"] = {result.loss.low, result.loss.high};
  json["equity"] = result.equity.value;
  json["equity_stderr"] = result.equity.standard_error;
  json["equity_interval"] = {result.equity.low, result.equity.high};
  json["void"] = result.voids;
  json["void_share"] = result.void_share.value;
  json["void_interval"] = {result.void_share.low, result.void_share.high};
  json["cut_short"] = result.cut_short;
  json["sweeps_won"] = result.sweeps_won;
  json["sweeps_lost"] = result.sweeps_lost;
  json["mean_throws"] = result.throws.value;
  if (result.trials == 0) {
    for (Json& figure : json) {
      if (!figure.is_number_integer()) figure = nullptr;
    }
  }
  json["too_few_games"] = too_few_games(result.win);
  json["interrupted"] = result.interrupted;
  json["seconds"] = result.seconds;
  return json;
}

Json result_record(const ContestResult& result) {
  const Json all = result_json(result);
  Json record;
  for (const char* key : {"games", "win", "stderr", "loss", "equity", "equity_stderr", "void"}) {
    record[key] = all[key];
  }
  record["void_share"] = result.void_share.value;
  for (const auto& [name, estimate] : {std::pair{"win", result.win},
                                       {"loss", result.loss},
                                       {"void", result.void_share},
                                       {"equity", result.equity}}) {
    record[std::string(name) + "_low"] = estimate.low;
    record[std::string(name) + "_high"] = estimate.high;
  }
  return record;
}

std::vector<std::string> outcome_series(const Voice& say) {
  return {say(term("shuanglu", "Wins")), say(term("shuanglu", "Loses")),
          say(term("shuanglu", "Void"))};
}

DuelRequest duel_request(const Fields& fields, FileAccess files, std::int64_t max_games) {
  const Setting setting = setting_from(fields, files);
  const auto strategy = [&](const char* operand, const char* field) {
    return make_strategy(setting.judge, fields.required_text(fields.has(operand) ? operand : field),
                         files);
  };
  DuelRequest request{setting, strategy("STRATEGY", "strategy"), strategy("OPPONENT", "opponent"),
                      sampling_from(fields, max_games)};
  request.match = match_from(fields, setting);
  return request;
}

DuelReport duel_report(const DuelRequest& request, const Control& control) {
  Contest contest = usual_contest(request, request.match);
  contest.paired = true;
  return {request,
          run_contest(*request.setting.rules, request.first, request.second, contest, control)};
}

std::string duel_text(const DuelReport& report, const Voice& say) {
  const auto& [setting, first, second, sampling, match] = report.request;
  const std::string game = game_title(*setting.rules, say);
  const Message heading =
      match ? phrase(
                  "{game}: {first} against {second}, in pairs of matches to {target} on the same "
                  "dice",
                  game, first.name, second.name, match->target)
            : phrase("{game}: {first} against {second}, in pairs of games on the same dice", game,
                     first.name, second.name);
  return say.line(heading) + situation_text(setting, say) + "\n" + first.name + "\n" +
         simulation_text(report.result, match.has_value(), say) + judge_text(report.request, say) +
         paragraph(say(provenance_words(contest_provenance(report.request, report.result)))) +
         assumptions_text(*setting.rules, say);
}

Json duel_json(const DuelReport& report, const Voice& say) {
  const DuelRequest& request = report.request;
  Json json = heading_json(request.setting, say);
  json["strategies"] = strategy_names(request);
  if (uses_judge(request)) json["evaluator"] = say(request.setting.judge.words);
  if (request.match) json["match_to"] = request.match->target;
  json.update(provenance_json(contest_provenance(request, report.result)));
  json.update(result_json(report.result));
  return json;
}

OddsRequest odds_request(const Fields& fields, FileAccess files, std::int64_t max_games) {
  const Setting setting = setting_from(fields, files);
  const Judge& judge = setting.judge;
  const Strategy mover =
      make_strategy(judge, fields.text("strategy").value_or(default_strategy(judge)), files);
  const std::optional<std::string> opponent = fields.text("opponent");
  OddsRequest request{{setting, mover, opponent ? make_strategy(judge, *opponent, files) : mover,
                       sampling_from(fields, max_games)},
                      fields.flag("exact"),
                      fields.flag("plain")};
  request.match = match_from(fields, setting);
  if (!request.match && request.exact && (fields.has("strategy") || opponent)) {
    throw bad_input("{exact} gives the odds of best play, so it takes no strategies",
                    fields.label("exact"));
  }
  return request;
}

OddsReport odds_report(const OddsRequest& request, const Control& control) {
  const Rules& rules = *request.setting.rules;
  const Strategy& first = request.first;
  const Strategy& second = request.second;
  OddsReport report{request};
  if (const auto solution = request.exact ? solution_of(request.setting, control) : std::nullopt) {
    report.method = race_method_words(solution->method);
    report.odds = *solution;
  } else {
    const Contest contest = odds_contest(request);
    report.method = contest.luck_judge != nullptr
                        ? phrase("simulation of {first} against {second}, with variance reduction",
                                 first.name, second.name)
                        : phrase("simulation of {first} against {second}", first.name, second.name);
    report.odds = run_contest(rules, first, second, contest, control);
    if (const ContestResult* games = even_games(report)) {
      const double effort = trial_effort(rules, first, second, contest);
      report.screening = screen_readings(
          request.setting, effort * static_cast<double>(games->trials), contest.seed, control);
    }
  }
  if (request.match) {
    report.matches =
        run_contest(rules, first, second, usual_contest(request, request.match), control);
  }
  return report;
}

std::string odds_text(const OddsReport& report, const Voice& say) {
  const OddsRequest& request = report.request;
  const Rules& rules = *request.setting.rules;
  std::string text =
      say(within(game_title(rules, say), verbatim(position_text(request.setting.start.position)))) +
      "\n" + situation_text(request.setting, say) + say("Method: {method}", report.method) +
      "\n\n" + say("The side on roll") + "\n";
  if (const auto* solution = std::get_if<OddsReport::Solution>(&report.odds)) {
    text += figure_line(term("shuanglu", "wins"), format_percent(solution->worth.win, 4), say) +
            equity_line(fmt::format("{:+.5f}", solution->worth.equity), say);
  } else {
    text += simulation_text(std::get<ContestResult>(report.odds), false, say) +
            judge_text(request, say);
  }
  if (report.matches) {
    const auto& [target, score, cube] = *request.match;
    text += "\n" +
            say("In a match to {target} from {own}-{other}, {first} against {second}, it", target,
                score[0], score[1], request.first.name, request.second.name) +
            "\n" + simulation_text(*report.matches, true, say);
  }
  return text + paragraph(say(provenance_words(odds_provenance(report)))) +
         fairness_text(report, say) + assumptions_text(rules, say);
}

Json odds_json(const OddsReport& report, const Voice& say) {
  const OddsRequest& request = report.request;
  Json json = heading_json(request.setting, say);
  json.update(provenance_json(odds_provenance(report)));
  json["method"] = say(report.method);
  if (const auto* solution = std::get_if<OddsReport::Solution>(&report.odds)) {
    json["exact"] = solution->method == RaceMethod::kTwoSided;
    json["win"] = solution->worth.win;
    json["stderr"] = 0.0;
    json["equity"] = solution->worth.equity;
    json["equity_stderr"] = 0.0;
  } else {
    json["exact"] = false;
    json["strategies"] = strategy_names(request);
    json.update(result_json(std::get<ContestResult>(report.odds)));
    if (uses_judge(request)) json["evaluator"] = say(request.setting.judge.words);
  }
  if (const ContestResult* games = even_games(report))
    json["fairness"] = fairness_json(*games, say);
  if (report.screening) json["sensitivity"] = screening_json(*report.screening, say);
  if (report.matches) {
    json["match"] = {{"to", request.match->target},
                     {"score", request.match->score},
                     {"strategies", strategy_names(request)}};
    json["match"].update(result_json(*report.matches));
  }
  return json;
}

}  // namespace kiansom::cli::shuanglu
