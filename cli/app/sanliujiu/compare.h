// The table of `compare`: the odds of many games side by side.
#pragma once

#include <string>
#include <vector>

#include "cli/app/sanliujiu/odds_report.h"

namespace kiansom::cli::sanliujiu {

enum class SortKey : std::uint8_t { kListed, kGap, kLength };

struct ComparisonRequest {
  std::vector<OddsRequest> games;
  SortKey sort = SortKey::kListed;
};

struct Comparison {
  std::vector<OddsReport> games;
  bool interrupted = false;  // then only the games that were finished are listed
};

// All games, unless some are named. The fields must not hold a position.
ComparisonRequest comparison_request(const Fields& fields);
Comparison compare_games(const ComparisonRequest& request, const Control& control);

Json comparison_json(const Comparison& comparison, const Voice& say);
std::string comparison_text(const Comparison& comparison, const Voice& say);
std::string comparison_csv(const Comparison& comparison, const Voice& say);
std::string comparison_svg(const Comparison& comparison, const Voice& say);

}  // namespace kiansom::cli::sanliujiu
