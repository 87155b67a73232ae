// The report of `odds`. Nothing in it depends on the threads or the time taken.
#pragma once

#include <cstdint>
#include <string>

#include "cli/app/common/json.h"
#include "cli/app/common/verdict_words.h"
#include "cli/app/common/voice.h"
#include "cli/app/sanliujiu/request.h"
#include "search/common/simulation.h"
#include "search/sanliujiu/fairness.h"

namespace kiansom::cli::sanliujiu {

inline constexpr std::uint64_t kDefaultGames = 1'000'000;

using OddsRequest = Request<OddsQuery>;
using OddsReport = Report<OddsQuery, Assessment>;

struct OddsLimits {
  std::int64_t max_games = kMaxGames;
  std::size_t usual_states = kDefaultMaxStates;
  Method usual_method = Method::kSimulation;
};

// `games` or `precision` asks for a simulation, unless `exact` asks for a solution.
OddsRequest odds_request(Rules rules, const Fields& fields, const OddsLimits& limits = {});
OddsReport find_odds(const OddsRequest& request, const Control& control);

Json odds_json(const OddsReport& report, const Voice& say);
std::string odds_text(const OddsReport& report, const Voice& say);
std::string odds_svg(const OddsReport& report, const Voice& say);

// The largest share that any seat gains or loses by one part of its bias.
double largest_bias(const Fairness& fairness, Estimate Bias::*part);
// "0 (25.0%), 1 (75.0%)", or "always 2".
Message hold_words(const Hold& hold);

}  // namespace kiansom::cli::sanliujiu
