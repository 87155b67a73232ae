// A review for people, for programs and as a picture.
#pragma once

#include <string>

#include "cli/app/common/json.h"
#include "search/xingshen/coach/review.h"

namespace kiansom::cli {

std::string review_text(const xingshen::Record& record, const xingshen::Review& review);
Json review_json(const xingshen::Record& record, const xingshen::Review& review);
// The graph of the evaluation.
std::string review_svg(const xingshen::Record& record, const xingshen::Review& review);

}  // namespace kiansom::cli
