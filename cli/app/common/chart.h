// A horizontal bar chart of shares from 0 to 1, with their intervals.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "search/common/statistics.h"

namespace kiansom::cli {

struct BarGroup {
  std::string label;
  std::vector<Estimate> bars;       // the nth bar belongs to the nth series
  std::optional<double> reference;  // marked by a dashed line: an even share, say
};

struct BarChart {
  std::string title;
  std::string subtitle;
  std::vector<std::string> series;  // the legend; may be empty
  std::vector<BarGroup> groups;
  std::vector<std::string> notes;  // paragraphs at the foot, such as the provenance
};

std::string bar_chart_svg(const BarChart& chart);

// The colour of a series or seat in any picture. The first seven suit colour-blind readers.
std::string_view series_colour(std::size_t index);

}  // namespace kiansom::cli
