// Advice for the person who is asked. It uses only what that person can know.
#pragma once

#include "cli/app/common/json.h"
#include "cli/app/common/voice.h"
#include "cli/app/sanliujiu/sitting.h"

namespace kiansom::cli::sanliujiu {

// `text`, the `best` answers, and for a hand or a choice the `chances` of every answer.
Json hint_json(const Sitting& sitting, const Control& control, const Voice& say);

}  // namespace kiansom::cli::sanliujiu
