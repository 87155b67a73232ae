// The report of `strategy`.
#pragma once

#include <string>

#include "cli/app/common/json.h"
#include "search/sanliujiu/strategy.h"

namespace kiansom::cli::sanliujiu {

using namespace kiansom::sanliujiu;

struct StrategyReport {
  Rules rules;
  StrategyQuery query;
  Strategy result;
};

Json strategy_json(const StrategyReport& report);
std::string strategy_text(const StrategyReport& report);

}  // namespace kiansom::cli::sanliujiu
