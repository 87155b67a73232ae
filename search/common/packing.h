#pragma once

#include <string>
#include <string_view>

namespace kiansom {

// One zstd frame, with a checksum. Level 1 is the quickest, and 19 packs tightest.
std::string checksummed_frame(std::string_view raw, int level);

}  // namespace kiansom
