#pragma once

#include <vector>

#include "cli/app/shuanglu/setting.h"

namespace kiansom::cli::shuanglu {

// How a game is played, in whole sentences. They are made from the rules that the engine follows,
// so they are true of any file and under any options.
std::vector<Message> rule_words(const Rules& rules);
Message bear_off_words(BearOff rule);

// The numbers that can come up, each once and the smallest first.
std::vector<int> faces_of(const Dice& dice);

}  // namespace kiansom::cli::shuanglu
