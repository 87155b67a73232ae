// The report of `odds`. Nothing in it depends on the threads or the time taken.
#pragma once

#include <cstdint>
#include <string>

#include "cli/app/common/chart.h"
#include "cli/app/common/json.h"
#include "cli/app/common/verdict_words.h"
#include "cli/app/common/voice.h"
#include "cli/app/sanliujiu/request.h"
#include "search/common/simulation.h"
#include "search/sanliujiu/sensitivity.h"

namespace kiansom::cli::sanliujiu {

inline constexpr std::uint64_t kDefaultGames = 1'000'000;

struct OddsRequest : Request<OddsQuery> {
  std::vector<OtherReading> readings;
  bool screens_briefly = false;  // the readings never get the whole effort of the query
};

struct OddsReport : Report<OddsQuery, Assessment> {
  Robustness robustness;  // where the result has a fairness
};

struct OddsLimits {
  std::int64_t max_games = kMaxGames;
  std::size_t usual_states = kDefaultMaxStates;
  Method usual_method = Method::kSimulation;
};

// `games` or `precision` asks for a simulation, unless `exact` asks for a solution.
OddsRequest odds_request(const ChosenGame& game, const Fields& fields,
                         const OddsLimits& limits = {});
OddsReport find_odds(const OddsRequest& request, const Control& control);

Json odds_json(const OddsReport& report, const Voice& say);
std::string odds_text(const OddsReport& report, const Voice& say);
std::string odds_svg(const OddsReport& report, const Voice& say);

template <typename Subject>
Provenance provenance_of(const Subject& subject, std::uint64_t games) {
  return provenance_of(subject, subject.query.sample.seed, games);
}
// How the seats hide, guess and choose, and from where.
Message setting_words(const Rules& rules, const OddsQuery& query);
Estimate widest_win(const Odds& odds);
// "1,000,000", or "exact".
Message size_of_sample(const Odds& odds);
// For a row of CSV: `totals_1`, `win_1`, `stderr_1`, `low_1`, `high_1` and so on.
Json seats_record(const Rules& rules, const Odds& odds);
// Adds a group of bars, and any seat that the legend lacks.
void add_wins(BarChart& chart, const Message& label, const Odds& odds, const Voice& say);

// The largest share that any seat gains or loses by one part of its bias.
double largest_bias(const Fairness& fairness, Estimate Bias::*part);
// "0 (25.0%), 1 (75.0%)", or "always 2".
Message hold_words(const Hold& hold);

}  // namespace kiansom::cli::sanliujiu
