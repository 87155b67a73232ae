// The odds of the side on roll, and a duel as its first strategy sees it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "cli/app/common/sampling.h"
#include "cli/app/shuanglu/sensitivity.h"
#include "cli/app/shuanglu/setting.h"
#include "search/shuanglu/contest.h"
#include "search/shuanglu/race_solver.h"

namespace kiansom::cli::shuanglu {

struct DuelRequest {
  Setting setting;
  Strategy first;
  Strategy second;
  Sampling sampling;                // without a size, a few seconds' worth
  std::optional<MatchState> match;  // whole matches, from this score
};
// A setting and a sampling, `strategy`, `opponent` and `match`.
DuelRequest duel_request(const Fields& fields, FileAccess files,
                         std::int64_t max_games = kMaxGames);

struct DuelReport {
  DuelRequest request;
  ContestResult result;
};
DuelReport duel_report(const DuelRequest& request, const Control& control);
std::string duel_text(const DuelReport& report, const Voice& say);
Json duel_json(const DuelReport& report, const Voice& say);

// The first strategy is always on roll, and matches come as well as single games.
struct OddsRequest : DuelRequest {
  bool exact = false;
  bool plain = false;  // leave the luck in
};
// A setting and a sampling, and `strategy`, `opponent`, `exact`, `plain`, `match` and `score`.
OddsRequest odds_request(const Fields& fields, FileAccess files,
                         std::int64_t max_games = kMaxGames);

struct OddsReport {
  struct Solution {
    RaceMethod method;
    Worth worth;
  };
  OddsRequest request;
  Message method;
  std::variant<Solution, ContestResult> odds;
  std::optional<ContestResult> matches;
  std::optional<SensitivityReport> screening;
};
OddsReport odds_report(const OddsRequest& request, const Control& control);
std::string odds_text(const OddsReport& report, const Voice& say);
Json odds_json(const OddsReport& report, const Voice& say);

// Parts that tournaments and readings share.
Contest contest_for(const Start& start, const Sampling& sampling, std::uint64_t usual_trials);
Contest odds_contest(const OddsRequest& request);
// `control`, which must outlive the result, with its progress under another name.
Control reporting_as(const Message& task, const Control& control);
// For a report of several contests, each of that size.
void add_size(Provenance& provenance, const Sampling& sampling);
Json result_json(const ContestResult& result);
// Its chief figures, for records_csv.
Json result_record(const ContestResult& result);
// The legend of a chart whose bars are wins, losses and voids.
std::vector<std::string> outcome_series(const Voice& say);

}  // namespace kiansom::cli::shuanglu
