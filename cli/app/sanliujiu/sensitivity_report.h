// The report of `sensitivity`: a game's odds under every reading of its record.
#pragma once

#include <string>

#include "cli/app/sanliujiu/odds_report.h"

namespace kiansom::cli::sanliujiu {

inline constexpr std::size_t kReadingStates = 500'000;  // a larger game is simulated sooner

struct SensitivityReport {
  OddsRequest request;
  Sensitivity result;
};

OddsRequest sensitivity_request(const ChosenGame& game, const Fields& fields);
SensitivityReport study_readings(const OddsRequest& request, const Control& control);

Json sensitivity_json(const SensitivityReport& report, const Voice& say);
std::string sensitivity_text(const SensitivityReport& report, const Voice& say);
std::string sensitivity_csv(const SensitivityReport& report, const Voice& say);
std::string sensitivity_svg(const SensitivityReport& report, const Voice& say);

}  // namespace kiansom::cli::sanliujiu
