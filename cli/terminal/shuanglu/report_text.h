// The reports for people. Each is made from the JSON, so the two cannot disagree.
#pragma once

#include <cstddef>
#include <string>

#include "cli/app/common/json.h"

namespace kiansom::cli::shuanglu {

std::string list_text(const Json& report);
std::string moves_text(const Json& report);
// The best `lines` plays.
std::string hint_text(const Json& report, std::size_t lines);
std::string odds_text(const Json& report);
std::string duel_text(const Json& report);
std::string tournament_text(const Json& report);
// The duels, as plain numbers.
std::string tournament_csv(const Json& report);
std::string survey_text(const Json& report);

// "平双陆 (ping)"
std::string game_title(const Json& report);
// A line if the game is over.
std::string result_text(const Json& report);
std::string assumptions_text(const Json& report);

}  // namespace kiansom::cli::shuanglu
