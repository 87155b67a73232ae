// A board to play on: printed large enough for counters, on as many pages as that takes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/app/common/voice.h"
#include "engine/sanliujiu/rules.h"

namespace kiansom::cli::sanliujiu {

using namespace kiansom::sanliujiu;

inline constexpr int kLeastCellMillimetres = 15;  // from centre to centre

enum class Paper : std::uint8_t { kA4, kA3 };

struct BoardPages {
  Paper paper = Paper::kA4;
  std::vector<std::string> pages;  // SVG, row by row
  double cell_millimetres = 0;
};

// Without a paper it takes the one that needs fewer pages, and A4 if they need as many. Throws
// InputError for a drawing that would need too many.
BoardPages board_pages(const Rules& rules, std::optional<Paper> paper, const Voice& say);

}  // namespace kiansom::cli::sanliujiu
