#include "cli/app/common/chart.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "cli/app/common/prose.h"
#include "cli/app/common/svg.h"
#include "cli/app/common/table.h"
#include "engine/common/text.h"

namespace kiansom::cli {
namespace {

constexpr double kChartMargin = 24;
constexpr double kPlotWidth = 520;
constexpr double kValueWidth = 150;  // right of the longest bar
constexpr double kGroupGap = 10;
constexpr double kLabelSize = 13;
constexpr double kNoteSize = 11;
constexpr double kNoteLeading = 16;

double text_width(std::string_view text, double size) { return 0.56 * size * display_width(text); }

// Where everything goes.
struct ChartFrame {
  explicit ChartFrame(const BarChart& chart) {
    double highest = 0.05;
    std::size_t bars = 0;
    for (const BarGroup& group : chart.groups) {
      left = std::max(left, kChartMargin + text_width(group.label, kLabelSize) + 12);
      highest = std::max(highest, group.reference.value_or(0));
      for (const Estimate& bar : group.bars) highest = std::max(highest, bar.high);
      bars += group.bars.size();
    }
    divisions = static_cast<int>(std::ceil(std::min(highest, 1.0) * 10 - 1e-9));
    bar_height = bars > 30 ? 11 : 22;
    top = 92 + (chart.series.empty() ? 0 : 26);
    bottom = top + static_cast<double>(bars) * bar_height +
             static_cast<double>(chart.groups.size()) * kGroupGap;
    double legend = 0;
    for (const std::string& name : chart.series) legend += text_width(name, kLabelSize) + 34;
    width = kChartMargin + std::max({left + kPlotWidth + kValueWidth, kChartMargin + legend,
                                     kChartMargin + text_width(chart.title, 20),
                                     kChartMargin + text_width(chart.subtitle, kLabelSize)});
  }

  [[nodiscard]] double x(double share) const {
    return left + kPlotWidth * std::clamp(share, 0.0, 1.0) * 10 / divisions;
  }

  double left = kChartMargin + 16;
  double top = 0;
  double bottom = 0;
  double width = 0;
  double bar_height = 0;
  int divisions = 0;  // of ten per cent each
};

void draw_heading(Svg& svg, const BarChart& chart) {
  svg.text({kChartMargin, 28}, chart.title, {.size = 20, .bold = true});
  svg.text({kChartMargin, 52}, chart.subtitle, {.size = kLabelSize, .colour = palette::kMuted});
  double x = kChartMargin;
  for (std::size_t i = 0; i < chart.series.size(); ++i) {
    svg.rectangle({x, 72}, {12, 12}, {.fill = series_colour(i)}, 2);
    svg.text({x + 18, 78}, chart.series[i], {.size = kLabelSize});
    x += text_width(chart.series[i], kLabelSize) + 34;
  }
}

void draw_grid(Svg& svg, const ChartFrame& frame) {
  const Font font{.size = 11, .anchor = Anchor::kMiddle, .colour = palette::kMuted};
  for (int i = 0; i <= frame.divisions; ++i) {
    const double x = frame.x(i / 10.0);
    svg.line({x, frame.top - 4}, {x, frame.bottom}, {.stroke = palette::kRule});
    svg.text({x, frame.top - 14}, format_percent(i / 10.0, 0), font);
  }
}

void draw_group(Svg& svg, const ChartFrame& frame, const BarGroup& group, double top) {
  const double height = frame.bar_height;
  const double bottom = top + height * static_cast<double>(group.bars.size());
  svg.text({frame.left - 10, (top + bottom) / 2}, group.label,
           {.size = kLabelSize, .anchor = Anchor::kEnd});
  for (std::size_t i = 0; i < group.bars.size(); ++i) {
    const Estimate& bar = group.bars[i];
    const double y = top + height * (static_cast<double>(i) + 0.5);
    svg.rectangle({frame.left, y - height / 2 + 1}, {frame.x(bar.value) - frame.left, height - 2},
                  {.fill = series_colour(i)});
    if (bar.margin() > 0) {
      const Paint whisker{.stroke = palette::kInk, .stroke_width = 1.2};
      svg.line({frame.x(bar.low), y}, {frame.x(bar.high), y}, whisker);
      for (const double end : {frame.x(bar.low), frame.x(bar.high)}) {
        svg.line({end, y - height / 5}, {end, y + height / 5}, whisker);
      }
    }
    svg.text({frame.x(std::max(bar.high, group.reference.value_or(0))) + 6, y}, format_percent(bar),
             {.size = std::min(12.0, height - 1)});
  }
  if (group.reference) {
    const double x = frame.x(*group.reference);
    svg.line({x, top - 3}, {x, bottom + 3}, {.stroke = palette::kInk, .dashes = "3 3"});
  }
}

}  // namespace

std::string bar_chart_svg(const BarChart& chart) {
  const ChartFrame frame(chart);
  const auto columns =
      static_cast<int>((frame.width - 2 * kChartMargin) / text_width("n", kNoteSize));
  std::string notes;
  for (const std::string& note : chart.notes) notes += paragraph(note, "", columns);
  const std::vector<std::string> lines = split(notes, "\n");
  Svg svg(frame.width,
          frame.bottom + kNoteLeading * static_cast<double>(lines.size()) + kChartMargin,
          chart.title);
  draw_heading(svg, chart);
  draw_grid(svg, frame);
  double top = frame.top + kGroupGap / 2;
  for (const BarGroup& group : chart.groups) {
    draw_group(svg, frame, group, top);
    top += frame.bar_height * static_cast<double>(group.bars.size()) + kGroupGap;
  }
  for (const std::string& line : lines) {
    top += kNoteLeading;
    svg.text({kChartMargin, top}, line, {.size = kNoteSize, .colour = palette::kMuted});
  }
  return svg.document();
}

std::string_view series_colour(std::size_t index) {
  constexpr std::array<std::string_view, 10> kColours = {"#d55e00", "#0072b2", "#009e73", "#cc79a7",
                                                         "#e69f00", "#56b4e9", "#555555", "#8c564b",
                                                         "#6a3d9a", "#999933"};
  return kColours[index % kColours.size()];
}

}  // namespace kiansom::cli
