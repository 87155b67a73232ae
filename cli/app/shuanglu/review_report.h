// The errors and the luck of a recorded game or match.
#pragma once

#include <string>

#include "cli/app/shuanglu/setting.h"
#include "search/shuanglu/review.h"

namespace kiansom::cli::shuanglu {

struct ReviewRequest {
  Setting setting;
  Transcript transcript;
  int depth = 0;
};
// The record in the field `source`, and `depth`. The game is `variant`, or else the record's own.
ReviewRequest review_request(const Fields& fields, FileAccess files, const std::string& source,
                             const std::optional<std::string>& variant);

struct ReviewReport {
  ReviewRequest request;
  Review review;
};
ReviewReport review_report(const ReviewRequest& request, const Control& control);
std::string review_text(const ReviewReport& report, const Voice& say);
Json review_json(const ReviewReport& report, const Voice& say);

}  // namespace kiansom::cli::shuanglu
