// Reports that take many duels: all strategies in one game, and the facts of every game.
#pragma once

#include <string>
#include <vector>

#include "cli/terminal/shuanglu/reports.h"

namespace kiansom::cli::shuanglu {

struct TournamentRequest {
  std::vector<std::string> strategies;  // default: every kind that the game has
  Sampling sampling;                    // for each duel
};

// `duels`, one for each two strategies, and `standings`, best first.
Json tournament_report(const Setting& setting, const TournamentRequest& request,
                       const Control& control);
std::string tournament_svg(const Json& report);

// For each game: the first mover's edge, its length, the best strategy and the share of skill.
// No `variants` means all that are built in.
Json survey_report(const std::vector<std::string>& variants, const Sampling& sampling,
                   const Control& control);

}  // namespace kiansom::cli::shuanglu
