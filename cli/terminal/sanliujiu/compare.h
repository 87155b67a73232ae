// The table of `compare`: the odds of many games side by side.
#pragma once

#include <string>
#include <vector>

#include "cli/terminal/sanliujiu/odds_report.h"

namespace kiansom::cli::sanliujiu {

enum class Order { kListed, kGap, kLength };

struct Comparison {
  std::vector<OddsReport> games;
  bool interrupted = false;  // then only the games that were finished are listed
};

// The request must not name a position.
Comparison compare_games(const std::vector<Rules>& games, const OddsRequest& request, Order order,
                         const Control& control);

Json comparison_json(const Comparison& comparison);
std::string comparison_text(const Comparison& comparison);
std::string comparison_csv(const Comparison& comparison);
std::string comparison_svg(const Comparison& comparison);

}  // namespace kiansom::cli::sanliujiu
