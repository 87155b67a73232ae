// The report of `strategy`.
#pragma once

#include <string>

#include "cli/app/common/json.h"
#include "cli/app/common/voice.h"
#include "cli/app/sanliujiu/request.h"
#include "search/sanliujiu/strategy.h"

namespace kiansom::cli::sanliujiu {

using StrategyRequest = Request<StrategyQuery>;
using StrategyReport = Report<StrategyQuery, Strategy>;

StrategyRequest strategy_request(const Rules& rules, const Fields& fields);
StrategyReport study_strategy(const StrategyRequest& request, const Control& control);

Json strategy_json(const StrategyReport& report, const Voice& say);
std::string strategy_text(const StrategyReport& report, const Voice& say);

}  // namespace kiansom::cli::sanliujiu
