// All that the players of a sitting can see.
#pragma once

#include "cli/app/common/json.h"
#include "cli/app/common/voice.h"
#include "cli/app/sanliujiu/sitting.h"

namespace kiansom::cli::sanliujiu {

// Cells are numbered as board_json numbers them. Only `pending` holds what is hidden: it repeats
// the request's seed and answers, to be sent again with the next answer.
Json sitting_json(const Sitting& sitting, const Voice& say);

// "A" for the first alternative of a choice, as the board marks it.
std::string choice_letter(int number);

}  // namespace kiansom::cli::sanliujiu
