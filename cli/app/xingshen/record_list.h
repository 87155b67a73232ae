#pragma once

#include "cli/app/common/fields.h"
#include "cli/app/common/json.h"
#include "cli/app/common/voice.h"

namespace kiansom::cli {

// The route `games`: a file's text, and enough of each game in it to choose one by.
Json record_list_json(const Fields& fields, const Voice& say);

}  // namespace kiansom::cli
