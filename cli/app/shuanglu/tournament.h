// Reports that take many duels: all strategies in one game, and the facts of every game.
#pragma once

#include <string>
#include <vector>

#include "cli/app/shuanglu/contest_reports.h"

namespace kiansom::cli::shuanglu {

struct TournamentRequest {
  Setting setting;
  std::vector<Strategy> strategies;
  Sampling sampling;  // for each duel
};
// With no strategies named, every kind that the game has.
TournamentRequest tournament_request(const Fields& fields, FileAccess files);

struct Duel {
  std::string first;
  std::string second;
  ContestResult result;
};

// A strategy's mean result over its duels.
struct Standing {
  std::string strategy;
  Estimate win;
  Estimate equity;
  Estimate loss;
  Estimate void_share;
};

struct TournamentReport {
  TournamentRequest request;
  std::vector<Duel> duels;          // one for each two strategies
  std::vector<Standing> standings;  // best first
  bool interrupted = false;
};
TournamentReport tournament_report(const TournamentRequest& request, const Control& control);
std::string tournament_text(const TournamentReport& report, const Voice& say);
Json tournament_json(const TournamentReport& report, const Voice& say);
std::string tournament_svg(const TournamentReport& report, const Voice& say);
// The duels as plain numbers. The columns have the names of the JSON, and so no language.
std::string tournament_csv(const TournamentReport& report);

struct SurveyRequest {
  std::vector<Setting> games;
  Sampling sampling;  // for each figure
};
// With no games named, all that are built in and have the options.
SurveyRequest survey_request(const Fields& fields);

struct SurveyReport {
  // How a game's best strategy fares.
  struct Game {
    Setting setting;
    Duel self_play;
    std::vector<Duel> against;  // the simple strategies, `random` first
    std::optional<SensitivityReport> screening;

    [[nodiscard]] const Estimate& skill() const { return against.front().result.edge; }
  };
  Sampling sampling;
  std::vector<Game> games;
  bool interrupted = false;
};
SurveyReport survey_report(const SurveyRequest& request, const Control& control);
std::string survey_text(const SurveyReport& report, const Voice& say);
Json survey_json(const SurveyReport& report, const Voice& say);

}  // namespace kiansom::cli::shuanglu
