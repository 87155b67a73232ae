// What each command finds, as the JSON that --json prints. Nothing here prints; bad input throws
// an InputError. Values are for the side on roll, or for the first strategy.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/app/common/sampling.h"
#include "cli/terminal/shuanglu/setting.h"
#include "search/common/control.h"
#include "search/shuanglu/contest.h"
#include "search/shuanglu/race_solver.h"

namespace kiansom::cli::shuanglu {

Json list_report();
Json show_report(const Setting& setting);
Json moves_report(const Setting& setting, const std::string& dice);

struct HintRequest {
  std::string dice;
  std::optional<int> depth;  // default: 2, or 1 with three dice
  std::uint64_t games = 0;   // to play out the best few
  bool exact = false;
  std::uint64_t seed = 1;
};
Json hint_report(const Setting& setting, const HintRequest& request, const Control& control);

// The pictures of `show` and `hint`; the second draws the report's best play.
std::string position_svg(const Setting& setting);
std::string hint_svg(const Setting& setting, const Json& report);

struct OddsRequest {
  std::optional<std::string> strategy;  // of the side on roll; default: the strongest
  std::optional<std::string> opponent;  // default: the same
  Sampling sampling;                    // default: a few seconds' worth
  bool exact = false;
  bool plain = false;                // leave the luck in
  std::optional<std::string> score;  // such as "0-0": add the odds of the match from there
};
Json odds_report(const Setting& setting, const OddsRequest& request, const Control& control);

struct DuelRequest {
  std::string first;
  std::string second;
  Sampling sampling;
  bool matches = false;  // whole matches, not single games
};
Json duel_report(const Setting& setting, const DuelRequest& request, const Control& control);

// Parts that several reports share.
std::string race_method_text(RaceMethod method);
Contest contest_for(const Start& start, const Sampling& sampling, std::uint64_t default_trials);
Json result_json(const ContestResult& result);

}  // namespace kiansom::cli::shuanglu
