#pragma once

#include <string>
#include <vector>

#include "search/common/random.h"

namespace kiansom::fuzz {

// Changes a few bytes, numbers, words or lines. New ones come from `corpus`, or are known trouble.
std::string mutated_text(std::string text, const std::vector<std::string>& corpus, Random& random);

// Changes a few bytes or words in place, most often near the ends, where the structure is.
std::string mutated_bytes(std::string bytes, Random& random);

}  // namespace kiansom::fuzz
