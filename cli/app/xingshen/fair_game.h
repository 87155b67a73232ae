// The two ways to a fair game, as they are asked for and told: level openings and the swap rule.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/app/common/fields.h"
#include "cli/app/common/voice.h"
#include "search/xingshen/coach/swap_rule.h"

namespace kiansom::cli {

struct OpeningList {
  xingshen::Game start;
  std::vector<xingshen::FairOpening> openings;
  std::vector<Message> remarks;
};

// From `plies` and `count`.
OpeningList openings_request(const xingshen::Game& start, const Fields& fields,
                             const xingshen::AnalyserOptions& options, const Control& control);
std::string openings_text(const OpeningList& list, const Voice& say);
Json openings_json(const OpeningList& list, const Voice& say);

// With `swap`, gives the game that rule, unless it has it. The opening has `plies` more moves; by
// default, those that the game lacks of the usual length.
void swap_request(xingshen::Record& record, const Fields& fields,
                  std::optional<int> plies = std::nullopt);

}  // namespace kiansom::cli
