// A review for people, for programs and as a picture.
#pragma once

#include <string>

#include "cli/app/common/json.h"
#include "cli/app/common/voice.h"
#include "search/xingshen/coach/review.h"

namespace kiansom::cli {

// Throws InputError for a game of no moves, of which there is nothing to tell.
std::string review_text(const xingshen::Record& record, const xingshen::Review& review,
                        const Voice& say);
Json review_json(const xingshen::Record& record, const xingshen::Review& review, const Voice& say);
// Gives `record` the marks and remarks of a review's record, on the moves that both share. Its own
// comments, names and result stay.
void copy_review(const xingshen::Record& reviewed, xingshen::Record& record);
// The graph of the evaluation.
std::string review_svg(const xingshen::Record& record, const xingshen::Review& review,
                       const Voice& say);

}  // namespace kiansom::cli
