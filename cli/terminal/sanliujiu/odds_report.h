// The report of `odds`. Nothing in it depends on the threads or the time taken.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/app/common/json.h"
#include "cli/terminal/sanliujiu/situation.h"
#include "search/sanliujiu/fairness.h"

namespace kiansom::cli::sanliujiu {

using namespace kiansom::sanliujiu;

inline constexpr std::uint64_t kDefaultGames = 1'000'000;

struct OddsRequest {
  Situation situation;
  Method method = Method::kSimulation;
  std::optional<std::uint64_t> games;
  std::optional<double> precision;
  std::uint64_t seed = 1;
  std::size_t max_states = kDefaultMaxStates;
};

struct OddsReport {
  Rules rules;
  OddsQuery query;
  Assessment result;
};

OddsReport make_odds_report(Rules rules, const OddsRequest& request, const Control& control);

Json odds_json(const OddsReport& report);
std::string odds_text(const OddsReport& report);
std::string odds_svg(const OddsReport& report);

std::string_view verdict_name(Verdict verdict);
// The largest share that any seat gains or loses by one part of its bias.
double largest_bias(const Fairness& fairness, Estimate Bias::*part);
// "2.31 points" for 0.0231.
std::string points_text(double share);
// "0 (25.0%), 1 (75.0%)", or "always 2".
std::string hold_text(const Hold& hold);

}  // namespace kiansom::cli::sanliujiu
