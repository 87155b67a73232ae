// Pages of A4 that print at their true size, in black and white.
#pragma once

#include <span>
#include <string>

#include "cli/app/common/json.h"
#include "cli/app/common/svg.h"
#include "cli/app/common/voice.h"

namespace kiansom::cli {

namespace paper {
inline constexpr double kMillimetre = 4;
inline constexpr double kWidth = 210 * kMillimetre;
inline constexpr double kHeight = 297 * kMillimetre;
inline constexpr double kMargin = 14 * kMillimetre;
inline constexpr double kTextWidth = kWidth - 2 * kMargin;
inline constexpr double kBodyTop = 128;  // below the heading
}  // namespace paper

// With its heading. `subtitle` may be a user's name for rules, and is cut to one line.
Svg titled_page(const std::string& title, const std::string& subtitle);

// Wraps the text to `width` below `corner`, and returns where the next text may begin.
double write_on(Svg& page, Xy corner, double width, const std::string& text, Font font = {});

// One picture, with each page below the last.
std::string pages_svg(std::span<const Svg> pages);
// A document that any browser prints page by page.
std::string pages_html(std::span<const Svg> pages, const Voice& say);
// A picture for each page.
Json pages_json(std::span<const Svg> pages);

}  // namespace kiansom::cli
