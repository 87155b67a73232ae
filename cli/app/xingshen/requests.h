// What may be asked about 行參, read from any front end's fields.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/app/common/fields.h"
#include "engine/xingshen/record.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::cli {

// From `rules` or `rules_toml`; nothing if neither is given.
std::optional<xingshen::Rules> rules_request(const Fields& fields);

struct GameRequest {
  xingshen::Record record;
  std::size_t at = 0;  // the position that is meant, in plies

  [[nodiscard]] xingshen::Game game() const;
};

// The fields that game_request reads, and `more`.
std::vector<std::string> game_fields(std::vector<std::string> more = {});
// `source` is the field that has the record.
GameRequest game_request(const Fields& fields, const std::string& source = "record");
xingshen::Record record_in(const Document& document, std::optional<int> number = std::nullopt,
                           const std::optional<xingshen::Rules>& unless_named = std::nullopt);

// What differs between front ends.
struct TimeAllowed {
  double usual = 1;  // with no other limit
  double most = 365 * 24 * 3600;
};

// From `time`, `depth` and `nodes`.
xingshen::Limits limits_request(const Fields& fields, TimeAllowed seconds);
xingshen::Engine engine_request(const Fields& fields);
// Those, `lines` and `exhaustive`.
xingshen::AnalysisRequest analysis_request(const Fields& fields, TimeAllowed seconds,
                                           const Control& control);

}  // namespace kiansom::cli
